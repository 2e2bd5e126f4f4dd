/* An experiment is a small JSON file of sweeps, each with the options of `bench` as its keys.
 * docs/comparing.md describes it. */
#pragma once

#include "measure/plan.h"

#define EXPERIMENT_SCHEMA 1

/* What the command line lays over every sweep. Zero or empty leaves the file's own. */
typedef struct {
    const solver_choice *solvers;
    timing_settings timing;
} experiment_overrides;

/* `name` is a file, or one of the experiments that ship with the program. */
bool experiment_add(bench_plan *plan, const char *name, const experiment_overrides *overrides,
                    gb_error *error);
