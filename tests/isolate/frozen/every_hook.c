/* A plug-in as the first release knew them, with every field of the descriptor in use. It is built
 * against the copy of that release's solver.h beside it. Never change either. */
#include <gridbench/solver.h>

#include <stdlib.h>

static const char *declines(const gb_world *world) {
    return world->rows == 1 && !world->rules.torus ? NULL : "it is not a row";
}

static gb_status prepare(gb_context *context) {
    context->prepared = gb_allocate(context->allocator, 1, sizeof(int));
    return context->prepared ? GB_OK : GB_NO_MEMORY;
}

static gb_status prepare_scratch(gb_context *context) {
    context->scratch = gb_resize(context->allocator, NULL, 1, sizeof(int));
    return context->scratch ? GB_OK : GB_NO_MEMORY;
}

static void release(gb_context *context) { gb_release(context->allocator, context->prepared); }

static void release_scratch(gb_context *context) { gb_release(context->allocator, context->scratch); }

static gb_status update(gb_context *context, gb_cell changed) {
    return gb_contains(context->world, changed) ? GB_OK : GB_INVALID;
}

static double cost_between(const gb_world *world, gb_cell from, gb_cell to) {
    double cost = gb_is_open(world, from) ? 0 : INFINITY;
    while (from.col != to.col) {
        from.col += from.col < to.col ? 1 : -1;
        cost += gb_is_open(world, from) ? gb_cost(world, from) : INFINITY;
    }
    return cost;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    double cost = cost_between(context->world, query.start, query.goal);
    if (isinf(cost)) return GB_OK;
    path->cost = cost;
    for (gb_cell at = query.start; gb_path_append(path, at); at.col += at.col < query.goal.col ? 1 : -1)
        if (gb_same_cell(at, query.goal)) return GB_OK;
    return GB_NO_MEMORY;
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    observer->counters.expanded += (uint64_t)abs(query.goal.col - query.start.col);
    gb_event event = {.kind = GB_EVENT_REACH, .state.cell = query.start, .parent.cell = query.start};
    if (observer->on_event) observer->on_event(observer->self, &event);
    return solve(context, query, path);
}

static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) {
    for (gb_cell cell = {0, 0}; cell.col < context->world->cols; cell.col++) {
        distances[cell.col] = INFINITY;
        for (size_t i = 0; i < query->source_count; i++) {
            double cost = query->direction == GB_FROM_SOURCES
                              ? cost_between(context->world, query->sources[i], cell)
                              : cost_between(context->world, cell, query->sources[i]);
            if (cost < distances[cell.col]) distances[cell.col] = cost;
        }
    }
    return GB_OK;
}

GB_PLUGIN(.name = "first-release", .representation = "row", .search = "walk",
          .summary = "Walks along one row", .features = GB_FOUR_MOVES | GB_ANY_COSTS, .flags = 0, .bound = 1,
          .max_side = 1000, .max_cells = 1000, .declines = declines, .delegate = NULL, .prepare = prepare,
          .prepare_scratch = prepare_scratch, .release = release, .release_scratch = release_scratch,
          .solve = solve, .solve_observed = solve_observed, .update = update, .field = field)
