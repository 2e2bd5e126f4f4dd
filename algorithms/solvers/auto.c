/* `auto` and `auto-indexed`: the fastest exact solver for the world. */
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>

#include "solvers/builtin.h"

static bool supports(const gb_solver *solver, const gb_world *world, gb_task task) {
    return gb_solver_accepts(solver, world, task, NULL) == GB_OK;
}

/* The tiled solvers count moves. That is also right where cells have costs, if the objective ignores them. */
static bool counts_straight_moves(const gb_world *world) {
    uint32_t ignored = world->features & GB_FEWEST_MOVES ? GB_FEWEST_MOVES | GB_ANY_COSTS : 0;
    return (world->features & ~ignored) == GB_FOUR_MOVES;
}

static const gb_solver *choose(const gb_world *world, gb_task task) {
    bool paths = task == GB_TASK_PATHS;
    if (counts_straight_moves(world)) return paths ? &gb_tiled_astar : &gb_tiled_bfs;
    if (supports(&gb_jps, world, task)) return &gb_jps;

    const gb_solver *bucketed = paths ? &gb_bucket_astar : &gb_bucket_dijkstra;
    if (supports(bucketed, world, task)) return bucketed;

    /* Of all these, only flat-astar follows the heuristic that the rules prefer. */
    if (paths && gb_heuristic_is_admissible(world, world->rules.heuristic)) return &gb_flat_astar;
    return supports(&gb_flat_bfs, world, task) ? &gb_flat_bfs : &gb_flat_dijkstra;
}

/* Among isolated walls, such as those of a random map with under a tenth of them, routes are nearly
 * straight. Then jps has little to search, while a subgoal graph has many nodes and no bottlenecks to
 * contract to. */
static bool walls_are_scattered(const gb_world *world) {
    size_t walls = 0, touching = 0, cols = (size_t)world->cols;
    for (size_t index = 0, count = gb_cell_count(world); index < count; index++) {
        if (world->tiles[index] != GB_TILE_WALL) continue;
        walls++;
        touching += index % cols > 0 && world->tiles[index - 1] == GB_TILE_WALL;
        touching += index >= cols && world->tiles[index - cols] == GB_TILE_WALL;
    }
    return 5 * touching < walls;
}

/* Past this, a subgoal graph takes many seconds and hundreds of megabytes to build. */
enum { MAX_CELLS_FOR_SUBGOALS = 2048 * 2048 };

static const gb_solver *choose_indexed(const gb_world *world, gb_task task) {
    if (supports(&gb_subgoal_graph, world, task) && gb_cell_count(world) <= MAX_CELLS_FOR_SUBGOALS &&
        !walls_are_scattered(world))
        return &gb_subgoals_until_edited;
    return supports(&gb_auto_with_components, world, task) ? &gb_auto_with_components : choose(world, task);
}

const gb_solver gb_auto = {
    GB_SOLVER_HEADER,
    .name = "auto",
    .representation = "auto",
    .search = "auto",
    .summary = "The fastest exact solver for the world that builds no index",
    .features = ALL_FEATURES,
    .delegate = choose,
};

const gb_solver gb_auto_indexed = {
    GB_SOLVER_HEADER,
    .name = "auto-indexed",
    .representation = "auto",
    .search = "auto",
    .summary = "The fastest exact solver for the world, with an index where that pays",
    .features = ALL_FEATURES,
    .flags = GB_BUILDS_INDEX,
    .delegate = choose_indexed,
};
