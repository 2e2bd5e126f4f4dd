/* All that one `bench` is to do: which solvers meet which workloads, and how they are timed. */
#pragma once

#include "isolate/runner.h"
#include "measure/workloads.h"

/* Zero is the default of each. */
typedef struct {
    int repetitions;
    double min_seconds; /* of one sample */
    bool whole_process;
} timing_settings;

typedef struct {
    candidate *solver;
    char *name; /* unique in the plan */
    bool is_peer;
} plan_solver;

typedef struct {
    size_t solver; /* its place in the plan */
    bool whole_process;
} plan_entry;

/* What is asked of one workload. */
typedef struct {
    LIST(plan_entry) entries;
    text_list sweeps;
    int repetitions;
    double min_seconds;
    int shard; /* from 1; 0 unless the plan is split */
} assignment;

/* Starts zeroed. */
typedef struct {
    workload_list workloads;
    LIST(assignment) assignments; /* one for each workload */
    LIST(plan_solver) solvers;
    candidate_options opening;
    runner_options running;
    bool counts_instructions;
    json_t *experiment; /* or NULL */
    int shard_index, shard_count;
} bench_plan;

typedef LIST(size_t) solver_choice;

/* By what --solver takes, or a group: all, textbook, tuned or peers. Adds their places to `chosen`. */
bool plan_open_solvers(bench_plan *plan, const char *name, solver_choice *chosen, gb_error *error);
/* The same for one that is open, which the plan then owns. */
void plan_adopt_solver(bench_plan *plan, candidate *solver, solver_choice *chosen);

/* Sets those solvers on those workloads. A workload that is in several sweeps runs once, with the
 * solvers of all of them. `name` may be NULL. */
bool plan_add_sweep(bench_plan *plan, const char *name, const workload_request *request,
                    const solver_choice *chosen, timing_settings timing, gb_error *error);

/* Deals whole workloads to `count` shards of about equal length, the same way on every machine. */
void plan_split(bench_plan *plan, int index, int count);
static inline bool plan_includes(const bench_plan *plan, size_t position) {
    return plan->assignments.items[position].shard == plan->shard_index;
}

bool plan_times_processes(const bench_plan *plan);
void plan_drop_processes(bench_plan *plan);

/* The same for every shard. It covers the content of map files and of plug-ins' files. */
uint64_t plan_fingerprint(const bench_plan *plan);
void plan_free(bench_plan *plan);
