/* A binary min-heap of states. There is no decrease-key: a state that gets a cheaper route is
 * pushed again, and the search skips the stale entry when it surfaces. */
#pragma once

#include <gridbench/solver.h>
#include <string.h>

#include "base/compiler.h"

/* The priority, then the estimate, then the state, as one number: so a tie goes to the state
 * nearer the goal, and a comparison needs no branch. Floats from 0 up sort as their bits do. */
typedef unsigned __int128 heap_entry;

typedef struct {
    heap_entry *entries; /* the root is entries[1], so the children of i are 2i and 2i + 1 */
    size_t count, capacity;
    /* entries[0] waits in front of the root. A* often wants the entry that it has only just
     * pushed, and that one then never has to pass through the tree. */
    bool has_front;
} binary_heap;

GB_INLINE bool heap_is_empty(const binary_heap *heap) { return heap->count == 0 && !heap->has_front; }

GB_INLINE void heap_clear(binary_heap *heap) {
    heap->count = 0;
    heap->has_front = false;
}

GB_INLINE heap_entry heap_entry_for(uint32_t state, double priority, double estimate) {
    float tie_break = (float)estimate;
    uint64_t priority_bits;
    uint32_t tie_break_bits;
    memcpy(&priority_bits, &priority, sizeof priority_bits);
    memcpy(&tie_break_bits, &tie_break, sizeof tie_break_bits);
    return (heap_entry)priority_bits << 64 | ((uint64_t)tie_break_bits << 32 | state);
}

GB_INLINE uint32_t heap_entry_state(heap_entry entry) { return (uint32_t)entry; }

GB_INLINE double heap_entry_priority(heap_entry entry) {
    uint64_t bits = (uint64_t)(entry >> 64);
    double priority;
    memcpy(&priority, &bits, sizeof priority);
    return priority;
}

GB_INLINE bool heap_make_room(binary_heap *heap, size_t more, const gb_allocator *allocator) {
    size_t needed = heap->count + more + 1;
    if (!GB_UNLIKELY(needed > heap->capacity)) return true;
    heap_entry *larger = gb_resize(allocator, heap->entries, 2 * needed, sizeof *larger);
    if (!larger) return false;
    heap->entries = larger;
    heap->capacity = 2 * needed;
    return true;
}

/* `steps` counts the levels moved, for an observer. */
GB_INLINE void heap_sift_up(heap_entry *entries, size_t hole, heap_entry entry, uint64_t *steps) {
    for (; hole > 1 && entry < entries[hole / 2]; hole /= 2, ++*steps) entries[hole] = entries[hole / 2];
    entries[hole] = entry;
}

/* There must be room. */
GB_INLINE void heap_push(binary_heap *heap, heap_entry entry, uint64_t *steps) {
    heap_entry *entries = heap->entries;
    if (heap_is_empty(heap) || entry < entries[!heap->has_front]) {
        heap_entry displaced = entries[0];
        bool had_front = heap->has_front;
        entries[0] = entry;
        heap->has_front = true;
        if (!had_front) return;
        entry = displaced;
    }
    heap_sift_up(entries, ++heap->count, entry, steps);
}

/* The hole sinks to the bottom, and the last entry rises from there: it seldom rises far, so this
 * takes half the comparisons of sinking that entry from the top (Floyd, 1964). */
GB_INLINE heap_entry heap_pop(binary_heap *heap, uint64_t *steps) {
    heap_entry *entries = heap->entries;
    if (heap->has_front) {
        heap->has_front = false;
        return entries[0];
    }
    heap_entry least = entries[1], last = entries[heap->count];
    size_t hole = 1;
    for (size_t child = 2; child < heap->count; child = 2 * hole, ++*steps) {
        child += entries[child + 1] < entries[child];
        entries[hole] = entries[child];
        hole = child;
    }
    heap_sift_up(entries, hole, last, steps);
    heap->count--;
    return least;
}
