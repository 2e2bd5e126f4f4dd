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

/* A brief check has one group of each of these, and the near ties. */
extern const suite brief_suites[];
extern const size_t brief_suite_count;

/* Long routes with many near misses, which make the most of each query when it costs a process. */
extern const suite tangled_grids;

typedef struct {
    check_depth depth; /* the lowest depth at which it is tried */
    case_shape shape;
} fixed_shape;

/* Shapes that are tried once each, smallest first. */
typedef struct {
    const char *name;
    const fixed_shape *shapes;
    size_t count;
} shape_series;

/* Hard layouts, at sizes where narrow integers, fixed arrays or stacks overflow. */
extern const shape_series worst_shapes;
/* Routes that a diagonal of nearly the right cost puts in the wrong order. */
extern const shape_series near_ties;
/* Very many routes of equal length, on maps so small that running out of time is never excused. */
extern const shape_series open_rooms;
