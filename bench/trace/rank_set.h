/* A set of small whole numbers, read in rising order: the frontier, by the ranks of its entries. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "support/memory.h"

enum { NONE = -1 }; /* no rank, no state or no step */

typedef struct {
    uint8_t *held;
    int32_t size, count;
    int32_t floor; /* no member is below it */
} rank_set;

static inline rank_set rank_set_create(size_t size) {
    return (rank_set){.held = must_allocate(size + 1, 1), .size = (int32_t)size};
}

/* Takes one rank out and puts another in. Either may be NONE. */
static inline void rank_set_swap(rank_set *set, int32_t leaving, int32_t joining) {
    if (leaving != NONE) set->held[leaving] = 0;
    if (joining != NONE) set->held[joining] = 1;
    if (joining != NONE && joining < set->floor) set->floor = joining;
    set->count += (joining != NONE) - (leaving != NONE);
}

static inline int32_t rank_set_after(const rank_set *set, int32_t rank) {
    const uint8_t *found = memchr(set->held + rank + 1, 1, (size_t)(set->size - rank - 1));
    return found ? (int32_t)(found - set->held) : NONE;
}

static inline int32_t rank_set_first(rank_set *set) {
    return set->count == 0 ? NONE : (set->floor = rank_set_after(set, set->floor - 1));
}
