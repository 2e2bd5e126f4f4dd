/* A set of a world's cells at a bit each, from which one can be drawn fairly however few they are. */
#pragma once

#include <gridbench/solver.h>

#include "support/random.h"

typedef struct {
    const gb_world *world;
    uint64_t *words;
    uint32_t *before; /* how many members come before each word */
    size_t word_count;
    size_t count; /* as of the last cell_set_recount */
} cell_set;

cell_set cell_set_create(const gb_world *world);
/* Every cell but the walls, already counted. */
cell_set cell_set_of_open_cells(const gb_world *world);
void cell_set_free(cell_set *set);

static inline bool cell_set_has(const cell_set *set, size_t index) {
    return set->words[index / 64] >> index % 64 & 1;
}

static inline void cell_set_add(cell_set *set, size_t index) {
    set->words[index / 64] |= UINT64_C(1) << index % 64;
}

static inline void cell_set_remove(cell_set *set, size_t index) {
    set->words[index / 64] &= ~(UINT64_C(1) << index % 64);
}

/* Call after changes, before the two below. */
void cell_set_recount(cell_set *set);
/* In reading order, from 0. */
gb_cell cell_set_member(const cell_set *set, size_t rank);

static inline gb_cell cell_set_draw(const cell_set *set, rng *random) {
    return cell_set_member(set, rng_below(random, set->count));
}
