/* Trial queries, by which auto and auto-indexed find the faster of two solvers. Their work is counted, not
 * timed, so the choice is the same on every machine. */
#pragma once

#include "solvers/inner.h"

enum { GB_TRIALS = 24 };

typedef struct gb_trial {
    const gb_allocator *allocator;
    gb_query queries[GB_TRIALS];
    size_t count;
    bool is_near; /* then a query counts only if its route is short too */
} gb_trial;

typedef enum gb_trial_kind { GB_ANY_PAIRS, GB_NEAR_PAIRS } gb_trial_kind;

/* Pairs of open cells, spread over the map. */
gb_trial gb_trial_draw(const gb_context *context, gb_trial_kind kind);

/* What a solver takes for each thing that it counts, in rough nanoseconds. */
typedef struct gb_work_prices {
    double query, step; /* once, and for each cell of the path */
    double expanded, reached, scanned;
} gb_work_prices;

gb_work_prices gb_prices_of(const gb_inner *inner);

/* Sets `work` to the mean for a query that has a route. It stops early once that must be above `enough`. */
gb_status gb_trial_run(const gb_trial *trial, const gb_inner *inner, gb_work_prices prices, double enough,
                       double *work);
