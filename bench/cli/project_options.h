/* How the command line overrides a project's sweeps, and the plan that `bench` and `history` make of both. */
#pragma once

#include "measure/plan.h"
#include "solver_options.h"

/* The project's experiment, with the workload options that were given laid over each sweep. `request` is
 * their field, which is at `offset` in the command's settings. The caller releases it. */
json_t *project_experiment_as_given(const project *owner, const workload_request *request, size_t offset);

/* Adds the project's solvers at that revision, and any others that are named. Groups are expanded.
 * `revision` may be NULL. */
bool plan_open_given_solvers(bench_plan *plan, const solver_settings *settings,
                             const project_revision *revision, solver_choice *chosen, gb_error *error);

/* Adds the sweeps of such an experiment, which the plan then owns. */
bool plan_add_project_sweeps(bench_plan *plan, const project *owner, json_t *experiment,
                             const solver_choice *chosen, timing_settings timing, gb_error *error);

/* Whether a sweep's "solvers", which may be empty, take in this solver. */
bool sweep_includes(const project *owner, const text_list *names, const candidate *solver);
