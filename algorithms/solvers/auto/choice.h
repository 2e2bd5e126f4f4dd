/* The solvers that only auto and auto-indexed use, and what their choices share. */
#pragma once

#include <gridbench/pathfinder.h>

#include "solvers/builtin.h"

extern const gb_solver gb_equal_costs, gb_equal_cost_fields, gb_equal_costs_indexed;
extern const gb_solver gb_corridor_search;

/* Whether gb_equal_costs has a simpler view of this world to offer. */
bool gb_disguises_unit_costs(const gb_world *world);

/* auto's choice for paths, leaving out what takes long to prepare. */
const gb_solver *gb_choose_search(const gb_world *world);
/* The fastest on short queries, among the solvers that have an attempt. */
const gb_solver *gb_choose_nearby(const gb_world *world);

/* Ends that are this many rows and columns apart are near. A route between them that takes more work than
 * this goes a long way round. */
enum { GB_NEAR = 16, GB_NEAR_WORK = 10000 };

static inline bool gb_supports(const gb_solver *solver, const gb_world *world, gb_task task) {
    return gb_solver_accepts(solver, world, task, NULL) == GB_OK;
}
