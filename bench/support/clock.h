#pragma once

#include <stdint.h>
#include <time.h>

/* Nanoseconds on a clock that never goes back. */
static inline uint64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline double seconds_since(uint64_t started_ns) { return (double)(clock_ns() - started_ns) / 1e9; }
