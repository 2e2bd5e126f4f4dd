/* A priority queue for octile costs that never fall: a ring of buckets, each a sixteenth of a step
 * wide (Dial, 1969), with two levels of bits to find the next one that holds anything.
 *
 * The order is only nearly right. A bucket gives its newest item first, and an item beyond the ring goes
 * in its last bucket. So a search must let a node be improved after its expansion, and stop by the
 * invariant: no item's priority is below gb_ring_floor(). */
#pragma once

#include "solvers/octile/octile.h"

/* A bucket spans 2^GB_RING_WIDTH_BITS units of cost. */
enum { GB_RING_WIDTH_BITS = 11, GB_RING_BUCKETS = 64 * 64 };

typedef struct gb_ring_link {
    uint32_t item, next;
} gb_ring_link;

/* Starts zeroed. */
typedef struct gb_ring {
    uint64_t current;    /* the lowest priority, in buckets */
    gb_ring_link *links; /* link 0 is never used, so that 0 can end a list */
    uint32_t used, capacity;
    uint32_t spare;          /* the list of links that were given back */
    uint64_t occupied_words; /* a bit for each word of `occupied` that is not zero */
    uint64_t occupied[GB_RING_BUCKETS / 64];
    uint32_t newest[GB_RING_BUCKETS];
} gb_ring;

/* Empties the ring, in a time that depends only on what it holds. Returns how many buckets that took. */
uint64_t gb_ring_restart(gb_ring *ring, uint64_t lowest_priority);
bool gb_ring_grow(gb_ring *ring, uint32_t more, const gb_allocator *allocator);

/* Call before pushing this many items. False if there is no memory. */
GB_INLINE bool gb_ring_reserve(gb_ring *ring, uint32_t more, const gb_allocator *allocator) {
    return GB_LIKELY(ring->used + more < ring->capacity) || gb_ring_grow(ring, more, allocator);
}

GB_INLINE bool gb_ring_is_empty(const gb_ring *ring) { return ring->occupied_words == 0; }
GB_INLINE uint64_t gb_ring_floor(const gb_ring *ring) { return ring->current << GB_RING_WIDTH_BITS; }

GB_INLINE void gb_ring_push(gb_ring *ring, uint32_t item, uint64_t priority) {
    /* The word of `occupied` behind the current bucket is left free, so that no word holds buckets from
     * two turns of the ring. */
    uint64_t key = priority >> GB_RING_WIDTH_BITS, last = ring->current + GB_RING_BUCKETS - 64;
    size_t bucket = (key < last ? key : last) % GB_RING_BUCKETS;
    uint32_t spare = ring->spare;
    ring->used += spare == 0;
    uint32_t link = spare ? spare : ring->used;
    ring->spare = ring->links[spare].next;
    ring->links[link] = (gb_ring_link){item, ring->newest[bucket]};
    ring->newest[bucket] = link;
    ring->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    ring->occupied_words |= UINT64_C(1) << bucket / 64;
}

/* The lowest priority, in buckets. The ring must not be empty. */
GB_INLINE uint64_t gb_ring_lowest(const gb_ring *ring) {
    unsigned turn = ring->current / 64 % 64;
    uint64_t words_ahead = ring->occupied_words >> turn | ring->occupied_words << (-turn & 63);
    uint64_t word = ring->current / 64 + (unsigned)__builtin_ctzll(words_ahead);
    return word * 64 + (unsigned)__builtin_ctzll(ring->occupied[word % 64]);
}

/* Takes the lowest items, up to `max_count` of them, and none from much more than `window` buckets above the
 * first. The floor rises to the first. The ring must not be empty. */
GB_INLINE size_t gb_ring_take(gb_ring *ring, uint32_t *items, size_t max_count, uint64_t window) {
    uint64_t key = ring->current = gb_ring_lowest(ring), last = key + window;
    size_t count = 0;
    do {
        size_t word = key / 64 % 64;
        uint64_t buckets = ring->occupied[word];
        uint32_t spare = ring->spare;
        do {
            uint32_t *newest = &ring->newest[word * 64 + (unsigned)__builtin_ctzll(buckets)], link = *newest;
            gb_ring_link taken = ring->links[link];
            ring->links[link].next = spare;
            spare = link;
            *newest = taken.next;
            buckets &= buckets - (taken.next == 0);
            items[count++] = taken.item;
        } while (buckets && count < max_count);
        ring->spare = spare;
        ring->occupied[word] = buckets;
        ring->occupied_words ^= (uint64_t)(buckets == 0) << word;
        if (count >= max_count || gb_ring_is_empty(ring)) break;
        key = gb_ring_lowest(ring);
    } while (key <= last);
    return count;
}

GB_INLINE uint32_t gb_ring_pop(gb_ring *ring) {
    uint32_t item;
    gb_ring_take(ring, &item, 1, 0);
    return item;
}
