/* The 64-bit hashes in a run file. Stored runs are matched by them, so nothing here may change. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "support/random.h"
#include "support/text.h"

static inline void digest_add(uint64_t *digest, uint64_t value) {
    rng mixer = {*digest ^ value};
    *digest = rng_next(&mixer);
}

static inline void digest_add_text(uint64_t *digest, const char *text) {
    for (; *text; text++) digest_add(digest, (uint8_t)*text);
    digest_add(digest, 0);
}

static inline label digest_label(uint64_t digest) {
    label hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64, digest);
    return hex;
}
