/* What the parts of the shrinker share. */
#pragma once

#include "check/shrink.h"
#include "workload/generate/raw_problem.h"

/* A map of this many cells can be traced by hand, so no search looks for a smaller one. */
enum { SMALL_ENOUGH = 16 };
enum { REMEMBERED_ATTEMPTS = 4096 };

typedef struct {
    const shrink_plan *plan;
    problem *failing;
    raw_problem best; /* `failing`, in the form that can be changed */
    uint32_t allowed_features;
    uint64_t started_ns;
    size_t successes;
    bool out_of_time;
    uint64_t passed[REMEMBERED_ATTEMPTS]; /* fingerprints of attempts that did not fail, by their remainder */
} shrinker;

typedef enum { AXIS_ROWS, AXIS_COLS } axis;

static inline int32_t lines_along(const raw_problem *raw, axis along) {
    return along == AXIS_ROWS ? raw->rows : raw->cols;
}

/* A copy without these rows or columns. Endpoints and teleporters on them move to the nearest cell
 * that is left, which is opened for them; edits of them are dropped. */
raw_problem copy_without_lines(const raw_problem *original, axis along, int32_t first, int32_t count);

/* Takes ownership of the attempt, and makes it the best if it still fails. */
bool shrinker_try(shrinker *work, raw_problem attempt);

/* Removes steps, lines, rules, walls and costs, until no single removal keeps the failure. */
void shrink_greedily(shrinker *work);

/* Looks for a small failure with fewer rules or plainer costs. The case may need a rule that the
 * mistake does not, and the likely cause would then blame that rule. */
bool shrink_to_plainer_rules(shrinker *work);

/* Looks for a failure with fewer cells among other grids, for when no single deletion keeps it. */
bool shrink_by_search(shrinker *work);
