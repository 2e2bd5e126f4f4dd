/* `auto` and `auto-indexed`: the fastest exact solver for the world. */
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>

#include "solvers/builtin.h"

static const gb_solver *choose(const gb_world *world, gb_task task) {
    bool guided = task == GB_TASK_PATHS && gb_heuristic_is_admissible(world, world->rules.heuristic);
    return guided ? &gb_flat_astar : &gb_flat_dijkstra;
}

const gb_solver gb_auto = {GB_SOLVER_HEADER,
                           .name = "auto",
                           .representation = "auto",
                           .search = "auto",
                           .summary = "The fastest exact solver for the world that builds no index",
                           .features = GB_EVERY_FEATURE,
                           .delegate = choose};

const gb_solver gb_auto_indexed = {
    GB_SOLVER_HEADER,
    .name = "auto-indexed",
    .representation = "auto",
    .search = "auto",
    .summary = "The fastest exact solver for the world, with an index where that pays",
    .features = GB_EVERY_FEATURE,
    .flags = GB_BUILDS_INDEX,
    .delegate = choose};
