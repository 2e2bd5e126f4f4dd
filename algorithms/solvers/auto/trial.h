/* Trial queries, by which auto and auto-indexed find the faster of two solvers. Their work is counted, not
 * timed, so the choice is the same on every machine. */
#pragma once

#include "solvers/inner.h"

enum { GB_TRIALS = 24 };

typedef struct gb_trial {
    const gb_allocator *allocator;
    gb_query queries[GB_TRIALS];
    size_t count;
} gb_trial;

/* Pairs of open cells, spread over the map, and at most `reach` rows and columns apart. */
gb_trial gb_trial_draw(const gb_context *context, int32_t reach);

/* What a solver takes for each thing that it counts, in rough nanoseconds. */
typedef struct gb_work_prices {
    double query, step; /* once, and for each cell of the path */
    double expanded, reached, scanned;
} gb_work_prices;

gb_work_prices gb_prices_of(const gb_inner *inner);

/* Sets `work` to the mean for a query that has a route. It stops early once that must be above `enough`. */
gb_status gb_trial_run(const gb_trial *trial, const gb_inner *inner, gb_work_prices prices, double enough,
                       double *work);
