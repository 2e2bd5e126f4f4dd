/* Finding the points at which a series moved to a new level.
 *
 * An exact figure has shifted wherever it differs from the point before. A time has shifted where
 * the runs on one side of a point stand clear of those on the other; the best such point is taken,
 * and each side is then searched in the same way (binary segmentation). */
#include "regress/history.h"

/* One slow run, or two, is a busy machine. */
enum { FEWEST_RUNS_A_SIDE = 3, MAX_RUNS_A_SIDE = 8 };
#define SMALLEST_TIME_SHIFT 0.1
#define NOISE_MULTIPLE 3

typedef struct {
    history_series *series;
    const double *logs; /* of the values, so that a ratio is a difference */
    double least_step;
} time_search;

static size_t side_length(size_t available) {
    return available < MAX_RUNS_A_SIDE ? available : MAX_RUNS_A_SIDE;
}

/* How badly one level fits these runs. */
static double misfit(const double *logs, size_t count) {
    double level = median_of(logs, count), total = 0;
    for (size_t i = 0; i < count; i++) total += fabs(logs[i] - level);
    return total;
}

/* How much better two levels fit the runs around this point than one does, or 0 if it is no shift. */
static double gain_at(const time_search *search, size_t first, size_t point, size_t end,
                      history_shift *shift) {
    size_t left_count = side_length(point - first), right_count = side_length(end - point);
    const double *left = search->logs + point - left_count, *right = search->logs + point;
    double before = median_of(left, left_count), after = median_of(right, right_count);
    if (fabs(after - before) < search->least_step) return 0;
    double middle = (before + after) / 2;
    for (size_t i = 0; i < FEWEST_RUNS_A_SIDE; i++) {
        if ((right[i] > middle) != (after > middle) ||
            (left[left_count - 1 - i] > middle) != (before > middle))
            return 0;
    }
    *shift = (history_shift){point, exp(before), exp(after)};
    return misfit(left, left_count + right_count) - misfit(left, left_count) - misfit(right, right_count);
}

static void split(const time_search *search, size_t first, size_t end) {
    history_shift best = {0};
    double best_gain = 0;
    for (size_t point = first + FEWEST_RUNS_A_SIDE; point + FEWEST_RUNS_A_SIDE <= end; point++) {
        history_shift shift = {0};
        double gain = gain_at(search, first, point, end, &shift);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = shift;
    }
    if (best_gain == 0) return;
    split(search, first, best.point);
    LIST_PUSH(&search->series->shifts, best);
    split(search, best.point, end);
}

static void find_time_shifts(history_series *series, size_t first, size_t end) {
    double *logs = must_allocate(end, sizeof *logs), *steps = must_allocate(end, sizeof *steps);
    for (size_t i = first; i < end; i++) {
        logs[i] = log(fmax(series->points.items[i].value, 1e-3));
        if (i > first) steps[i] = fabs(logs[i] - logs[i - 1]);
    }
    /* The median step from run to run is near the noise's standard deviation, shifts or no shifts.
     * A few steps give a poor idea of it, so a short history needs a wider margin. */
    size_t step_count = end - first - 1;
    double noise = median_of(steps + first + 1, step_count) * (1 + 8.0 / (double)step_count);
    split(&(time_search){series, logs, fmax(log1p(SMALLEST_TIME_SHIFT), NOISE_MULTIPLE * noise)}, first, end);
    free(logs);
    free(steps);
}

static void find_exact_shifts(history_series *series, size_t first, size_t end) {
    double tolerance = series->kind == METRIC_INSTRUCTIONS ? INSTRUCTION_TOLERANCE : 0;
    double level = series->points.items[first].value;
    for (size_t point = first + 1; point < end; point++) {
        double value = series->points.items[point].value;
        if (fabs(value - level) <= tolerance * level) continue;
        LIST_PUSH(&series->shifts, (history_shift){point, level, value});
        level = value;
    }
}

void series_find_shifts(history_series *series) {
    for (size_t first = 0, end; first < series->points.count; first = end) {
        for (end = first + 1; end < series->points.count && series->points.items[end].follows_on;) end++;
        if (end - first > 1)
            (series->kind == METRIC_TIME ? find_time_shifts : find_exact_shifts)(series, first, end);
    }
}
