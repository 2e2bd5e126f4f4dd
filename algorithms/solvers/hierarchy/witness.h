/* The witness search, which finds the shortcuts that contracting a node needs. Two of its neighbours need
 * one unless a witness, a route that avoids the node, is as cheap. A witness that is missed costs a
 * needless shortcut, and nothing else. */
#pragma once

#include "solvers/hierarchy/overlay.h"

enum { GB_MAX_NEIGHBORS = 64 };

/* Each bit stands for one of the node's arcs. */
typedef struct gb_contraction {
    uint64_t kept[GB_WAYS];               /* those that no other route can replace */
    uint64_t shortcuts[GB_MAX_NEIGHBORS]; /* for each neighbour, those to which it needs a shortcut */
    uint32_t shortcut_count;              /* of pairs of neighbours */
} gb_contraction;

typedef struct gb_witness_search gb_witness_search;

/* In a symmetric graph, every arc costs the same both ways. */
gb_witness_search *gb_witness_search_create(const gb_overlay *overlay, bool symmetric);
void gb_witness_search_destroy(gb_witness_search *search, const gb_overlay *overlay);

/* For a node of at most GB_MAX_NEIGHBORS arcs. Returns the effort that it took. */
uint64_t gb_simulate_contraction(gb_witness_search *search, const gb_overlay *overlay, uint32_t node,
                                 gb_contraction *contraction);
