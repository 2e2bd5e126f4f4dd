#include "search/trail.h"

gb_status gb_trail_prepare(gb_context *context) {
    const graph *map = context->prepared;
    const gb_allocator *allocator = context->allocator;
    trail *left = context->scratch = gb_allocate(allocator, 1, sizeof *left);
    if (!left) return GB_NO_MEMORY;
    left->state_count = (size_t)map->layers.count * map->grid.nodes.count;
    if (left->state_count > UINT32_MAX) return GB_TOO_LARGE; /* the border of a thin map can do this */

    left->marks = gb_allocate(allocator, left->state_count, sizeof *left->marks);
    left->reached = gb_resize(allocator, NULL, left->state_count + 1, sizeof *left->reached);
    if (!left->marks || !left->reached) return GB_NO_MEMORY;
    if (!plan_for(map).general) return GB_OK;

    left->parents = gb_resize(allocator, NULL, left->state_count, sizeof *left->parents);
    if (!left->parents) return GB_NO_MEMORY;
    /* Whichever of these is in use is the leading digit of a layer's number. */
    left->spending_levels =
        map->layers.energy_levels > 1 ? map->layers.energy_levels : map->layers.break_counts;
    if (left->spending_levels == 1) return GB_OK;
    left->spending_stride = (uint32_t)(left->state_count / left->spending_levels);
    left->most_left = gb_allocate(allocator, left->spending_stride, sizeof *left->most_left);
    return left->most_left ? GB_OK : GB_NO_MEMORY;
}

gb_status gb_trail_prepare_with_costs(gb_context *context) {
    gb_status status = gb_trail_prepare(context);
    if (status != GB_OK) return status;
    trail *left = context->scratch;
    left->costs = gb_resize(context->allocator, NULL, left->state_count, sizeof *left->costs);
    return left->costs ? GB_OK : GB_NO_MEMORY;
}

void gb_trail_release(gb_context *context) {
    trail *left = context->scratch;
    void *blocks[] = {left->marks, left->reached,      left->parents, left->most_left,
                      left->costs, left->heap.entries, left->stack,   left};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) gb_release(context->allocator, blocks[i]);
}

void gb_trail_wipe(trail *left) {
    uint8_t *marks = left->marks;
    const uint32_t *reached = left->reached;
    size_t count = left->reached_count;
    /* One sweep writes some 16 bytes in the time of one scattered store. */
    if (count > left->state_count / 16) {
        memset(marks, 0, left->state_count);
    } else {
        for (size_t i = 0; i < count; i++) marks[reached[i]] = 0;
    }
    for (size_t i = 0; left->most_left && i < count; i++)
        left->most_left[reached[i] % left->spending_stride] = 0;
    left->reached_count = 0;
    heap_clear(&left->heap);
}

static bool follow_parents(const trail *left, const numbering *nodes, uint32_t state, gb_path *path) {
    for (;; state = left->parents[state]) {
        if (!gb_path_append(path, cell_of(nodes, state % nodes->count))) return false;
        if (left->marks[state] & MARK_START) return true;
    }
}

static bool follow_moves(const trail *left, const graph *map, uint32_t node, gb_path *path) {
    const offsets_graph *grid = &map->grid;
    double paid[2] = {0, 0}; /* on straight moves, and on diagonal ones */
    gb_cell cell = cell_of(&grid->nodes, node);
    for (uint8_t mark; !((mark = left->marks[node_at(&grid->nodes, cell)]) & MARK_START);) {
        if (!gb_path_append(path, cell)) return false;
        paid[is_diagonal(mark & MARK_MOVE)] += grid->costs ? grid->costs[gb_index(&grid->world, cell)] : 1;
        cell = cell_before(cell, mark & MARK_MOVE);
    }
    path->cost = paid[0] + paid[1] * step_price(grid->world.rules.objective, 1, MOVE_UP_LEFT);
    return gb_path_append(path, cell);
}

gb_status gb_trail_read_path(const trail *left, const graph *map, uint32_t state, gb_path *path) {
    bool fits = left->parents ? follow_parents(left, &map->grid.nodes, state, path)
                              : follow_moves(left, map, state, path);
    gb_path_reverse(path);
    return fits ? GB_OK : GB_NO_MEMORY;
}
