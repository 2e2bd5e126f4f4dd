/* One query, and how each of a few solvers went about it. */
#pragma once

#include "check/finding.h"
#include "check/reference.h"
#include "isolate/runner.h"
#include "trace/timeline.h"
#include "workload/problem.h"

/* A page holds every step and is played in a browser; the other forms are only written out. */
enum { PAGE_MAX_CELLS = 512 * 512, PAGE_MAX_EVENTS = 1000000, TRACE_MAX_EVENTS = 4000000 };

typedef struct {
    char *name;
    timeline line;
    char *unwatched; /* why there are no steps, as a clause; or NULL */
    bool overflowed; /* that is because there were too many */
    bool answered;   /* it gave a path, or said that there is none */
    route path;      /* unless it was found right, the cells may be anywhere */
    double cost;     /* of a right answer */
    finding found;
    char *printed; /* what it wrote before a mishap, or NULL */
} recording;

typedef struct {
    const problem *problem; /* not owned */
    size_t asked;           /* which of its steps is traced; those before it are replayed */
    size_t max_events;
    gb_world *world; /* as the edits before that step left it */
    gb_query query;
    route best;
    double optimum;
    LIST(recording) recordings;
} trace;

/* The place of a problem's last query among its steps, or SIZE_MAX. */
size_t last_query_of(const problem *instance);

bool trace_begin(trace *made, const problem *instance, size_t asked, size_t max_events, gb_error *error);
void trace_free(trace *made);

/* Runs, watches and judges a solver. Whatever it does wrong goes into the recording: this is false
 * only if it does not take the world, or cannot be run at all. */
bool trace_record(trace *made, const candidate *solver, const runner_options *running, gb_error *error);
/* The same for a textbook solver that is exact in this world. */
bool trace_record_textbook(trace *made, gb_error *error);

/* Adds an empty recording, good until the next is added. */
recording *trace_add(trace *made, const char *name);
/* Runs a solver only for its steps. */
void recording_watch(recording *search, const trace *made, const candidate *solver,
                     const runner_options *running);

/* How a search ended, in a sentence. The caller frees it. */
char *recording_outcome(const recording *search, const trace *made);
/* The query, the size and the rules, on one line. The caller frees it. */
char *trace_summary(const trace *made);
