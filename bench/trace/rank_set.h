/* A set of small whole numbers, read in rising order: the frontier, by the ranks of its entries. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "support/memory.h"

enum { NONE = -1 }; /* no rank, no state or no step */

typedef struct {
    uint8_t *is_member;
    int32_t size, count;
    int32_t lower_bound; /* no member is below it */
} rank_set;

static inline rank_set rank_set_create(size_t size) {
    return (rank_set){.is_member = must_allocate(size + 1, 1), .size = (int32_t)size};
}

/* Takes one rank out and puts another in. Either may be NONE. */
static inline void rank_set_replace(rank_set *set, int32_t leaving, int32_t joining) {
    if (leaving != NONE) set->is_member[leaving] = 0;
    if (joining != NONE) set->is_member[joining] = 1;
    if (joining != NONE && joining < set->lower_bound) set->lower_bound = joining;
    set->count += (joining != NONE) - (leaving != NONE);
}

static inline int32_t rank_set_after(const rank_set *set, int32_t rank) {
    const uint8_t *found = memchr(set->is_member + rank + 1, 1, (size_t)(set->size - rank - 1));
    return found ? (int32_t)(found - set->is_member) : NONE;
}

static inline int32_t rank_set_first(rank_set *set) {
    if (set->count == 0) return NONE;
    set->lower_bound = rank_set_after(set, set->lower_bound - 1);
    return set->lower_bound;
}
