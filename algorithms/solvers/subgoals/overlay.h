/* The overlay graph: what remains of the subgoal graph during contraction, with the shortcuts added so
 * far. */
#pragma once

#include <gridbench/analysis.h>

#include "solvers/subgoals/clearance.h"

typedef struct gb_overlay_arc {
    uint32_t to, cost;
    /* A shortcut is made of two arcs of the hierarchy, from one node to each of its ends. */
    uint32_t near_half, far_half; /* GB_NONE for a straight line */
} gb_overlay_arc;

typedef struct gb_overlay_node {
    uint32_t first, degree, capacity; /* its part of the pool of arcs */
    gb_packed_cell packed;
} gb_overlay_node;

typedef struct gb_overlay {
    const gb_allocator *allocator;
    uint32_t node_count;
    gb_overlay_node *nodes;
    gb_overlay_arc *pool;
    size_t pool_used, pool_capacity;
} gb_overlay;

/* Joins each subgoal to its direct subgoals, and fills node_at[rows * cols]. The overlay starts zeroed
 * but for its allocator, and is released even after a failure. */
bool gb_overlay_connect(gb_overlay *overlay, const gb_clearance_tables *tables, uint32_t *node_at);
void gb_overlay_release(gb_overlay *overlay);

/* Adds the arc, in place of any other to the same node. */
bool gb_overlay_put_arc(gb_overlay *overlay, uint32_t from, gb_overlay_arc arc);
void gb_overlay_remove_arc(gb_overlay *overlay, uint32_t from, uint32_t to);

static inline gb_overlay_arc *gb_overlay_arcs(const gb_overlay *overlay, uint32_t node) {
    return overlay->pool + overlay->nodes[node].first;
}

/* Makes room for `count` items in an array that grows, and is indexed with 32 bits. `array` is the address
 * of its pointer. */
bool gb_reserve_array(const gb_allocator *allocator, void *array, size_t *capacity, size_t count,
                      size_t item_size);
