/* Which shortcuts it takes to remove a node. Two of its neighbours need one unless a witness, a route that
 * avoids the node, is as cheap. A witness that is missed costs a needless shortcut, and nothing else. */
#pragma once

#include "solvers/subgoals/draft.h"

enum { GB_MOST_NEIGHBORS = 64 };

typedef struct gb_removal {
    uint64_t kept;                         /* a bit for each of its arcs that no other route can replace */
    uint64_t shortcuts[GB_MOST_NEIGHBORS]; /* for each arc, the later ones to whose ends it needs one */
    uint32_t shortcut_count;
} gb_removal;

typedef struct gb_witness_search gb_witness_search;

gb_witness_search *gb_witness_search_create(const gb_draft *draft);
void gb_witness_search_destroy(gb_witness_search *search, const gb_draft *draft);

/* False if the node has too many arcs, or one too long. Adds the effort that it took to `work`. */
bool gb_plan_removal(gb_witness_search *search, const gb_draft *draft, uint32_t node, gb_removal *plan,
                     uint64_t *work);
