#include "solvers/octile/ring.h"

uint64_t gb_ring_restart(gb_ring *ring, uint64_t lowest_priority) {
    uint64_t cleared = 0;
    for (uint64_t words = ring->occupied_words; words; words &= words - 1) {
        size_t word = (size_t)__builtin_ctzll(words);
        for (uint64_t buckets = ring->occupied[word]; buckets; buckets &= buckets - 1, cleared++)
            ring->newest[word * 64 + (size_t)__builtin_ctzll(buckets)] = 0;
        ring->occupied[word] = 0;
    }
    ring->occupied_words = 0;
    ring->used = ring->spare = 0;
    ring->current = lowest_priority >> GB_RING_WIDTH_BITS;
    return cleared;
}

bool gb_ring_grow(gb_ring *ring, uint32_t more, const gb_allocator *allocator) {
    uint64_t capacity = ((uint64_t)ring->used + more + 1) * 3 / 2;
    if (capacity > INT32_MAX) return false;
    gb_ring_link *links = gb_resize(allocator, ring->links, capacity, sizeof *links);
    if (!links) return false;
    links[0] = (gb_ring_link){0, 0};
    ring->links = links;
    ring->capacity = (uint32_t)capacity;
    return true;
}
