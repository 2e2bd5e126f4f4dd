/* All that `bench` measures of one solver on one workload: times, work counters and memory. */
#pragma once

#include "measure/checked_timer.h"
#include "measure/run_file.h"
#include "measure/stopwatch.h"

typedef struct measurement measurement;

/* One of the workload's batches, as it is timed for this solver. */
typedef struct {
    measurement *owner;
    batch_kind kind;
    size_t repeats;    /* a quick batch is run several times in one iteration */
    index_list steps;  /* the batch's, that many times over */
    size_t iterations; /* so far; this and the next are for showing progress */
    double spent_ns;
} timed_batch;

/* Set `timer`'s solver and workload and the next four fields, and leave the rest zero. */
struct measurement {
    checked_timer timer;
    const char *name;
    bool is_peer;
    void (*on_progress)(void *listener, const char *name); /* never called while a clock runs */
    void *listener;

    timed_batch batches[BATCH_KINDS];
    runner_loaded first_load;
    runner_memory used;                 /* after every query has been answered once */
    run_counters counters[BATCH_FIRST]; /* of the reachable queries, and of the unreachable ones */
    sample_list samples[TIMING_KINDS];
    double process_user_ns, process_system_ns;
    double instructions; /* 0 if they were not counted */
};

/* Checks the solver, and takes its counters and memory. It leaves the solver warm and loaded. */
void measurement_begin(measurement *measured, const runner_options *options);
/* Times the reachable or the unreachable batch. */
stopwatch_job measurement_batch_job(measurement *measured, batch_kind kind);
/* Times preparing, and the first query after it. */
stopwatch_job measurement_prepare_job(measurement *measured);
void measurement_free(measurement *measured);

static inline bool measurement_is_ok(const measurement *measured) {
    return measured->timer.result == VERIFIED_RIGHT;
}
/* A solver that declines the workload, or passes a limit, has not failed: that is its result. */
result_status measurement_status(const measurement *measured);
/* It gave a wrong answer, crashed, or could not be run. */
static inline bool measurement_has_failed(const measurement *measured) {
    return !measurement_is_ok(measured) && measurement_status(measured) == RESULT_OK;
}

/* As entries of a run file: {"workload": ..., "results": [...]}, with a result for each of the solvers. */
json_t *record_workload(const prepared_workload *prepared, size_t position, const text_list *sweeps,
                        const measurement *solvers, size_t count);
