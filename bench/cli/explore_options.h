/* What `solve`, `field` and `info` share: a map, and one solver to run on it within a memory limit. */
#pragma once

#include "explore/loaded_solver.h"
#include "map_options.h"
#include "solver_options.h"

typedef struct {
    map_settings map;
    solver_settings solver;
    size_t memory; /* --memory; 0 if it was not given */
    int threads;
} explore_settings;

#define MEMORY_HELP "the most that a search and its tables may take (default 4G)"
option_reader read_memory_limit; /* size_t, from 1 */

/* For settings that have an explore_settings named `shared`. */
#define EXPLORE_GROUPS(type) \
    MAP_GROUPS(type, shared.map), { "Solver (default: auto)", solver_options, offsetof(type, shared.solver) }

/* Returns an exit status. */
typedef int explore_job(const void *settings, problem *map, solver_setup *setup, gb_error *error);

/* Loads the map, opens the solver and runs the job. A failure that the solver is to blame
 * for is a finding, not bad input. */
int run_explore_job(const explore_settings *shared, const char *map_path, explore_job *job,
                    const void *settings, gb_error *error);
