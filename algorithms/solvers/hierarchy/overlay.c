#include "solvers/hierarchy/overlay.h"

#include <string.h>

bool gb_reserve_array(const gb_allocator *allocator, void *array, size_t *capacity, size_t count,
                      size_t item_size) {
    if (count < *capacity) return true;
    void *items;
    memcpy(&items, array, sizeof items);
    size_t larger = count + count / 4 + 16;
    if (larger >= INT32_MAX) return false;
    items = gb_resize(allocator, items, larger, item_size);
    if (!items) return false;
    memcpy(array, &items, sizeof items);
    *capacity = larger;
    return true;
}

bool gb_overlay_create(gb_overlay *overlay, uint32_t node_count, size_t arc_count,
                       const gb_allocator *allocator) {
    *overlay = (gb_overlay){.allocator = allocator, .node_count = node_count};
    overlay->nodes = gb_allocate(allocator, node_count + 1, sizeof *overlay->nodes);
    return overlay->nodes && gb_reserve_array(allocator, &overlay->pool, &overlay->pool_capacity,
                                              node_count + arc_count, sizeof *overlay->pool);
}

void gb_overlay_release(gb_overlay *overlay) {
    gb_release(overlay->allocator, overlay->nodes);
    gb_release(overlay->allocator, overlay->pool);
    *overlay = (gb_overlay){0};
}

/* Moves a node's arcs to a new block, which starts where the used part of the pool ends. */
static void append_block(gb_overlay *overlay, uint32_t node, uint32_t capacity) {
    gb_overlay_arc *heading = overlay->pool + overlay->pool_used;
    memmove(heading + 1, gb_overlay_arcs(overlay, node), overlay->nodes[node].degree * sizeof *heading);
    *heading = (gb_overlay_arc){.to = node, .middle = {capacity}};
    overlay->nodes[node].first = (uint32_t)overlay->pool_used + 1;
    overlay->nodes[node].capacity = capacity;
    overlay->pool_used += capacity + 1;
}

static void abandon_block(gb_overlay *overlay, uint32_t node) {
    if (overlay->nodes[node].first > 0) overlay->pool_abandoned += overlay->nodes[node].capacity + 1;
}

static void close_gaps(gb_overlay *overlay) {
    size_t end = overlay->pool_used;
    overlay->pool_used = overlay->pool_abandoned = 0;
    for (size_t at = 0; at < end;) {
        uint32_t owner = overlay->pool[at].to, capacity = overlay->pool[at].middle[0];
        if (overlay->nodes[owner].first == at + 1) append_block(overlay, owner, capacity);
        at += capacity + 1;
    }
}

bool gb_overlay_reserve(gb_overlay *overlay, uint32_t node, uint32_t degree) {
    if (degree <= overlay->nodes[node].capacity) return true;
    bool is_full = overlay->pool_used + degree + 1 >= overlay->pool_capacity;
    if (is_full && overlay->pool_abandoned > overlay->pool_used / 8) close_gaps(overlay);
    if (!gb_reserve_array(overlay->allocator, &overlay->pool, &overlay->pool_capacity,
                          overlay->pool_used + degree + 1, sizeof *overlay->pool))
        return false;
    abandon_block(overlay, node);
    append_block(overlay, node, degree);
    return true;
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
    if (index == node->degree) {
        if (index == node->capacity && !gb_overlay_reserve(overlay, from, index + index / 2 + 1))
            return false;
        gb_overlay_arcs(overlay, from)[node->degree++] = arc;
        return true;
    }
    gb_overlay_arc *old = &gb_overlay_arcs(overlay, from)[index];
    for (gb_way way = GB_OUT; way < GB_WAYS; way++) {
        if (arc.cost[way] >= old->cost[way]) continue;
        old->cost[way] = arc.cost[way];
        old->middle[way] = arc.middle[way];
    }
    return true;
}

void gb_overlay_remove_node(gb_overlay *overlay, uint32_t node) {
    for (uint32_t i = 0; i < overlay->nodes[node].degree; i++) {
        uint32_t neighbor = gb_overlay_arcs(overlay, node)[i].to;
        gb_overlay_arc *arcs = gb_overlay_arcs(overlay, neighbor);
        uint32_t index = index_of_arc(overlay, neighbor, node);
        arcs[index] = arcs[--overlay->nodes[neighbor].degree];
    }
    abandon_block(overlay, node);
    overlay->nodes[node] = (gb_overlay_node){0};
}
