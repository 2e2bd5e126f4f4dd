/* The overlay graph: what remains of a graph during contraction, with the shortcuts added so far. Two
 * neighbours each keep an arc to the other, which has a cost for either way. */
#pragma once

#include <gridbench/analysis.h>

/* Along an arc, away from the node that keeps it; or against it. */
typedef enum gb_way { GB_OUT, GB_IN, GB_WAYS } gb_way;

typedef struct gb_overlay_arc {
    double cost[GB_WAYS];     /* INFINITY for a way that no shortest route needs */
    uint32_t middle[GB_WAYS]; /* the node that a shortcut passes over; GB_NONE for an edge of the graph */
    uint32_t to;
} gb_overlay_arc;

typedef struct gb_overlay_node {
    uint32_t first, degree, capacity; /* its block in the pool of arcs */
} gb_overlay_node;

typedef struct gb_overlay {
    const gb_allocator *allocator;
    uint32_t node_count;
    gb_overlay_node *nodes;
    /* Each block follows a heading: an arc whose `to` is the owner, and whose first middle is the capacity.
     */
    gb_overlay_arc *pool;
    size_t pool_used, pool_capacity;
    size_t pool_abandoned; /* in blocks that no node owns any more */
} gb_overlay;

/* Nodes without arcs, and room for about this many. The overlay is released even after a failure. */
bool gb_overlay_create(gb_overlay *overlay, uint32_t node_count, size_t arc_count,
                       const gb_allocator *allocator);
void gb_overlay_release(gb_overlay *overlay);

/* Makes room for a node to have this many arcs. Any pointer into the pool is then stale. */
bool gb_overlay_reserve(gb_overlay *overlay, uint32_t node, uint32_t degree);
/* Adds the arc. If there is one to the same node already, each way keeps the lower cost. */
bool gb_overlay_put_arc(gb_overlay *overlay, uint32_t from, gb_overlay_arc arc);
/* Takes away the node's arcs, and those to it. */
void gb_overlay_remove_node(gb_overlay *overlay, uint32_t node);

static inline gb_overlay_arc *gb_overlay_arcs(const gb_overlay *overlay, uint32_t node) {
    return overlay->pool + overlay->nodes[node].first;
}

static inline gb_overlay_arc gb_plain_arc(uint32_t to, double cost_out, double cost_in) {
    return (gb_overlay_arc){{cost_out, cost_in}, {GB_NONE, GB_NONE}, to};
}

/* Makes room for `count` items in an array that grows, and is indexed with 32 bits. `array` is the address
 * of its pointer. */
bool gb_reserve_array(const gb_allocator *allocator, void *array, size_t *capacity, size_t count,
                      size_t item_size);
