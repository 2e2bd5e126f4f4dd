/* Worlds that are those of unit costs in disguise: every cell costs the same, or only moves count.
 *
 * Idea: give the solver a view in which cells cost 1, and scale its answers.
 *
 * Invariant: each route of the view is one of the world, and the cheapest cost the same once scaled. */
#include "solvers/auto/choice.h"
#include "solvers/inner.h"

/* Dividing a price by a cost within this range neither overflows nor loses digits. */
#define LARGEST 1e100

typedef struct prepared {
    gb_world view;
    double scale;
    gb_inner inner;
    gb_teleporter teleporters[];
} prepared;

static bool counts_moves(const gb_world *world) { return world->rules.objective == GB_MINIMIZE_MOVES; }

/* Two straight steps can then take the place of any diagonal. */
static bool diagonals_save_nothing(const gb_world *world) {
    return !counts_moves(world) && world->rules.moves == 8 && gb_diagonal_cost(world) == 2 &&
           world->rules.corners != GB_CORNERS_ALWAYS;
}

static bool can_scale_prices(const gb_world *world) {
    for (size_t i = 0; i < world->teleporter_count; i++) {
        double price = world->teleporters[i].price;
        if (price > LARGEST || (price > 0 && price < 1 / LARGEST)) return false;
    }
    return world->least_cost < LARGEST && (world->teleporter_count == 0 || world->least_cost > 1 / LARGEST);
}

bool gb_disguises_unit_costs(const gb_world *world) {
    if (world->features & GB_LAYERED) return false;
    if (counts_moves(world)) return true;
    return world->least_cost == world->greatest_cost && can_scale_prices(world) &&
           (world->least_cost != 1 || diagonals_save_nothing(world));
}

static void fill_view(prepared *map, const gb_world *world) {
    gb_world *view = &map->view;
    map->scale = counts_moves(world) ? 1 : world->least_cost;
    *view = *world;
    view->costs = NULL;
    view->least_cost = view->greatest_cost = 1;
    view->rules.objective = GB_MINIMIZE_COST;
    view->rules.heuristic = GB_HEURISTIC_AUTO;
    view->features &= ~(uint32_t)(GB_ANY_COSTS | GB_FEWEST_MOVES);
    if (counts_moves(world) && world->rules.moves == 8) {
        gb_rules_set_diagonal_cost(&view->rules, 1);
        view->features |= GB_DIAGONAL_COST;
    }
    if (diagonals_save_nothing(world)) {
        view->rules.moves = 4;
        view->features = GB_FOUR_MOVES | (view->features & (GB_TORUS | GB_TELEPORTERS));
    }
    view->teleporters = map->teleporters;
    for (size_t i = 0; i < world->teleporter_count; i++) {
        map->teleporters[i] = world->teleporters[i];
        map->teleporters[i].price = counts_moves(world) ? 1 : world->teleporters[i].price / map->scale;
    }
}

static gb_status prepare_with(gb_context *context, const gb_solver *chooser, gb_task task) {
    prepared *map = context->prepared = gb_allocate(
        context->allocator, 1, sizeof *map + context->world->teleporter_count * sizeof(gb_teleporter));
    if (!map) return GB_NO_MEMORY;
    fill_view(map, context->world);
    gb_status status = GB_UNSUPPORTED;
    for (const gb_solver *solver = chooser->delegate(&map->view, task); solver;
         solver = gb_choose_instead(solver, status, &map->view)) {
        gb_inner_release(&map->inner, context->allocator);
        status = gb_inner_prepare(&map->inner, solver, &map->view, context->allocator);
    }
    return status;
}

static gb_status prepare_paths(gb_context *context) { return prepare_with(context, &gb_auto, GB_TASK_PATHS); }
static gb_status prepare_fields(gb_context *context) {
    return prepare_with(context, &gb_auto, GB_TASK_FIELDS);
}
static gb_status prepare_index(gb_context *context) {
    return prepare_with(context, &gb_auto_indexed, GB_TASK_PATHS);
}

static gb_status update(gb_context *context, gb_cell changed) {
    prepared *map = context->prepared;
    if (!gb_disguises_unit_costs(context->world)) return GB_UNSUPPORTED;
    if (!counts_moves(context->world) && context->world->least_cost != map->scale) return GB_UNSUPPORTED;
    return gb_inner_update(&map->inner, context->allocator, changed);
}

static void release(gb_context *context) {
    prepared *map = context->prepared;
    gb_inner_release(&map->inner, context->allocator);
    gb_release(context->allocator, map);
}

static gb_status prepare_scratch(gb_context *context) {
    const prepared *map = context->prepared;
    context->scratch = gb_allocate(context->allocator, 1, sizeof(gb_inner_scratch));
    return context->scratch ? gb_inner_prepare_scratch(&map->inner, context->scratch, context->allocator)
                            : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    gb_inner_release_scratch(context->scratch, context->allocator);
    gb_release(context->allocator, context->scratch);
}

static gb_status solve_scaled(const gb_context *context, gb_query query, gb_path *path,
                              gb_observer *observer) {
    const prepared *map = context->prepared;
    gb_attempt attempt = gb_attempt_in_full(query, observer);
    gb_status status = gb_inner_attempt(&map->inner, context->scratch, context->allocator, &attempt, path);
    if (path->length > 0) path->cost *= map->scale;
    return status;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_scaled(context, query, path, NULL);
}

static gb_event scale_event(const void *self, gb_event event) {
    const prepared *map = self;
    event.cost *= map->scale;
    event.priority *= map->scale;
    return event;
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    gb_relay relay;
    gb_status status =
        solve_scaled(context, query, path, gb_relay_open(&relay, observer, scale_event, context->prepared));
    gb_relay_close(&relay);
    return status;
}

static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) {
    const prepared *map = context->prepared;
    gb_context inner = gb_inner_context(&map->inner, context->scratch, context->allocator);
    gb_status status = map->inner.solver->field(&inner, query, distances);
    double scale = map->scale;
    for (size_t i = 0, count = scale == 1 ? 0 : gb_cell_count(context->world); i < count; i++)
        distances[i] = distances[i] < INFINITY ? distances[i] * scale : INFINITY;
    return status;
}

#define SHARED_FIELDS                                                                                       \
    GB_SOLVER_HEADER, .representation = "auto", .search = "auto", .features = ALL_FEATURES & ~GB_LAYERED,   \
                      .prepare_scratch = prepare_scratch, .release = release,                               \
                      .release_scratch = release_scratch, .solve = solve, .solve_observed = solve_observed, \
                      .update = update

const gb_solver gb_equal_costs = {
    SHARED_FIELDS,
    .name = "unit-costs+auto",
    .summary = "What auto chooses where every cell costs 1, with its answers scaled",
    .prepare = prepare_paths,
};

const gb_solver gb_equal_cost_fields = {
    SHARED_FIELDS,  .name = "unit-costs+auto", .summary = "The same, for fields", .prepare = prepare_fields,
    .field = field,
};

const gb_solver gb_equal_costs_indexed = {
    SHARED_FIELDS,
    .name = "unit-costs+auto-indexed",
    .summary = "The same, with what auto-indexed chooses",
    .flags = GB_BUILDS_INDEX,
    .prepare = prepare_index,
};
