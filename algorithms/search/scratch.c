#include "search/scratch.h"

static gb_status prepare_dominance(dominance_table *table, const graph *map, const gb_allocator *allocator) {
    const layering *layers = &map->layers;
    table->levels = layers->energy_levels > 1 ? layers->energy_levels : layers->break_counts;
    if (table->levels == 1) return GB_OK;
    table->stride = (uint32_t)(state_count(map) / table->levels);
    table->max_remaining = gb_allocate(allocator, table->stride, sizeof *table->max_remaining);
    return table->max_remaining ? GB_OK : GB_NO_MEMORY;
}

gb_status gb_scratch_prepare(gb_context *context) {
    const graph *map = context->prepared;
    const gb_allocator *allocator = context->allocator;
    search_scratch *scratch = gb_allocate(allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    context->scratch = scratch;
    size_t states = state_count(map);
    if (states > UINT32_MAX) return GB_TOO_LARGE; /* the border of a thin map can triple its nodes */

    scratch->marks = gb_allocate(allocator, states, sizeof *scratch->marks);
    scratch->reached = gb_resize(allocator, NULL, states + 1, sizeof *scratch->reached);
    if (!scratch->marks || !scratch->reached) return GB_NO_MEMORY;
    if (!variant_of(map).general) return GB_OK;

    scratch->parents = gb_resize(allocator, NULL, states, sizeof *scratch->parents);
    if (!scratch->parents) return GB_NO_MEMORY;
    return prepare_dominance(&scratch->dominance, map, allocator);
}

gb_status gb_scratch_prepare_with_costs(gb_context *context) {
    gb_status status = gb_scratch_prepare(context);
    if (status != GB_OK) return status;
    search_scratch *scratch = context->scratch;
    size_t states = state_count(context->prepared);
    scratch->costs = gb_resize(context->allocator, NULL, states, sizeof *scratch->costs);
    return scratch->costs ? GB_OK : GB_NO_MEMORY;
}

void gb_scratch_release(gb_context *context) {
    search_scratch *scratch = context->scratch;
    gb_release(context->allocator, scratch->marks);
    gb_release(context->allocator, scratch->reached);
    gb_release(context->allocator, scratch->parents);
    gb_release(context->allocator, scratch->dominance.max_remaining);
    gb_release(context->allocator, scratch->costs);
    gb_release(context->allocator, scratch->heap.keys);
    gb_release(context->allocator, scratch->stack.frames);
    gb_release(context->allocator, scratch);
}

void gb_scratch_clear(const gb_context *context, size_t reached_count) {
    const search_scratch *scratch = context->scratch;
    uint8_t *marks = scratch->marks;
    const uint32_t *reached = scratch->reached;
    size_t states = state_count(context->prepared);
    /* memset writes some 16 bytes in the time of one scattered store. */
    if (reached_count > states / 16) {
        memset(marks, 0, states);
    } else {
        for (size_t i = 0; i < reached_count; i++) marks[reached[i]] = 0;
    }
    dominance_table dominance = scratch->dominance;
    if (!dominance.max_remaining) return;
    for (size_t i = 0; i < reached_count; i++) dominance.max_remaining[reached[i] % dominance.stride] = 0;
}

static bool follow_parents(const search_scratch *scratch, const numbering *nodes, uint32_t state,
                           gb_path *path) {
    for (;; state = scratch->parents[state]) {
        if (!gb_path_append(path, cell_of(nodes, state % nodes->count))) return false;
        if (scratch->marks[state] & MARK_START) return true;
    }
}

static bool follow_moves(const search_scratch *scratch, const graph *map, uint32_t node, gb_path *path) {
    const offsets_graph *grid = &map->grid;
    double paid[2] = {0, 0}; /* on straight moves, and on diagonal ones */
    gb_cell cell = cell_of(&grid->nodes, node);
    for (;;) {
        uint8_t mark = scratch->marks[node_at(&grid->nodes, cell)];
        if (mark & MARK_START) break;
        if (!gb_path_append(path, cell)) return false;
        paid[is_diagonal(mark & MARK_MOVE)] += grid->costs ? grid->costs[gb_index(&grid->world, cell)] : 1;
        cell = cell_before(cell, mark & MARK_MOVE);
    }
    path->cost = paid[0] + paid[1] * step_price(&grid->world, 1, MOVE_UP_LEFT);
    return gb_path_append(path, cell);
}

gb_status gb_scratch_read_path(const gb_context *context, uint32_t state, gb_path *path) {
    const search_scratch *scratch = context->scratch;
    const graph *map = context->prepared;
    bool has_memory = scratch->parents ? follow_parents(scratch, &map->grid.nodes, state, path)
                                       : follow_moves(scratch, map, state, path);
    gb_path_reverse(path);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}
