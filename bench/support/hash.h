/* The 64-bit hash behind fingerprints. Stored runs are matched by it, so nothing here may change. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "support/random.h"
#include "support/text.h"

static inline void hash_add(uint64_t *hash, uint64_t value) {
    rng mixer = {*hash ^ value};
    *hash = rng_next(&mixer);
}

static inline void hash_add_text(uint64_t *hash, const char *text) {
    for (; *text; text++) hash_add(hash, (uint8_t)*text);
    hash_add(hash, 0);
}

static inline label hash_label(uint64_t hash) {
    label hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64, hash);
    return hex;
}
