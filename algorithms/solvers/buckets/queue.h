/* A priority queue for a search whose priorities do not fall: a radix heap (Ahuja, Mehlhorn, Orlin
 * and Tarjan, 1990) with a byte for a digit.
 *
 * An entry's key is the bit pattern of `priority + bias`. Doubles from 0 up sort as their bits do, so any
 * priority has a key. Adding a large bias rounds the priority to a multiple of the bucket width, so close
 * priorities share a key and come out together, newest first. A width of 0 keeps the exact order.
 *
 * Invariant: an entry is in bucket 256 * b + d, where b is the highest byte in which its key differs
 * from the current key, and d is its value in that byte. So the lowest bucket has the lowest keys. */
#pragma once

#include <gridbench/solver.h>
#include <string.h>

#include "solvers/cpu.h"

enum {
    GB_DIGITS = 256,
    GB_BUCKETS = 8 * GB_DIGITS,
    GB_CHUNK = 32, /* a bucket is a stack of chunks of this many entries, from one pool */
};

typedef struct gb_bucket_entry {
    double priority;
    uint32_t index;
    uint16_t row, col;
} gb_bucket_entry;

/* Starts zeroed but for `allocator`, and is then reset. */
typedef struct gb_bucket_queue {
    const gb_allocator *allocator;
    double bias;
    uint64_t key;   /* of the entries last taken */
    uint64_t moved; /* entries redistributed since the reset */

    gb_bucket_entry *pool; /* chunk 0 is never used, so that 0 can mean "none" */
    uint32_t *below;       /* for each chunk, the top of the stack under it */
    uint32_t chunks_used, chunk_capacity;
    uint32_t spare; /* the top of the stack of chunks that were given back */

    uint64_t occupied_words; /* a bit for each word of `occupied` that is not zero */
    uint64_t occupied[GB_BUCKETS / 64];
    uint32_t top[GB_BUCKETS]; /* the index in the pool after each bucket's newest entry */
} gb_bucket_queue;

/* Empties the queue, in a time that depends only on what it holds. */
void gb_bucket_queue_reset(gb_bucket_queue *queue, double width);
void gb_bucket_queue_release(gb_bucket_queue *queue);

/* Takes up to GB_CHUNK entries of the lowest key, which stay valid until the next push. `count` is 0
 * when the queue is empty. Like all that follow, returns false if it ran out of memory. */
bool gb_bucket_queue_take(gb_bucket_queue *queue, const gb_bucket_entry **entries, size_t *count);

/* Goes on with a bucket width of 0. */
bool gb_bucket_queue_make_exact(gb_bucket_queue *queue);

/* For gb_bucket_queue_push. */
bool gb_bucket_queue_add_chunk(gb_bucket_queue *queue, size_t bucket);

GB_INLINE uint64_t gb_bucket_key(const gb_bucket_queue *queue, double priority) {
    double rounded = priority + queue->bias;
    uint64_t key;
    memcpy(&key, &rounded, sizeof key);
    return key;
}

GB_INLINE bool gb_bucket_queue_push(gb_bucket_queue *queue, gb_bucket_entry entry) {
    uint64_t key = gb_bucket_key(queue, entry.priority);
    if (key < queue->key) key = queue->key; /* only ever by a rounding error */
    size_t bucket = key % GB_DIGITS;
    if (GB_UNLIKELY((key ^ queue->key) >= GB_DIGITS)) {
        size_t byte = (size_t)(63 - __builtin_clzll(key ^ queue->key)) / 8;
        bucket = byte * GB_DIGITS + (key >> 8 * byte) % GB_DIGITS;
    }
    if (GB_UNLIKELY(queue->top[bucket] % GB_CHUNK == 0) && !gb_bucket_queue_add_chunk(queue, bucket))
        return false;
    queue->pool[queue->top[bucket]++] = entry;
    return true;
}
