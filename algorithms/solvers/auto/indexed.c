/* `auto-indexed`: what auto chooses, behind a map of the components; or an index, where one pays.
 *
 * An index that loses to plain search on some trial queries, or that does not fit, is refused by `prepare`,
 * and the host then asks gb_choose_instead. The first edit drops an index for good. */
#include "solvers/auto/choice.h"
#include "solvers/auto/trial.h"
#include "solvers/stages.h"

static const gb_solver with_components, subgoals_until_edited, cells_until_edited;

/* Past this, a subgoal graph takes many seconds and hundreds of megabytes to build. */
enum { MAX_CELLS_FOR_SUBGOALS = 2048 * 2048 };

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

/* In winding corridors, nearly every cell would be a subgoal. */
static bool suits_subgoals(const gb_world *world) {
    return gb_supports(&gb_subgoal_graph, world, GB_TASK_PATHS) &&
           gb_cell_count(world) <= MAX_CELLS_FOR_SUBGOALS &&
           gb_auto.delegate(world, GB_TASK_PATHS) != &gb_corridor_search;
}

static const gb_solver *choose_without_index(const gb_world *world) {
    return gb_supports(&with_components, world, GB_TASK_PATHS) ? &with_components
                                                               : gb_auto.delegate(world, GB_TASK_PATHS);
}

static const gb_solver *choose(const gb_world *world, gb_task task) {
    if (task == GB_TASK_FIELDS) return gb_auto.delegate(world, task);
    if (gb_disguises_unit_costs(world)) return &gb_equal_costs_indexed;
    if (suits_subgoals(world)) return walls_are_scattered(world) ? &with_components : &subgoals_until_edited;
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

/* The work of the last of the stages that are prepared. */
static gb_status try_out(const gb_context *context, const gb_trial *trial, double enough, double *work) {
    const gb_stages *stages = context->prepared;
    return gb_trial_run(trial, &stages->last, gb_prices_of(&stages->last), enough, work);
}

/* Puts a plain search ahead of the index, for near ends, if it is the faster there. */
static gb_status add_nearby_search(gb_context *context) {
    gb_stages *stages = context->prepared;
    gb_trial trial = gb_trial_draw(context, GB_NEAR_PAIRS);
    double plain = 0, indexed = 0;
    gb_status status = try_out(context, &trial, INFINITY, &indexed);
    if (status == GB_OK)
        status = gb_inner_prepare(&stages->first, gb_choose_nearby(context->world), context->world,
                                  context->allocator);
    if (status == GB_OK)
        status = gb_trial_run(&trial, &stages->first, gb_prices_of(&stages->first), indexed, &plain);
    if (status != GB_OK) return status;
    if (indexed <= plain) {
        gb_inner_release(&stages->first, context->allocator);
        return GB_OK;
    }
    stages->plan.reach = GB_NEAR;
    stages->plan.work_limit = 2 * (int64_t)indexed;
    return gb_regions_label(&stages->regions, context);
}

/* On open maps with slanted walls a search meets few jump points, while each end of a query must be joined to
 * many subgoals. There jps-plus is the faster, and jps shows what it would expand. */
static gb_status prepare_subgoals(gb_context *context) {
    /* Fitted to the times of jps-plus and subgoal-graph on real maps. */
    static const gb_work_prices jump_prices = {.expanded = 110, .reached = 45},
                                subgoal_prices = {.reached = 55};
    gb_status status = gb_stages_prepare(context, (gb_stage_plan){.last = &gb_subgoal_graph});
    if (status != GB_OK) return status;
    const gb_stages *stages = context->prepared;
    gb_trial trial = gb_trial_draw(context, GB_ANY_PAIRS);
    double indexed = 0, jumping = 0;
    status = gb_trial_run(&trial, &stages->last, subgoal_prices, INFINITY, &indexed);

    gb_inner jps = {0};
    if (status == GB_OK) status = gb_inner_prepare(&jps, &gb_jps, context->world, context->allocator);
    if (status == GB_OK) status = gb_trial_run(&trial, &jps, jump_prices, indexed, &jumping);
    gb_inner_release(&jps, context->allocator);
    if (status != GB_OK) return status;
    return jumping < indexed ? GB_UNSUPPORTED : add_nearby_search(context);
}

/* Where costs differ, the index always pays for far ends. Where cells cost 1, plain search is often the
 * faster. */
static gb_status prepare_cells(gb_context *context) {
    const gb_world *world = context->world;
    gb_trial trial = gb_trial_draw(context, GB_ANY_PAIRS);
    double plain = INFINITY, indexed = 0;
    gb_status status = GB_OK;
    if (!(world->features & GB_COSTS)) {
        /* Below this, no index is even built. */
        double unbeatable = fmax(32 * sqrt((double)gb_cell_count(world)), 2000);
        status = gb_stages_prepare(context, (gb_stage_plan){.last = gb_auto.delegate(world, GB_TASK_PATHS)});
        if (status == GB_OK) status = try_out(context, &trial, 10 * unbeatable, &plain);
        if (status == GB_OK && plain < unbeatable) return GB_UNSUPPORTED;
    }
    if (status == GB_OK) status = gb_stages_prepare(context, (gb_stage_plan){.last = &gb_cell_hierarchy});
    if (status == GB_OK && plain < INFINITY) status = try_out(context, &trial, plain, &indexed);
    if (status != GB_OK) return status;
    return plain < indexed ? GB_UNSUPPORTED : add_nearby_search(context);
}

static gb_status update_or_drop_index(gb_context *context, gb_cell changed) {
    const gb_stages *stages = context->prepared;
    gb_status status =
        stages->last.solver->flags & GB_BUILDS_INDEX ? GB_UNSUPPORTED : gb_stages_update(context, changed);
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
