/* The witness search, which finds the shortcuts that contracting a node needs. Two of its neighbours need
 * one unless a witness, a route that avoids the node, is as cheap. A witness that is missed costs a
 * needless shortcut, and nothing else. */
#pragma once

#include "solvers/subgoals/overlay.h"

enum { GB_MAX_NEIGHBORS = 64 };

typedef struct gb_contraction {
    uint64_t kept;                        /* a bit for each of its arcs that no other route can replace */
    uint64_t shortcuts[GB_MAX_NEIGHBORS]; /* for each arc, the later ones to whose ends it needs one */
    uint32_t shortcut_count;
} gb_contraction;

typedef struct gb_witness_search gb_witness_search;

gb_witness_search *gb_witness_search_create(const gb_overlay *overlay);
void gb_witness_search_destroy(gb_witness_search *search, const gb_overlay *overlay);

/* False if the node has too many arcs, or one too long. Adds the effort that it took to `work`. */
bool gb_simulate_contraction(gb_witness_search *search, const gb_overlay *overlay, uint32_t node,
                             gb_contraction *contraction, uint64_t *work);
