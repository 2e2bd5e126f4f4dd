/* All the solvers of one workload, checked and then timed side by side. */
#pragma once

#include "measure/plan.h"

typedef enum { SWEEP_DONE, SWEEP_FOUND_WRONG, SWEEP_FAILED } sweep_outcome;

typedef struct {
    /* Called often, and never on the clock. `done` is the share of this workload, from 0 to 1. */
    void (*on_activity)(void *self, double done, const char *activity);
    void *self;
} heat_listener;

/* On SWEEP_DONE, `finished` gets {"workload": ..., "results": [...]}; otherwise the error says why. */
sweep_outcome heat_run(const bench_plan *plan, size_t position, heat_listener listener, json_t **finished,
                       gb_error *error);

/* How often a solver is prepared afresh: on a large map, that costs more than all its queries. */
static inline int fresh_repetitions(const workload *planned, const assignment *task) {
    bool is_large = (int64_t)planned->rows * planned->cols > 1 << 20;
    return is_large && task->repetitions > 3 ? 3 : task->repetitions;
}

/* The plan's options, with a memory limit of half this machine's if the user set none. */
runner_options heat_runner_options(const bench_plan *plan);
