#include "solvers/subgoals/overlay.h"

#include <string.h>

enum { SPARE_ARCS = 2 };

bool gb_reserve_array(const gb_allocator *allocator, void *array, size_t *capacity, size_t count,
                      size_t item_size) {
    if (count < *capacity) return true;
    void *items;
    memcpy(&items, array, sizeof items);
    size_t larger = count + count / 2 + 16;
    if (larger >= UINT32_MAX) return false;
    items = gb_resize(allocator, items, larger, item_size);
    if (!items) return false;
    memcpy(array, &items, sizeof items);
    *capacity = larger;
    return true;
}

/* Moves a node's arcs to the end of the pool. */
static bool move_arcs(gb_overlay *overlay, uint32_t node, uint32_t capacity) {
    if (!gb_reserve_array(overlay->allocator, &overlay->pool, &overlay->pool_capacity,
                          overlay->pool_used + capacity, sizeof *overlay->pool))
        return false;
    memcpy(overlay->pool + overlay->pool_used, gb_overlay_arcs(overlay, node),
           overlay->nodes[node].degree * sizeof *overlay->pool);
    overlay->nodes[node].first = (uint32_t)overlay->pool_used;
    overlay->nodes[node].capacity = capacity;
    overlay->pool_used += capacity;
    return true;
}

static bool number_subgoals(gb_overlay *overlay, const gb_clearance_tables *tables, uint32_t *node_at) {
    size_t capacity = 0;
    for (gb_cell cell = {0, 0}; cell.row < tables->world->rows; cell.row++) {
        for (cell.col = 0; cell.col < tables->world->cols; cell.col++) {
            if (!gb_subgoal_quadrants(tables, cell)) continue;
            if (!gb_reserve_array(overlay->allocator, &overlay->nodes, &capacity, overlay->node_count + 1,
                                  sizeof *overlay->nodes))
                return false;
            node_at[gb_index(tables->world, cell)] = overlay->node_count;
            overlay->nodes[overlay->node_count++] = (gb_overlay_node){.packed = gb_pack_cell(cell)};
        }
    }
    return true;
}

bool gb_overlay_connect(gb_overlay *overlay, const gb_clearance_tables *tables, uint32_t *node_at) {
    gb_cell *found = gb_allocate(overlay->allocator, gb_max_direct_subgoals(tables->world), sizeof *found);
    bool has_memory = found && number_subgoals(overlay, tables, node_at);
    for (uint32_t node = 0; has_memory && node < overlay->node_count; node++) {
        gb_cell cell = gb_unpack_cell(overlay->nodes[node].packed);
        uint32_t count =
            (uint32_t)gb_direct_subgoals(tables, cell, gb_subgoal_quadrants(tables, cell), found);
        has_memory = move_arcs(overlay, node, count + SPARE_ARCS);
        for (uint32_t i = 0; has_memory && i < count; i++)
            gb_overlay_arcs(overlay, node)[overlay->nodes[node].degree++] =
                (gb_overlay_arc){node_at[gb_index(tables->world, found[i])],
                                 (uint32_t)gb_octile(cell, found[i]), GB_NONE, GB_NONE};
    }
    gb_release(overlay->allocator, found);
    return has_memory;
}

void gb_overlay_release(gb_overlay *overlay) {
    gb_release(overlay->allocator, overlay->nodes);
    gb_release(overlay->allocator, overlay->pool);
}

/* The node's degree if it has no such arc. */
static uint32_t index_of_arc(const gb_overlay *overlay, uint32_t from, uint32_t to) {
    const gb_overlay_arc *arcs = gb_overlay_arcs(overlay, from);
    uint32_t index = 0;
    while (index < overlay->nodes[from].degree && arcs[index].to != to) index++;
    return index;
}

bool gb_overlay_put_arc(gb_overlay *overlay, uint32_t from, gb_overlay_arc arc) {
    gb_overlay_node *node = &overlay->nodes[from];
    uint32_t index = index_of_arc(overlay, from, arc.to);
    if (index == node->capacity && !move_arcs(overlay, from, 2 * node->capacity)) return false;
    gb_overlay_arcs(overlay, from)[index] = arc;
    node->degree += index == node->degree;
    return true;
}

void gb_overlay_remove_arc(gb_overlay *overlay, uint32_t from, uint32_t to) {
    gb_overlay_arc *arcs = gb_overlay_arcs(overlay, from);
    uint32_t index = index_of_arc(overlay, from, to);
    arcs[index] = arcs[--overlay->nodes[from].degree];
}
