#include "measure/statistics.h"

#include <math.h>

static int compare_values(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double *sorted_copy(const double *values, size_t count) {
    double *sorted = must_copy(values, count, sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_values);
    return sorted;
}

double quantile_of(const double *values, size_t count, double share) {
    if (count == 0) return NAN;
    double *sorted = sorted_copy(values, count);
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    double quantile = sorted[below];
    if (below + 1 < count) quantile += (place - (double)below) * (sorted[below + 1] - sorted[below]);
    free(sorted);
    return quantile;
}

double median_of(const double *values, size_t count) { return quantile_of(values, count, 0.5); }

double geometric_mean_of(const double *values, size_t count) {
    if (count == 0) return NAN;
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += log(values[i]);
    return exp(sum / (double)count);
}

/* Each value falls below the true median as a fair coin falls heads. */
static double chance_of_heads(size_t heads, size_t tosses) {
    double n = (double)tosses, k = (double)heads;
    return exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2);
}

median_estimate estimate_median(const double *values, size_t count, double confidence) {
    if (count == 0) return (median_estimate){NAN, NAN, NAN};
    size_t trimmed = 0;
    double tail = chance_of_heads(0, count);
    while (2 * (trimmed + 1) < count) {
        tail += chance_of_heads(trimmed + 1, count);
        if (2 * tail > 1 - confidence) break;
        trimmed++;
    }
    double *sorted = sorted_copy(values, count);
    median_estimate estimate = {median_of(sorted, count), sorted[trimmed], sorted[count - 1 - trimmed]};
    free(sorted);
    return estimate;
}
