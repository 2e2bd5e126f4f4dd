/* Finding out early that the goal is walled in.
 *
 * Idea: a search for an unreachable goal covers all that the start is joined to, while the goal usually lies
 * in a small pocket. So a flood spreads from the goal beside the search, on tiles of 8 x 8 bits, with a small
 * share of the time. It gives up at the edge of a window around the goal. Observers do not see it.
 *
 * Invariant: once no tile has seeds, the flooded cells are all that can be walked to from the goal. */
#pragma once

#include <gridbench/solver.h>

#include "base/compiler.h"

/* Bit 8 * row + col stands for a cell. */
typedef struct gb_pocket_tile {
    uint64_t flooded, seeds;
} gb_pocket_tile;

typedef struct gb_pocket {
    const gb_world *world;
    int32_t down, across; /* the window, in tiles */
    gb_cell origin;       /* its top left cell, which puts the flood's source in the middle of a tile */
    gb_cell other;        /* the other end of the query */
    int64_t credit;       /* the search's work that the flood has not had its share of yet */
    uint32_t seeded_count, flooded_count;
    uint32_t *seeded, *flooded; /* the tiles that have such cells */
    gb_pocket_tile tiles[];
} gb_pocket;

/* NULL without memory. Free it with gb_release. */
gb_pocket *gb_pocket_create(const gb_world *world, const gb_allocator *allocator);

/* Starts on a query, with a first look at both ends. True if there can be no route. */
bool gb_pocket_rules_out(gb_pocket *pocket, gb_query query);
bool gb_pocket_spend_credit(gb_pocket *pocket);

/* The search's work, in rough nanoseconds, that pays for a visit to one tile that gains few cells. */
enum { GB_WORK_PER_POCKET_TILE = 100 };

/* Gives the flood its share of some more work. True if there can be no route. */
GB_INLINE bool gb_pocket_follow(gb_pocket *pocket, int64_t work) {
    pocket->credit += work;
    return GB_UNLIKELY(pocket->credit >= GB_WORK_PER_POCKET_TILE) && gb_pocket_spend_credit(pocket);
}
