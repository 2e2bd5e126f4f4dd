/* Asks a candidate questions, whatever kind it is, and survives whatever it does.
 *
 * A runner holds one world at a time and serves one thread at a time; use as many as there are
 * threads. Each call is false after a run error. The world is then unloaded, and the next load starts
 * a fresh process if it needs one. What a call hands back is good until the runner's next call.
 *
 * The candidate's conventions are applied here: a query that they exclude is never put to it, and its
 * paths and events come back in the usual form.
 *
 * A worker is this same program, started as `PROGRAM worker`. Any other program that links this
 * layer, such as a test, names a gridbench in $GRIDBENCH_WORKER. */
#pragma once

#include "isolate/candidate.h"
#include "isolate/cpu_events.h"
#include "isolate/run_error.h"

#include <gridbench/world.h>

#define RUNNER_DEFAULT_SECONDS 10.0
#define RUNNER_DEFAULT_MEMORY ((size_t)2 << 30)
/* For a search that runs in this process. */
#define DEFAULT_MEMORY_LIMIT ((size_t)4 << 30)

/* All may be left zero. */
typedef struct {
    bool in_process;             /* for gdb, or a trusted solver: no time limit, and a crash kills us */
    bool for_timing;             /* no guard pages, and no search for leaks of plain malloc */
    bool allow_prints;           /* a plug-in may print to standard output, as to standard error */
    bool ignores_reported_times; /* a program that times itself is timed from outside all the same */
    double seconds;      /* for one query or field; preparing a large world gets up to ten times that */
    size_t memory_limit; /* in bytes */
    bool pinned;         /* to `cpu` */
    int cpu;
    uint64_t layout; /* unless 0, seeds a shift of the worker's stack and heap, and its code is copied */
} runner_options;

typedef struct runner runner;

/* Starts nothing yet. The candidate must outlive it. `options` may be NULL. */
runner *runner_create(const candidate *solver, const runner_options *options);
void runner_destroy(runner *run);
const candidate *runner_candidate(const runner *run);

/* For opening a candidate: starts it once, and fills in what it says of itself. */
bool runner_describe(candidate *solver, gb_error *error);

/* Drops the world and the process, so that nothing static survives into the next load. */
void runner_restart(runner *run);
/* Changes the time limit, from the next call on. */
void runner_set_seconds(runner *run, double seconds);
/* A guard page can touch only one end of an array: the back, or from the next load on, the front.
 * To catch every read past the border, run a case both ways. */
void runner_guard_front(runner *run, bool front);

/* ---- A world ------------------------------------------------------------------------------- */

typedef struct {
    size_t held, peak; /* bytes, the world and the path aside */
    bool estimated;    /* it bypasses the allocator, so these come from the heap and the kernel */
} runner_memory;

typedef struct {
    uint64_t prepare_ns;
    runner_memory memory;
    char chosen[64];                  /* the solver that does the work: for `auto`, the one that it chose */
    bool gave_way;                    /* its first choice would have passed the memory limit */
    preprocessing_cost preprocessing; /* of a GPPC entry, whenever it was done; otherwise zero */
} runner_loaded;

/* Prepares the solver on a copy of the world, dropping any earlier one. `loaded` may be NULL. */
bool runner_load(runner *run, const gb_world *world, gb_task task, runner_loaded *loaded, run_error *fault);
bool runner_edit(runner *run, gb_edit edit, run_error *fault);
/* The memory held now, including what the queries since the load have taken. */
bool runner_measure_memory(runner *run, runner_memory *memory, run_error *fault);
/* Takes the page faults of the memory that a solver in a worker holds, but has not used yet. Measure its
 * memory first. */
bool runner_touch_memory(runner *run, run_error *fault);
/* Releases the solver and looks for leaks. True if nothing is loaded. */
bool runner_unload(runner *run, run_error *fault);

/* ---- Answers ------------------------------------------------------------------------------- */

typedef struct {
    const gb_cell *cells; /* unjudged: they may be anywhere. NULL in a timed answer. */
    size_t length;        /* 0 for no route */
    double cost;          /* as the solver claimed it, or NAN */
    bool declined;        /* see candidate_takes_query */
    size_t given_length;  /* before its conventions were undone, which in a timed answer they are not */
    uint64_t ns;          /* of a timed answer, under runner_time_each; any wait for a core is in it */
} runner_answer;

/* One answer for each query, in order. Sets `answers` after a run error too. */
bool runner_solve(runner *run, const gb_query *queries, size_t count, const runner_answer **answers,
                  run_error *fault);

typedef struct {
    runner_answer answer;
    gb_counters counters;
    const gb_event *events;
    size_t event_count;
    uint64_t events_dropped; /* past the most that were asked for */
} runner_observation;

/* With `max_events` 0, only counts. RUN_ERROR_DECLINED if the solver cannot be watched, and in that
 * one case the world stays loaded. */
bool runner_observe(runner *run, gb_query query, size_t max_events, runner_observation *seen,
                    run_error *fault);

/* For a world loaded with GB_TASK_FIELDS: rows * cols distances, and how long they took. Either of
 * `distances` and `ns` may be NULL. */
bool runner_field(runner *run, const gb_field_query *query, const double **distances, uint64_t *ns,
                  run_error *fault);

/* ---- Timing -------------------------------------------------------------------------------- */

/* Whose clock times a query. Times from different clocks do not compare. */
typedef enum {
    TIMED_BY_HARNESS,   /* ours, in the solver's process */
    TIMED_FROM_OUTSIDE, /* ours, so with the pipes, and the start of a program that is started for each query
                         */
    TIMED_BY_PROGRAM,   /* its own. Its preparing and its edits are still timed from outside */
} query_clock;

query_clock runner_clock(const candidate *solver, bool has_edits);
/* "harness", "outside" or "program", as in JSON. */
const char *query_clock_name(query_clock clock);

typedef struct {
    bool is_edit;
    gb_query query;
    gb_edit edit;
} runner_step;

typedef struct {
    uint64_t ns;                  /* for the whole batch, with its queries on the runner_clock */
    uint64_t edit_ns;             /* the part of that which went on edits */
    uint64_t cpu_ns;              /* of all its threads; equal to `ns` where it cannot be told */
    bool slept;                   /* if not, whatever `ns` has over `cpu_ns` was spent waiting for a core */
    const runner_answer *answers; /* one for each step; an edit's is empty */
} runner_timing;

/* The time of a batch without any wait for a core, as `prepare_ns` and a field's time are. */
static inline uint64_t runner_own_ns(const runner_timing *timing) {
    return timing->slept || timing->ns < timing->cpu_ns ? timing->ns : timing->cpu_ns;
}

/* From the next runner_time on one thread, also reads the clock around each query. */
void runner_time_each(runner *run, bool each);

/* Runs the steps once, in order; the edits stay. With `threads` above 1, each run of queries is
 * shared out. */
bool runner_time(runner *run, const runner_step *steps, size_t count, int threads, runner_timing *timing,
                 run_error *fault);

/* For a solver in a worker. Between these two calls, the processor's counters run within the queries that
 * runner_time answers on one thread, and nowhere else. The first also ends any MALLOC_PERTURB_. */
bool runner_start_counting(runner *run, run_error *fault);
bool runner_stop_counting(runner *run, cpu_counts *counts, run_error *fault);
