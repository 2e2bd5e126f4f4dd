/* Finds the points at which a series shifted to a new level.
 *
 * An exact metric has shifted wherever it differs from the point before. A time has shifted where
 * the window of runs before a point is well apart from the window after it. The best such point is
 * taken, and the parts before and after it are searched in the same way (binary segmentation). */
#include "regress/history.h"

/* The runs in a window. One or two slow runs may be no more than a busy machine. */
enum { MIN_WINDOW = 3, MAX_WINDOW = 8 };
#define MIN_TIME_SHIFT 0.1
#define NOISE_MULTIPLE 3

typedef struct {
    history_series *series;
    const double *logs; /* of the values, so that a ratio is a difference */
    double min_step;
} time_search;

static size_t window_length(size_t available) { return available < MAX_WINDOW ? available : MAX_WINDOW; }

/* How badly one level fits these runs: the sum of their distances from their median. */
static double fit_error(const double *logs, size_t count) {
    double level = median_of(logs, count), total = 0;
    for (size_t i = 0; i < count; i++) total += fabs(logs[i] - level);
    return total;
}

/* How much better two levels fit the runs around this point than one does, or 0 if it is no shift. */
static double gain_at(const time_search *search, size_t first, size_t point, size_t end,
                      history_shift *shift) {
    size_t left_count = window_length(point - first), right_count = window_length(end - point);
    const double *left = search->logs + point - left_count, *right = search->logs + point;
    double before = median_of(left, left_count), after = median_of(right, right_count);
    if (fabs(after - before) < search->min_step) return 0;
    double middle = (before + after) / 2;
    for (size_t i = 0; i < MIN_WINDOW; i++) {
        if ((right[i] > middle) != (after > middle) ||
            (left[left_count - 1 - i] > middle) != (before > middle))
            return 0;
    }
    *shift = (history_shift){point, exp(before), exp(after)};
    return fit_error(left, left_count + right_count) - fit_error(left, left_count) -
           fit_error(right, right_count);
}

static void split_at_shifts(const time_search *search, size_t first, size_t end) {
    history_shift best = {0};
    double best_gain = 0;
    for (size_t point = first + MIN_WINDOW; point + MIN_WINDOW <= end; point++) {
        history_shift shift = {0};
        double gain = gain_at(search, first, point, end, &shift);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = shift;
    }
    if (best_gain == 0) return;
    split_at_shifts(search, first, best.point);
    LIST_PUSH(&search->series->shifts, best);
    split_at_shifts(search, best.point, end);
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
    split_at_shifts(&(time_search){series, logs, fmax(log1p(MIN_TIME_SHIFT), NOISE_MULTIPLE * noise)}, first,
                    end);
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
    size_t first = 0;
    while (first < series->points.count) {
        size_t end = first + 1;
        while (end < series->points.count && series->points.items[end].follows_on) end++;
        if (series->kind != METRIC_TIME) {
            find_exact_shifts(series, first, end);
        } else if (end - first > 1) {
            find_time_shifts(series, first, end);
        }
        first = end;
    }
}
