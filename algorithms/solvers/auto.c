/* `auto` and `auto-indexed`: the fastest exact solver for the world. */
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>

#include "solvers/builtin.h"
#include "solvers/indexed.h"

static bool supports(const gb_solver *solver, const gb_world *world) {
    return gb_solver_accepts(solver, world, GB_TASK_PATHS, NULL) == GB_OK;
}

/* The tiled solvers count moves. That is also right where cells have costs, if the objective ignores them. */
static bool counts_straight_moves(const gb_world *world) {
    uint32_t ignored = world->features & GB_FEWEST_MOVES ? GB_FEWEST_MOVES | GB_ANY_COSTS : 0;
    return (world->features & ~ignored) == GB_FOUR_MOVES;
}

static const gb_solver *choose(const gb_world *world, gb_task task) {
    bool paths = task == GB_TASK_PATHS;
    if (counts_straight_moves(world)) return paths ? &gb_tiled_astar : &gb_tiled_bfs;
    if (paths && supports(&gb_jps, world)) return &gb_jps;

    const gb_solver *bucketed = paths ? &gb_bucket_astar : &gb_bucket_dijkstra;
    if (supports(bucketed, world)) return bucketed;

    /* Of all these, only flat-astar follows the heuristic that the rules prefer. */
    return paths && gb_heuristic_is_admissible(world, world->rules.heuristic) ? &gb_flat_astar
                                                                              : &gb_flat_dijkstra;
}

/* Past this, a subgoal graph takes many seconds to build, and a jump table is the better bargain. */
enum { MOST_CELLS_FOR_SUBGOALS = 2048 * 2048 };

static const gb_solver *choose_indexed(const gb_world *world, gb_task task) {
    if (task == GB_TASK_FIELDS) return choose(world, task);
    if (supports(&gb_jps_plus, world))
        return gb_cell_count(world) <= MOST_CELLS_FOR_SUBGOALS ? &gb_subgoals_until_edited : &gb_jps_plus;
    return supports(&gb_screened_auto, world) ? &gb_screened_auto : choose(world, task);
}

const gb_solver gb_auto = {
    GB_SOLVER_HEADER,
    .name = "auto",
    .representation = "auto",
    .search = "auto",
    .summary = "The fastest exact solver for the world that builds no index",
    .features = GB_EVERY_FEATURE,
    .delegate = choose,
};

const gb_solver gb_auto_indexed = {
    GB_SOLVER_HEADER,
    .name = "auto-indexed",
    .representation = "auto",
    .search = "auto",
    .summary = "The fastest exact solver for the world, with an index where that pays",
    .features = GB_EVERY_FEATURE,
    .flags = GB_BUILDS_INDEX,
    .delegate = choose_indexed,
};
