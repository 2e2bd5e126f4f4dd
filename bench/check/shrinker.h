/* What the parts of the shrinker share. */
#pragma once

#include "check/shrink.h"
#include "check/sketch.h"

/* Cells, to trace by hand. */
enum { SMALL_ENOUGH = 16 };

typedef struct {
    const shrink_plan *plan;
    problem *failing;
    sketch best; /* the same problem */
    uint32_t allowed_features;
    uint64_t started_ns;
    size_t successes;
    bool out_of_time;
} shrinker;

/* Takes the attempt, and makes it the best if it still fails. */
bool shrinker_try(shrinker *work, sketch attempt);

/* Takes away whatever can go by itself, until nothing can. */
void shrink_greedily(shrinker *work);

/* A rule or a cost may be needed by this case, and not by the mistake. Looks for a small failure that
 * does without it, so that it does not take the blame. */
bool shrink_to_plainer_rules(shrinker *work);

/* Looks for a failure with fewer cells among other grids, for when no single deletion keeps it. */
bool shrink_by_search(shrinker *work);
