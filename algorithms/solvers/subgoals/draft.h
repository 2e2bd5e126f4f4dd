/* The subgoal graph while nodes are being taken out of it. */
#pragma once

#include <gridbench/analysis.h>

#include "solvers/subgoals/sight.h"

typedef struct gb_draft_arc {
    uint32_t to, cost;
    /* A shortcut is made of two arcs of the hierarchy, from one node to each of its ends. */
    uint32_t near_half, far_half; /* GB_NONE for a straight line */
} gb_draft_arc;

typedef struct gb_draft_node {
    uint32_t first, degree, room; /* its part of the pool of arcs */
    gb_spot spot;
} gb_draft_node;

typedef struct gb_draft {
    const gb_allocator *allocator;
    uint32_t node_count;
    gb_draft_node *nodes;
    gb_draft_arc *pool;
    size_t pool_used, pool_capacity;
} gb_draft;

/* Joins each subgoal to those in its sight, and fills node_at[rows * cols]. The draft starts zeroed but for
 * its allocator, and is released even after a failure. */
bool gb_draft_connect(gb_draft *draft, const gb_sight_tables *tables, uint32_t *node_at);
void gb_draft_release(gb_draft *draft);

/* Adds the arc, in place of any other to the same node. */
bool gb_draft_put_arc(gb_draft *draft, uint32_t from, gb_draft_arc arc);
void gb_draft_remove_arc(gb_draft *draft, uint32_t from, uint32_t to);

static inline gb_draft_arc *gb_draft_arcs(const gb_draft *draft, uint32_t node) {
    return draft->pool + draft->nodes[node].first;
}

/* Makes room for `count` items in an array that grows, and is indexed with 32 bits. `array` is the address
 * of its pointer. */
bool gb_make_room(const gb_allocator *allocator, void *array, size_t *capacity, size_t count,
                  size_t item_size);
