/* An allocator that wraps another, and puts a known pattern, a red zone, on both sides of every block. An
 * overrun is then blamed on the query that did it, not on a later one that crashes because of it. */
#pragma once

#include <gridbench/meter.h>

#include <pthread.h>

#include "support/fail.h"

enum { REDZONE_WATCHED = 16 };

typedef struct {
    gb_allocator allocator; /* give this to the solver; the struct must not move afterwards */
    const gb_allocator *inner;
    pthread_mutex_t lock;
    size_t held, peak; /* in bytes, without the red zones */
    struct {
        const unsigned char *block;
        size_t size;
    } watched[REDZONE_WATCHED]; /* these are looked at after each query; the rest, when released */
    size_t watched_count;
    gb_error damage; /* the first that was found */
} redzone_allocator;

void redzone_init(redzone_allocator *zones, const gb_allocator *inner);
/* False, with a description, if any red zone was overwritten. */
bool redzone_is_intact(redzone_allocator *zones, gb_error *error);
