/* A binary min-heap of states. There is no decrease-key: a state that gets a cheaper route is
 * pushed again, and the search skips the stale entry when it comes out. */
#pragma once

#include <gridbench/solver.h>
#include <string.h>

#include "base/compiler.h"

/* The priority, then the tie-break, then the state, packed into one number so that a comparison needs
 * no branch. Floats from 0 up sort as their bits do. */
typedef unsigned __int128 heap_key;

#define NO_TIE_BREAK 0.0

typedef struct {
    uint32_t state;
    double priority;
} heap_item;

typedef struct {
    heap_key *keys; /* the root is keys[1], so the children of i are 2i and 2i + 1 */
    size_t count, capacity;
    /* Whether keys[0] holds a key that is smaller than the root. A* often pops the entry that it has
     * only just pushed, and that one then never has to pass through the tree. */
    bool has_front;
    uint64_t steps; /* levels that keys have moved, for an observer */
} binary_heap;

GB_INLINE heap_key heap_pack(uint32_t state, double priority, float tie_break) {
    uint64_t priority_bits;
    uint32_t tie_break_bits;
    memcpy(&priority_bits, &priority, sizeof priority_bits);
    memcpy(&tie_break_bits, &tie_break, sizeof tie_break_bits);
    return (heap_key)priority_bits << 64 | ((uint64_t)tie_break_bits << 32 | state);
}

GB_INLINE heap_item heap_unpack(heap_key key) {
    uint64_t priority_bits = (uint64_t)(key >> 64);
    double priority;
    memcpy(&priority, &priority_bits, sizeof priority);
    return (heap_item){(uint32_t)key, priority};
}

GB_INLINE bool heap_is_empty(const binary_heap *heap) {
    return GB_UNLIKELY(heap->count == 0) && !heap->has_front;
}

/* Makes room for `more` pushes. False if there is no memory. */
GB_INLINE bool heap_reserve(binary_heap *heap, size_t more, const gb_allocator *allocator) {
    size_t needed = heap->count + more + 1;
    if (GB_LIKELY(needed <= heap->capacity)) return true;
    heap_key *larger = gb_resize(allocator, heap->keys, 2 * needed, sizeof *larger);
    if (!larger) return false;
    heap->keys = larger;
    heap->capacity = 2 * needed;
    return true;
}

/* Stores `key` at `hole` or above it, moving larger parents down. */
GB_INLINE void heap_sift_up(binary_heap *heap, size_t hole, heap_key key) {
    heap_key *keys = heap->keys;
    while (hole > 1 && key < keys[hole / 2]) {
        keys[hole] = keys[hole / 2];
        hole /= 2;
        heap->steps++;
    }
    keys[hole] = key;
}

/* Call heap_reserve first. Among equal priorities, the smaller tie-break comes out first. */
GB_INLINE void heap_push(binary_heap *heap, uint32_t state, double priority, double tie_break) {
    heap_key *keys = heap->keys;
    heap_key key = heap_pack(state, priority, (float)tie_break);
    if (heap->has_front) {
        if (key < keys[0]) { /* the old front goes into the tree in its place */
            heap_key old_front = keys[0];
            keys[0] = key;
            key = old_front;
        }
    } else if (heap->count == 0 || key < keys[1]) {
        keys[0] = key;
        heap->has_front = true;
        return;
    }
    heap->count++;
    heap_sift_up(heap, heap->count, key);
}

/* The hole at the root sinks to the bottom, and the last key rises from there. It seldom rises far, so
 * this takes half the comparisons of sinking that key from the top (Floyd, 1964). */
GB_INLINE heap_item heap_pop(binary_heap *heap) {
    heap_key *keys = heap->keys;
    if (heap->has_front) {
        heap->has_front = false;
        return heap_unpack(keys[0]);
    }
    heap_key min = keys[1], last = keys[heap->count];
    size_t hole = 1;
    for (size_t child = 2; child < heap->count; child = 2 * hole) {
        child += keys[child + 1] < keys[child];
        keys[hole] = keys[child];
        hole = child;
        heap->steps++;
    }
    heap_sift_up(heap, hole, last);
    heap->count--;
    return heap_unpack(min);
}
