/* `auto`: the fastest exact solver for the world that builds no index. The limits here are where two solvers
 * cross in the `cliffs` experiment. */
#include "solvers/auto/choice.h"

#include <gridbench/world.h>

#include "solvers/auto/survey.h"

/* Below this, no choice saves more than a few microseconds. */
enum { MIN_CELLS_TO_FOLD = 32 * 32 };
/* Folding takes about 40 bytes a cell. */
enum { MAX_CELLS_TO_FOLD = 4096 * 4096 };
/* Each teleporter makes routes shorter, and chains of walks more numerous. */
enum { CELLS_PER_TELEPORTER = 24 * 24 };

static bool has_links(const gb_world *world) { return world->features & (GB_TORUS | GB_TELEPORTERS); }

/* The tiled solvers count moves. That is also right where cells have costs, if the objective ignores them. */
static bool counts_straight_moves(const gb_world *world) {
    uint32_t ignored = world->features & GB_FEWEST_MOVES ? GB_FEWEST_MOVES | GB_ANY_COSTS : 0;
    return (world->features & ~ignored) == GB_FOUR_MOVES;
}

/* A*'s estimate prices every step at the least cost. Far below the usual one, it saves less than it takes. */
static const gb_solver *choose_buckets(const gb_world *world) {
    bool has_estimate =
        !(world->features & GB_COSTS) || 12 * world->least_cost > gb_survey_world(world).mean_cost;
    return has_estimate ? &gb_bucket_astar : &gb_bucket_dijkstra;
}

static const gb_solver *choose_single_search(const gb_world *world) {
    if (counts_straight_moves(world)) return &gb_tiled_astar;
    return gb_supports(&gb_jps, world, GB_TASK_PATHS) ? &gb_jps : choose_buckets(world);
}

const gb_solver *gb_choose_attempt(const gb_world *world) {
    if (world->features & GB_TELEPORTERS) return &gb_lazy_teleports;
    return world->features & GB_TORUS ? &gb_unrolled_torus : choose_single_search(world);
}

const gb_solver *gb_choose_nearby(const gb_world *world) {
    return gb_supports(&gb_linked_astar, world, GB_TASK_PATHS) ? gb_choose_attempt(world)
                                                               : choose_single_search(world);
}

static bool walks_pay(const gb_world *world) {
    size_t cells = gb_cell_count(world);
    if (!gb_supports(&gb_linked_astar, world, GB_TASK_PATHS) ||
        cells < world->teleporter_count * CELLS_PER_TELEPORTER)
        return false;
    gb_survey survey = gb_survey_world(world);
    return survey.junctions > 0.25 || survey.bends < 0.1;
}

/* Among rooms with locked doors, the way to the goal is seldom toward it. */
static bool is_puzzle(const gb_world *world) {
    return (world->features & GB_KEYS) && gb_survey_world(world).joined_walls > 0.8;
}

static const gb_solver *choose_for_layers(const gb_world *world, gb_task task) {
    const gb_solver *blind = gb_supports(&gb_flat_bfs, world, task) ? &gb_flat_bfs : &gb_flat_dijkstra;
    if (task == GB_TASK_FIELDS || is_puzzle(world)) return blind;
    /* Across cells of cost 0 every label ties, and the newest, which goes first, has the least energy. */
    if (gb_supports(&gb_energy_astar, world, task) && world->least_cost > 0) return &gb_energy_astar;
    /* The textbook A* follows the heuristic that the rules prefer, and auto must stay exact. */
    return gb_heuristic_is_admissible(world, world->rules.heuristic) ? &gb_flat_astar : blind;
}

const gb_solver *gb_choose_search(const gb_world *world) {
    if (world->features & GB_LAYERED) return choose_for_layers(world, GB_TASK_PATHS);
    if (!counts_straight_moves(world) && gb_disguises_unit_costs(world)) return &gb_equal_costs;
    if (walks_pay(world)) return &gb_linked_astar;
    if (has_links(world) && gb_supports(&gb_twoway_bfs, world, GB_TASK_PATHS)) return &gb_twoway_bfs;
    return choose_single_search(world);
}

/* The faster the search that it would replace, the fewer junctions a map may have. */
static bool folding_may_pay(const gb_world *world, const gb_solver *search) {
    size_t cells = gb_cell_count(world);
    if (cells < MIN_CELLS_TO_FOLD || cells > MAX_CELLS_TO_FOLD || (world->features & GB_LAYERED))
        return false;
    if (search == &gb_equal_costs) return false; /* it chooses again, on its view */
    gb_survey survey = gb_survey_world(world);
    bool is_maze = survey.junctions < 0.1 && survey.bends > 0.1, is_one_corridor = survey.junctions < 0.02;
    if (search == &gb_twoway_bfs || search == &gb_linked_astar || search == &gb_tiled_astar)
        return is_maze || is_one_corridor;
    if (search == &gb_jps) return survey.junctions < 0.3 && survey.bends > 0.1;
    return survey.junctions < 0.4;
}

static const gb_solver *choose_for_fields(const gb_world *world) {
    if (world->features & GB_LAYERED) return choose_for_layers(world, GB_TASK_FIELDS);
    if (counts_straight_moves(world)) return &gb_tiled_bfs;
    if (has_links(world) && gb_supports(&gb_flat_bfs, world, GB_TASK_FIELDS)) return &gb_flat_bfs;
    return gb_disguises_unit_costs(world) ? &gb_equal_cost_fields : &gb_bucket_dijkstra;
}

static const gb_solver *choose(const gb_world *world, gb_task task) {
    if (task == GB_TASK_FIELDS) return choose_for_fields(world);
    const gb_solver *search = gb_choose_search(world);
    return folding_may_pay(world, search) ? &gb_corridor_search : search;
}

const gb_solver *gb_solver_for_one_query(const gb_solver *solver, const gb_world *world) {
    bool folds = solver == &gb_auto && world && choose(world, GB_TASK_PATHS) == &gb_corridor_search;
    return folds ? gb_choose_search(world) : solver;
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
