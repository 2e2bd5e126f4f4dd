/* The families of seeded cases. */
#pragma once

#include "check/cases/layouts.h"
#include "check/cases/source.h"

/* What a case is made from. */
typedef struct {
    int32_t rows, cols;
    layout *walls;
    uint32_t wanted, unwanted; /* features */
    size_t queries;            /* beside the layout's own */
    bool edits;
    size_t wraps_at; /* unless 0, the walls and the queries are those of add_wrapping_queries */
} case_shape;

typedef struct {
    const char *name;
    case_shape (*shape)(rng *random);
    trial_mode mode;
    size_t cases;         /* in a batch */
    size_t program_cases; /* the same, when each query costs a process */
} suite;

/* A round of a check has one batch of each suite. */
size_t suite_count(void);
const suite *suite_at(size_t index);

/* The worst shapes at the sizes where narrow integers, fixed arrays and stacks give out. Each is
 * tried once, smallest first. */
typedef struct {
    check_depth depth; /* the least at which it is tried */
    case_shape shape;
} landmark;

size_t landmark_count(void);
const landmark *landmark_at(size_t index);
