#include "solvers/buckets/queue.h"

/* A stack is named by its top: the index after its newest entry. Only its top chunk can be part full. */
static uint32_t chunk_of(uint32_t top) { return (top - 1) / GB_CHUNK; }

static uint32_t chunk_start(uint32_t top) { return chunk_of(top) * GB_CHUNK; }

static size_t lowest_bucket(const gb_bucket_queue *queue) {
    size_t word = (size_t)__builtin_ctzll(queue->occupied_words);
    return word * 64 + (size_t)__builtin_ctzll(queue->occupied[word]);
}

/* Empties a bucket, and returns the stack that it held. */
static uint32_t detach(gb_bucket_queue *queue, size_t bucket) {
    uint32_t top = queue->top[bucket];
    queue->top[bucket] = 0;
    queue->occupied[bucket / 64] &= ~(UINT64_C(1) << bucket % 64);
    queue->occupied_words &= ~((uint64_t)(queue->occupied[bucket / 64] == 0) << bucket / 64);
    return top;
}

/* Gives a stack's top chunk back to the pool, and returns the rest of the stack. */
static uint32_t recycle(gb_bucket_queue *queue, uint32_t top) {
    uint32_t rest = queue->below[chunk_of(top)];
    queue->below[chunk_of(top)] = queue->spare;
    queue->spare = top;
    return rest;
}

static bool grow_pool(gb_bucket_queue *queue) {
    uint32_t capacity = queue->chunk_capacity + queue->chunk_capacity / 4 + 8;
    if (capacity > UINT32_MAX / GB_CHUNK) return false;
    gb_bucket_entry *pool = gb_resize(queue->allocator, queue->pool, capacity, GB_CHUNK * sizeof *pool);
    if (!pool) return false;
    queue->pool = pool;
    uint32_t *below = gb_resize(queue->allocator, queue->below, capacity, sizeof *below);
    if (!below) return false;
    queue->below = below;
    queue->chunk_capacity = capacity;
    return true;
}

bool gb_bucket_queue_add_chunk(gb_bucket_queue *queue, size_t bucket) {
    uint32_t chunk;
    if (queue->spare) {
        chunk = chunk_of(queue->spare);
        queue->spare = queue->below[chunk];
    } else {
        if (queue->chunks_used >= queue->chunk_capacity && !grow_pool(queue)) return false;
        chunk = queue->chunks_used++;
    }
    queue->below[chunk] = queue->top[bucket];
    queue->top[bucket] = chunk * GB_CHUNK;
    queue->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    queue->occupied_words |= UINT64_C(1) << bucket / 64;
    return true;
}

void gb_bucket_queue_reset(gb_bucket_queue *queue, double width) {
    while (queue->occupied_words) detach(queue, lowest_bucket(queue));
    queue->chunks_used = 1;
    queue->spare = 0;
    queue->moved = 0;

    /* The doubles just above 2^52 * width are at most that width apart. */
    double bias = width * 0x1p52;
    queue->bias = bias < 0x1p1000 ? bias : 0;
    queue->key = gb_bucket_key(queue, 0);
}

void gb_bucket_queue_release(gb_bucket_queue *queue) {
    gb_release(queue->allocator, queue->pool);
    gb_release(queue->allocator, queue->below);
}

static double lowest_priority(const gb_bucket_queue *queue, uint32_t top) {
    double lowest = INFINITY;
    for (; top; top = queue->below[chunk_of(top)])
        for (uint32_t at = chunk_start(top); at < top; at++)
            lowest = queue->pool[at].priority < lowest ? queue->pool[at].priority : lowest;
    return lowest;
}

static bool redistribute(gb_bucket_queue *queue, uint32_t top) {
    for (; top; top = recycle(queue, top)) {
        queue->moved += top - chunk_start(top);
        for (uint32_t at = chunk_start(top); at < top; at++)
            if (!gb_bucket_queue_push(queue, queue->pool[at])) return false;
    }
    return true;
}

bool gb_bucket_queue_take(gb_bucket_queue *queue, const gb_bucket_entry **entries, size_t *count) {
    *count = 0;
    if (!queue->occupied_words) return true;
    size_t bucket = lowest_bucket(queue);
    if (bucket >= GB_DIGITS) {
        /* This bucket holds many keys. Make its lowest the current key: each entry then moves to a bucket
         * of a lower byte. */
        uint32_t mixed = detach(queue, bucket);
        queue->key = gb_bucket_key(queue, lowest_priority(queue, mixed));
        if (!redistribute(queue, mixed)) return false;
        bucket = queue->key % GB_DIGITS;
    }
    queue->key = queue->key / GB_DIGITS * GB_DIGITS + bucket;

    uint32_t top = queue->top[bucket];
    *entries = &queue->pool[chunk_start(top)];
    *count = top - chunk_start(top);
    queue->top[bucket] = recycle(queue, top);
    if (!queue->top[bucket]) detach(queue, bucket);
    return true;
}

bool gb_bucket_queue_make_exact(gb_bucket_queue *queue) {
    uint32_t stacks[GB_BUCKETS];
    size_t count = 0;
    while (queue->occupied_words) stacks[count++] = detach(queue, lowest_bucket(queue));
    queue->bias = 0;
    queue->key = 0;
    for (size_t i = 0; i < count; i++)
        if (!redistribute(queue, stacks[i])) return false;
    return true;
}
