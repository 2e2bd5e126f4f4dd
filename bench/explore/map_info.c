#include "explore/map_info.h"

static bool find_route(gb_world *world, gb_query query, solver_setup *setup, route_found *kept,
                       gb_error *error) {
    loaded_solver loaded;
    route_found found;
    bool solved = loaded_solver_open(&loaded, setup, world, GB_TASK_PATHS, error) &&
                  loaded_solver_solve(&loaded, query, &found, error);
    if (solved) {
        *kept = found;
        kept->cells = found.length ? must_copy(found.cells, found.length, sizeof *found.cells) : NULL;
    }
    loaded_solver_close(&loaded);
    return solved;
}

static bool block_and_find_routes(map_info *info, gb_world *world, solver_setup *setup, gb_error *error) {
    const map_info_request *request = &info->request;
    if (request->route && request->blocked_count > 0) {
        if (gb_world_clone(world, &info->unblocked, error) != GB_OK) return false;
        if (!find_route(world, *request->route, setup, &info->before, error)) return false;
    }
    if (!block_cells(world, request->blocked, request->blocked_count, error)) return false;
    return !request->route || find_route(world, *request->route, setup, &info->after, error);
}

static bool find_components(map_info *info, gb_error *error) {
    const gb_allocator *allocator = &info->meter->allocator;
    info->labels = metered_allocate(info->meter, gb_cell_count(info->world), sizeof *info->labels, error);
    if (!info->labels) return false;
    gb_status status = gb_find_components(info->world, allocator, info->labels, &info->components, error);
    if (!metered_ok(info->meter, status, error)) return false;
    info->component_sizes = metered_allocate(info->meter, info->components, sizeof(uint32_t), error);
    if (!info->component_sizes) return false;
    for (size_t index = 0; index < gb_cell_count(info->world); index++)
        if (info->labels[index] != GB_NONE) info->component_sizes[info->labels[index]]++;
    if (info->request.keeps_labels) return true;
    gb_release(allocator, info->labels);
    info->labels = NULL;
    return true;
}

static bool find_cut_cells(map_info *info, gb_error *error) {
    info->is_cut = metered_allocate(info->meter, gb_cell_count(info->world), sizeof *info->is_cut, error);
    if (!info->is_cut) return false;
    gb_status status =
        gb_find_cut_cells(info->world, &info->meter->allocator, info->is_cut, &info->cut_count, error);
    if (metered_ok(info->meter, status, error)) return true;
    return fail_within(error, "cut cells (see --no-cut-cells)");
}

static bool find_reachable(map_info *info, gb_error *error) {
    info->reached = metered_allocate(info->meter, gb_cell_count(info->world), sizeof *info->reached, error);
    if (!info->reached) return false;
    gb_status status = gb_find_reachable(info->world, *info->request.reachable_from, &info->meter->allocator,
                                         info->reached, &info->reached_count, error);
    return metered_ok(info->meter, status, error);
}

static void find_neighbors(map_info *info) {
    size_t capacity = 8 + info->world->teleporter_count;
    gb_neighbor *moves = must_allocate(capacity, sizeof *moves);
    size_t count = gb_world_neighbors(info->world, *info->request.neighbors_of, moves, capacity);
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < info->neighbors.count && !gb_same_cell(info->neighbors.items[at].cell, moves[i].cell))
            at++;
        if (at == info->neighbors.count)
            LIST_PUSH(&info->neighbors, moves[i]);
        else if (moves[i].price < info->neighbors.items[at].price)
            info->neighbors.items[at] = moves[i];
    }
    free(moves);
}

bool map_info_compute(map_info *info, gb_world *world, const map_info_request *request, solver_setup *setup,
                      gb_error *error) {
    *info = (map_info){.world = world, .request = *request, .meter = setup->meter};
    if (!block_and_find_routes(info, world, setup, error)) return false;
    if (request->neighbors_of) find_neighbors(info);
    gb_status status = gb_measure_graph(world, &info->meter->allocator, &info->size, error);
    if (!metered_ok(info->meter, status, error) || !find_components(info, error)) return false;
    if (!request->skips_cut_cells && !find_cut_cells(info, error)) return false;
    return !request->reachable_from || find_reachable(info, error);
}

void map_info_free(map_info *info) {
    void *tables[] = {info->labels, info->component_sizes, info->is_cut, info->reached};
    for (size_t i = 0; i < COUNT_OF(tables); i++) gb_release(&info->meter->allocator, tables[i]);
    LIST_FREE(&info->neighbors);
    free((void *)info->before.cells);
    free((void *)info->after.cells);
    if (info->unblocked) gb_world_destroy(info->unblocked);
}
