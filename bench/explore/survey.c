#include "explore/survey.h"

static bool find_route(gb_world *world, gb_query query, solver_setup *setup, route_found *kept,
                       gb_error *error) {
    session work;
    route_found found;
    bool solved =
        session_open(&work, setup, world, GB_TASK_PATHS, error) && session_solve(&work, query, &found, error);
    if (solved) {
        *kept = found;
        kept->cells = found.length ? must_copy(found.cells, found.length, sizeof *found.cells) : NULL;
    }
    session_close(&work);
    return solved;
}

static bool block_and_find_routes(survey *made, gb_world *world, solver_setup *setup, gb_error *error) {
    const survey_request *request = &made->request;
    if (request->route && request->blocked_count > 0 &&
        (gb_world_clone(world, &made->unblocked, error) != GB_OK ||
         !find_route(world, *request->route, setup, &made->before, error)))
        return false;
    return block_cells(world, request->blocked, request->blocked_count, error) &&
           (!request->route || find_route(world, *request->route, setup, &made->after, error));
}

static void *cell_table(const survey *made, size_t item_size, gb_error *error) {
    return budget_allocate(made->budget, gb_cell_count(made->world), item_size, error);
}

static bool find_components(survey *made, gb_error *error) {
    const gb_allocator *allocator = &made->budget->allocator;
    made->labels = cell_table(made, sizeof *made->labels, error);
    if (!made->labels) return false;
    gb_status status = gb_find_components(made->world, allocator, made->labels, &made->components, error);
    if (!budget_allows(made->budget, status, error)) return false;
    made->component_sizes = budget_allocate(made->budget, made->components, sizeof(uint32_t), error);
    if (!made->component_sizes) return false;
    for (size_t index = 0; index < gb_cell_count(made->world); index++)
        if (made->labels[index] != GB_NONE) made->component_sizes[made->labels[index]]++;
    if (made->request.keeps_labels) return true;
    gb_release(allocator, made->labels);
    made->labels = NULL;
    return true;
}

static bool find_cut_cells(survey *made, gb_error *error) {
    made->is_cut = cell_table(made, sizeof *made->is_cut, error);
    if (!made->is_cut) return false;
    gb_status status =
        gb_find_cut_cells(made->world, &made->budget->allocator, made->is_cut, &made->cut_count, error);
    return budget_allows(made->budget, status, error) || fail_within(error, "cut cells (see --no-cut-cells)");
}

static bool find_reachable(survey *made, gb_error *error) {
    made->reached = cell_table(made, sizeof *made->reached, error);
    if (!made->reached) return false;
    gb_status status = gb_find_reachable(made->world, *made->request.reachable_from, &made->budget->allocator,
                                         made->reached, &made->reached_count, error);
    return budget_allows(made->budget, status, error);
}

static void find_neighbors(survey *made) {
    size_t capacity = 8 + made->world->teleporter_count;
    gb_neighbor *moves = must_allocate(capacity, sizeof *moves);
    size_t count = gb_world_neighbors(made->world, *made->request.neighbors_of, moves, capacity);
    for (size_t i = 0; i < count; i++) {
        size_t twin = 0;
        while (twin < made->neighbors.count && !gb_same_cell(made->neighbors.items[twin].cell, moves[i].cell))
            twin++;
        if (twin == made->neighbors.count)
            LIST_PUSH(&made->neighbors, moves[i]);
        else if (moves[i].price < made->neighbors.items[twin].price)
            made->neighbors.items[twin] = moves[i];
    }
    free(moves);
}

bool survey_make(survey *made, gb_world *world, const survey_request *request, solver_setup *setup,
                 gb_error *error) {
    *made = (survey){.world = world, .request = *request, .budget = setup->budget};
    if (!block_and_find_routes(made, world, setup, error)) return false;
    if (request->neighbors_of) find_neighbors(made);
    return budget_allows(made->budget, gb_measure_graph(world, &made->budget->allocator, &made->size, error),
                         error) &&
           find_components(made, error) && (request->skips_cut_cells || find_cut_cells(made, error)) &&
           (!request->reachable_from || find_reachable(made, error));
}

void survey_free(survey *made) {
    void *tables[] = {made->labels, made->component_sizes, made->is_cut, made->reached};
    for (size_t i = 0; i < COUNT_OF(tables); i++) gb_release(&made->budget->allocator, tables[i]);
    LIST_FREE(&made->neighbors);
    free((void *)made->before.cells);
    free((void *)made->after.cells);
    if (made->unblocked) gb_world_destroy(made->unblocked);
}
