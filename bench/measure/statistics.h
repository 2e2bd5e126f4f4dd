/* Summaries that assume nothing of a distribution: timings have long tails. */
#pragma once

#include "support/memory.h"

typedef LIST(double) sample_list;

/* Each is NAN for no values. The values are left in their order. */
double median_of(const double *values, size_t count);
/* `share` runs from 0 to 1. Between two values it interpolates, as NumPy does by default. */
double quantile_of(const double *values, size_t count, double share);
double geometric_mean_of(const double *values, size_t count);

typedef struct {
    double median, low, high;
} median_estimate;

/* The narrowest pair of order statistics that holds the true median with this confidence, such as
 * 0.95. With too few values for that, it is their range. */
median_estimate estimate_median(const double *values, size_t count, double confidence);
