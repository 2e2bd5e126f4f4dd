/* The nodes that an upward search has labelled and not yet visited. Its arcs lead only to higher ranks, so it
 * takes the nodes in order, and two levels of bits stand in for a priority queue. */
#pragma once

#include <gridbench/solver.h>

#include "base/compiler.h"

typedef struct gb_pending_nodes {
    uint64_t *bits;  /* one for each node */
    uint64_t *words; /* and one for each word of those that is not zero */
    uint32_t group_count;
} gb_pending_nodes;

/* Release `bits`, which holds both arrays. */
static inline bool gb_pending_create(gb_pending_nodes *pending, size_t nodes, const gb_allocator *allocator) {
    size_t word_count = nodes / 64 + 1;
    pending->group_count = (uint32_t)(word_count / 64 + 1);
    pending->bits = gb_allocate(allocator, word_count + pending->group_count, sizeof *pending->bits);
    pending->words = pending->bits ? pending->bits + word_count : NULL;
    return pending->bits;
}

GB_INLINE void gb_pending_add(const gb_pending_nodes *pending, uint32_t node) {
    pending->bits[node / 64] |= UINT64_C(1) << node % 64;
    pending->words[node / 64 / 64] |= UINT64_C(1) << node / 64 % 64;
}

/* Takes the lowest node; false if there is none. `group` starts at 0, and keeps the place between calls. */
GB_INLINE bool gb_pending_take(const gb_pending_nodes *pending, uint32_t *group, uint32_t *node) {
    while (!pending->words[*group])
        if (++*group == pending->group_count) return false;
    uint32_t word = *group * 64 + (uint32_t)__builtin_ctzll(pending->words[*group]);
    uint64_t bits = pending->bits[word];
    *node = word * 64 + (uint32_t)__builtin_ctzll(bits);
    pending->bits[word] = bits &= bits - 1;
    pending->words[*group] ^= (uint64_t)(bits == 0) << word % 64;
    return true;
}
