/* The seed of a lab's hidden cases. */
#pragma once

#include "command.h"

typedef struct {
    bool given;
    uint64_t value;
} lab_seed;

/* --seed and --seed-file. */
extern const option lab_seed_options[];
