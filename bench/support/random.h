/* SplitMix64 (Steele, Lea and Flood, 2014). A seed must mean the same grid in every release, so
 * nothing here may change. C does not fix the order in which arguments are evaluated, so draw only
 * one number in a statement. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *source) {
    uint64_t bits = source->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* One seed gives many unrelated streams, so that each use can have its own. */
static inline rng rng_create(uint64_t seed, uint64_t stream) {
    rng mixer = {seed};
    mixer.state = rng_next(&mixer) ^ stream;
    return (rng){rng_next(&mixer)};
}

/* From 0 to limit - 1. */
static inline uint64_t rng_below(rng *source, uint64_t limit) {
    return (uint64_t)((unsigned __int128)rng_next(source) * limit >> 64);
}

/* Both ends included. */
static inline int32_t rng_between(rng *source, int32_t min, int32_t max) {
    return (int32_t)(min + (int64_t)rng_below(source, (uint64_t)((int64_t)max - min + 1)));
}

/* In [0, 1). */
static inline double rng_unit(rng *source) { return (double)(rng_next(source) >> 11) * 0x1p-53; }

static inline bool rng_chance(rng *source, double probability) { return rng_unit(source) < probability; }
