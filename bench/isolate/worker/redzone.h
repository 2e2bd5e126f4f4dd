/* An allocator that stands between a solver and a meter, and puts a pattern on both sides of every
 * block. An overrun is then blamed on the query that did it, not on a later one that trips over it. */
#pragma once

#include <gridbench/meter.h>

#include <pthread.h>

#include "support/fail.h"

enum { REDZONE_WATCHED = 16 };

typedef struct {
    gb_allocator allocator; /* hand this out; the fence must then stay where it is */
    const gb_allocator *inner;
    pthread_mutex_t lock;
    size_t held, peak; /* without the patterns */
    struct {
        const unsigned char *block;
        size_t size;
    } watched[REDZONE_WATCHED]; /* these are looked at after each query; the rest, when released */
    size_t watched_count;
    gb_error damage; /* the first that was found */
} redzone_allocator;

void redzone_init(redzone_allocator *zones, const gb_allocator *inner);
/* False with what was done. */
bool redzone_is_intact(redzone_allocator *zones, gb_error *error);
