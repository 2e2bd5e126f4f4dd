#include "workload/generate/cell_set.h"

#include "support/memory.h"

cell_set cell_set_create(const gb_world *world) {
    size_t word_count = (gb_cell_count(world) + 63) / 64;
    return (cell_set){.world = world,
                      .words = must_allocate(word_count, sizeof(uint64_t)),
                      .before = must_allocate(word_count, sizeof(uint32_t)),
                      .word_count = word_count};
}

cell_set cell_set_of_open_cells(const gb_world *world) {
    cell_set set = cell_set_create(world);
    size_t cells = gb_cell_count(world);
    for (size_t word = 0; word < set.word_count; word++) {
        uint64_t bits = 0;
        for (size_t bit = 0; bit < 64 && word * 64 + bit < cells; bit++)
            bits |= (uint64_t)(world->tiles[word * 64 + bit] != GB_TILE_WALL) << bit;
        set.words[word] = bits;
    }
    cell_set_recount(&set);
    return set;
}

void cell_set_free(cell_set *set) {
    free(set->words);
    free(set->before);
}

void cell_set_recount(cell_set *set) {
    set->count = 0;
    for (size_t word = 0; word < set->word_count; word++) {
        set->before[word] = (uint32_t)set->count;
        set->count += (size_t)__builtin_popcountll(set->words[word]);
    }
}

gb_cell cell_set_member(const cell_set *set, size_t rank) {
    size_t word = 0;
    for (size_t end = set->word_count; end - word > 1;) {
        size_t middle = word + (end - word) / 2;
        if (set->before[middle] <= rank)
            word = middle;
        else
            end = middle;
    }
    uint64_t bits = set->words[word];
    for (size_t skipped = set->before[word]; skipped < rank; skipped++) bits &= bits - 1;
    return gb_cell_at(set->world, word * 64 + (size_t)__builtin_ctzll(bits));
}
