/* `auto-indexed`: what auto chooses, behind a map of the components; or an index, where one pays.
 *
 * Whether it pays is found by a few trial queries. Their work is counted, not timed, so the choice is the
 * same on every machine. An index that does not pay, or does not fit, is refused by `prepare`, and the host
 * then asks gb_choose_instead. The first edit drops an index for good. */
#include "solvers/auto/choice.h"
#include "solvers/auto/survey.h"
#include "solvers/stages.h"

static const gb_solver with_components, subgoals_until_edited, cells_until_edited;

/* Past this, a subgoal graph takes many seconds and hundreds of megabytes to build. */
enum { MAX_CELLS_FOR_SUBGOALS = 2048 * 2048 };

/* ---- Trial queries ------------------------------------------------------------------------ */

enum { TRIALS = 16, MAX_DRAWS = 1024 };

/* What a solver takes for each thing that it counts, in rough nanoseconds. */
typedef struct {
    double query, expanded, reached, scanned;
} work_prices;

static bool draw_query(const gb_regions *regions, const gb_world *world, uint32_t *draws, gb_query *query) {
    while (*draws < MAX_DRAWS) {
        ++*draws;
        /* Squaring breaks the even steps of the sample, which would give every query the same shape. */
        *query = (gb_query){gb_sampled_cell(world, *draws), gb_sampled_cell(world, 7919 * *draws * *draws)};
        if (gb_regions_may_connect(regions, world, *query)) return true;
    }
    return false;
}

/* Sets `work` to the mean for a query. It stops early once that is sure to be above `enough`. */
static gb_status try_out(const gb_inner *inner, const gb_regions *regions, const gb_allocator *allocator,
                         work_prices prices, double enough, double *work) {
    gb_inner_scratch scratch = {0};
    gb_path path = gb_path_from(allocator);
    gb_status status = gb_inner_prepare_scratch(inner, &scratch, allocator);
    gb_query query;
    *work = 0;
    for (uint32_t trial = 0, draws = 0; status == GB_OK && trial < TRIALS && *work <= enough &&
                                        draw_query(regions, inner->world, &draws, &query);
         trial++) {
        gb_observer observer = {0};
        gb_attempt attempt = gb_attempt_in_full(query, &observer);
        status = gb_inner_attempt(inner, &scratch, allocator, &attempt, &path);
        gb_counters counted = observer.counters;
        *work += (prices.query + prices.expanded * (double)counted.expanded +
                  prices.reached * (double)counted.reached + prices.scanned * (double)counted.scanned) /
                 TRIALS;
    }
    gb_release(allocator, path.cells);
    gb_inner_release_scratch(&scratch, allocator);
    return status;
}

/* ---- The choice --------------------------------------------------------------------------- */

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

static const gb_solver *choose_without_index(const gb_world *world) {
    return gb_supports(&with_components, world, GB_TASK_PATHS) ? &with_components
                                                               : gb_auto.delegate(world, GB_TASK_PATHS);
}

static const gb_solver *choose(const gb_world *world, gb_task task) {
    if (task == GB_TASK_FIELDS) return gb_auto.delegate(world, task);
    if (gb_disguises_unit_costs(world)) return &gb_equal_costs_indexed;
    if (gb_supports(&gb_subgoal_graph, world, task) && gb_cell_count(world) <= MAX_CELLS_FOR_SUBGOALS)
        return walls_are_scattered(world) ? &with_components : &subgoals_until_edited;
    return gb_supports(&gb_cell_hierarchy, world, task) ? &cells_until_edited : choose_without_index(world);
}

const gb_solver *gb_choose_instead(const gb_solver *refused, gb_status status, const gb_world *world) {
    if (status != GB_NO_MEMORY && status != GB_UNSUPPORTED) return NULL;
    if (refused == &subgoals_until_edited && status == GB_UNSUPPORTED) return &gb_jps_plus;
    if (refused == &subgoals_until_edited || refused == &cells_until_edited) return &with_components;
    if (refused == &with_components || refused == &gb_jps_plus || refused == &gb_equal_costs_indexed)
        return gb_auto.delegate(world, GB_TASK_PATHS);
    return refused == &gb_corridor_search ? gb_choose_search(world) : NULL;
}

const gb_solver gb_auto_indexed = {
    GB_SOLVER_HEADER,
    .name = "auto-indexed",
    .representation = "auto",
    .search = "auto",
    .summary = "The fastest exact solver for the world, with an index where that pays",
    .features = ALL_FEATURES,
    .flags = GB_BUILDS_INDEX,
    .delegate = choose,
};

/* ---- What it chooses ---------------------------------------------------------------------- */

static gb_status prepare_components(gb_context *context) {
    return gb_stages_prepare(
        context,
        (gb_stage_plan){.labels_components = true, .last = gb_auto.delegate(context->world, GB_TASK_PATHS)});
}

static gb_status prepare_subgoals(gb_context *context) {
    return gb_stages_prepare(context, (gb_stage_plan){.last = &gb_subgoal_graph});
}

static gb_status prepare_cells(gb_context *context) {
    return gb_stages_prepare(context, (gb_stage_plan){.first = gb_choose_nearby(context->world),
                                                      .reach = GB_NEAR,
                                                      .work_limit = 100000,
                                                      .last = &gb_cell_hierarchy});
}

static gb_status update_or_drop_index(gb_context *context, gb_cell changed) {
    const gb_stages *stages = context->prepared;
    gb_status status =
        stages->plan.last->flags & GB_BUILDS_INDEX ? GB_UNSUPPORTED : gb_stages_update(context, changed);
    return status == GB_UNSUPPORTED ? prepare_components(context) : status;
}

#define SHARED_FIELDS \
    GB_SOLVER_HEADER, .representation = "auto", .search = "auto", .flags = GB_BUILDS_INDEX, GB_STAGE_HOOKS

static const gb_solver with_components = {
    SHARED_FIELDS,
    .name = "auto+components",
    .summary = "What auto chooses, after a look at the components",
    .features = ALL_FEATURES & ~GB_BREAKS,
    .prepare = prepare_components,
    .update = gb_stages_update,
};

static const gb_solver subgoals_until_edited = {
    SHARED_FIELDS,
    .name = "subgoal-graph+auto",
    .summary = "subgoal-graph until the first edit, then auto+components",
    .features = GB_EIGHT_MOVES,
    .prepare = prepare_subgoals,
    .update = update_or_drop_index,
};

static const gb_solver cells_until_edited = {
    SHARED_FIELDS,
    .name = "cell-hierarchy+auto",
    .summary = "cell-hierarchy until the first edit, then auto+components",
    .features = ALL_FEATURES & ~GB_LAYERED,
    .prepare = prepare_cells,
    .update = update_or_drop_index,
};
