/* A trace: one query, and a recording of each solver's search for it. */
#pragma once

#include "check/finding.h"
#include "check/reference.h"
#include "isolate/runner.h"
#include "trace/timeline.h"
#include "workload/problem.h"

/* A page has lower limits than the other forms, since a browser must hold and play every step. */
enum { PAGE_MAX_CELLS = 512 * 512, PAGE_MAX_EVENTS = 1000000, TRACE_MAX_EVENTS = 4000000 };

typedef struct {
    char *name;
    search_timeline timeline;
    char *why_no_steps; /* a clause, or NULL if there are steps */
    const char *caveat; /* a sentence on what the steps do not show, or NULL */
    bool overflowed;    /* there are no steps because there were too many */
    bool answered;      /* it gave a path, or said that there is none */
    route path;         /* the cells of a wrong one may be off the map */
    double cost;        /* of a right answer */
    finding found;
    char *outcome; /* how the search ended, in a sentence */
    char *printed; /* what it wrote before a run error, or NULL */
} recording;

typedef struct {
    const problem *problem; /* not owned */
    size_t query_step;      /* which of its steps is traced; those before it are replayed */
    size_t max_events;
    gb_world *world; /* as the edits before that step left it */
    gb_query query;
    char *summary; /* the query, the size and the rules, on one line */
    route optimal_path;
    double optimum;
    LIST(recording) recordings;
} query_trace;

/* The index of a problem's last query among its steps, or SIZE_MAX. */
size_t last_query_index(const problem *instance);

bool trace_begin(query_trace *trace, const problem *instance, size_t query_step, size_t max_events,
                 gb_error *error);
void trace_free(query_trace *trace);

/* Runs, watches and judges a solver. Whatever it does wrong goes into the recording: this is false
 * only if it does not take the world, or cannot be run at all. */
bool trace_record(query_trace *trace, const candidate *solver, const runner_options *running,
                  gb_error *error);
/* The same for a textbook solver that is exact in this world. */
bool trace_record_textbook(query_trace *trace, size_t memory_limit, gb_error *error);
/* Whether the solver that it would use fits in that limit, where 0 is the default. */
bool trace_textbook_fits(const gb_world *world, size_t memory_limit, gb_error *error);

/* Takes over a finished recording, and fills in its name and its outcome. */
void trace_add(query_trace *trace, const char *name, recording search);
/* Runs a solver only for its steps. */
void recording_watch(recording *search, const query_trace *trace, const candidate *solver,
                     const runner_options *running);
