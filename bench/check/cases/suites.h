/* The families of seeded cases. */
#pragma once

#include "check/cases/parts.h"
#include "check/options.h"
#include "check/trial.h"

/* What a case is made from. */
typedef struct {
    int32_t rows, cols;
    layout *walls;
    uint32_t wanted, unwanted; /* features */
    size_t queries;            /* in addition to the one that the layout gives */
    bool edits;
    size_t wraps_at; /* unless 0, the walls and the queries are those of add_wrapping_queries */
} case_shape;

typedef struct {
    const char *name;
    case_shape (*shape)(rng *random);
    trial_mode mode;
    size_t cases;         /* in a group */
    size_t program_cases; /* the same, when each query costs a process */
} suite;

/* A round of a check has one group of each suite. */
extern const suite suites[];
extern const size_t suite_count;

/* A hard layout, at a size where narrow integers, fixed arrays or stacks overflow. Each is tried
 * once, smallest first. */
typedef struct {
    check_depth depth; /* the lowest depth at which it is tried */
    case_shape shape;
} worst_shape;

extern const worst_shape worst_shapes[];
extern const size_t worst_shape_count;
