/* Finds where a series shifted to a new level.
 *
 * An exact metric has shifted wherever it differs from the point before. A time has shifted where
 * the window of runs before a point is well apart from the window after it. The best such point is
 * taken, and the parts before and after it are searched in the same way (binary segmentation). Each
 * shift is then widened to every nearby point that explains the runs nearly as well. */
#include "regress/history.h"

/* The runs in a window. One or two slow runs may be no more than a busy machine. */
enum { MIN_WINDOW = MIN_RUNS_FOR_TIME_SHIFT / 2, MAX_WINDOW = 8 };
#define MIN_TIME_SHIFT 0.1
#define NOISE_MULTIPLE 4

/* A jump rests on one or two runs, so it must be larger than a shift. */
#define MIN_TIME_JUMP 0.25
#define JUMP_NOISE_MULTIPLE 4
enum { MIN_STEPS_FOR_NOISE = 5 };

/* The noise that a shift is placed under: a bell curve, and a share of runs that a busy machine slowed. */
#define MIN_NOISE 0.02
#define OUTLIER_SHARE 0.1
#define MEAN_SLOW_OUTLIER 0.25
#define MEAN_FAST_OUTLIER 0.05
/* A point is ruled out when the best one makes the runs this many times as likely. */
#define RULED_OUT_ODDS 50

/* A stretch of points that may be compared with each other. */
typedef struct {
    history_series *series;
    size_t first, end;
    const double *logs; /* of the values, so that a ratio is a difference */
    double noise, min_jump;
} time_search;

static size_t at_most(size_t count, size_t limit) { return count < limit ? count : limit; }

/* ---- Whether a time shifted --------------------------------------------------------------- */

/* How badly one level fits these runs: the sum of their distances from their median. */
static double fit_error(const double *logs, size_t count) {
    double level = median_of(logs, count), total = 0;
    for (size_t i = 0; i < count; i++) total += fabs(logs[i] - level);
    return total;
}

static size_t count_nearer(const double *logs, size_t count, double level, double other_level) {
    size_t nearer = 0;
    for (size_t i = 0; i < count; i++) nearer += fabs(logs[i] - level) < fabs(logs[i] - other_level);
    return nearer;
}

/* Whether a window keeps to its level: in the runs `nearest` to the shift, or in all its runs but one. */
static bool keeps_level(const double *window, size_t count, const double *nearest, double level,
                        double other_level) {
    size_t nearest_count = at_most(count, MIN_WINDOW);
    if (count_nearer(nearest, nearest_count, level, other_level) == nearest_count) return true;
    return count > MIN_WINDOW && count_nearer(window, count, level, other_level) == count - 1;
}

/* The medians of longer windows are surer, so less need lie between them. */
static double min_shift(const time_search *search, size_t left_count, size_t right_count) {
    double error = search->noise * sqrt(1 / (double)left_count + 1 / (double)right_count);
    return fmax(log1p(MIN_TIME_SHIFT), NOISE_MULTIPLE * error);
}

/* How much better two levels fit the runs around this point than one does, or 0 if it is no shift. */
static double gain_at(const time_search *search, size_t first, size_t point, size_t end,
                      history_shift *shift) {
    size_t left_count = at_most(point - first, MAX_WINDOW), right_count = at_most(end - point, MAX_WINDOW);
    const double *left = search->logs + point - left_count, *right = search->logs + point;
    double before = median_of(left, left_count), after = median_of(right, right_count);
    double least = shift->is_jump ? search->min_jump : min_shift(search, left_count, right_count);
    if (fabs(after - before) < least) return 0;
    if (times_are_too_short(search->series->metric_name, exp(before), exp(after))) return 0;
    if (!keeps_level(left, left_count, right - at_most(left_count, MIN_WINDOW), before, after)) return 0;
    if (!keeps_level(right, right_count, right, after, before)) return 0;
    shift->before = exp(before);
    shift->after = exp(after);
    return fit_error(left, left_count + right_count) - fit_error(left, left_count) -
           fit_error(right, right_count);
}

/* Only an end of the whole stretch excuses a short window. */
static void split_at_shifts(const time_search *search, size_t first, size_t end) {
    history_shift best = {0};
    double best_gain = 0;
    for (size_t point = first + 1; point < end; point++) {
        bool short_before = point - first < MIN_WINDOW, short_after = end - point < MIN_WINDOW;
        bool is_jump = (short_before && first == search->first) || (short_after && end == search->end);
        if ((short_before || short_after) && !is_jump) continue;
        history_shift shift = {.from = point - 1, .to = point, .is_jump = is_jump};
        double gain = gain_at(search, first, point, end, &shift);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = shift;
    }
    if (best_gain == 0) return;
    split_at_shifts(search, first, best.to);
    LIST_PUSH(&search->series->shifts, best);
    split_at_shifts(search, best.to, end);
}

/* ---- Where it may have shifted ------------------------------------------------------------ */

/* The logarithm of how likely these runs are, if they are all at one level. */
static double log_likelihood(const double *logs, size_t count, double level, double noise) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        double off = logs[i] - level;
        double usual = exp(-off * off / (2 * noise * noise)) / (noise * sqrt(2 * M_PI));
        double outlier = exp(-fabs(off) / (off > 0 ? MEAN_SLOW_OUTLIER : MEAN_FAST_OUTLIER)) /
                         (MEAN_SLOW_OUTLIER + MEAN_FAST_OUTLIER);
        total += log((1 - OUTLIER_SHARE) * usual + OUTLIER_SHARE * outlier);
    }
    return total;
}

/* The same for the runs from `first` to `end`, if the level changes at `point`. */
static double log_likelihood_of_split(const time_search *search, size_t first, size_t point, size_t end) {
    const double *left = search->logs + first, *right = search->logs + point;
    size_t left_count = point - first, right_count = end - point;
    return log_likelihood(left, left_count, median_of(left, left_count), search->noise) +
           log_likelihood(right, right_count, median_of(right, right_count), search->noise);
}

/* `first` and `end` are where the neighbouring shifts are. */
static void widen_shift(const time_search *search, size_t first, size_t end, history_shift *shift) {
    size_t found = shift->to, reach = 2 * (size_t)MAX_WINDOW;
    first = found - at_most(found - first, reach);
    end = found + at_most(end - found, reach);
    double needed = log_likelihood_of_split(search, first, found, end) - log(RULED_OUT_ODDS);
    for (size_t point = first + 1; point < end; point++) {
        if (log_likelihood_of_split(search, first, point, end) < needed) continue;
        if (point - 1 < shift->from) shift->from = point - 1;
        if (point > shift->to) shift->to = point;
    }
}

static void widen_shifts(const time_search *search, size_t first_shift) {
    history_shift *shifts = search->series->shifts.items;
    size_t count = search->series->shifts.count, first = search->first;
    for (size_t i = first_shift; i < count; i++) {
        size_t found = shifts[i].to;
        widen_shift(search, first, i + 1 < count ? shifts[i + 1].to : search->end, &shifts[i]);
        first = found;
    }
}

/* ---- A whole series ----------------------------------------------------------------------- */

/* The median step from run to run is near the noise's standard deviation, shifts or no shifts. */
static double median_step(const double *logs, size_t count) {
    sample_list steps = {0};
    for (size_t i = 1; i < count; i++) LIST_PUSH(&steps, fabs(logs[i] - logs[i - 1]));
    double median = median_of(steps.items, steps.count);
    LIST_FREE(&steps);
    return median;
}

static void find_time_shifts(history_series *series, size_t first, size_t end) {
    double *logs = must_allocate(end, sizeof *logs);
    for (size_t i = first; i < end; i++) logs[i] = log(fmax(series->points.items[i].value, 1e-3));
    size_t step_count = end - first - 1;
    double step = median_step(logs + first, end - first);
    /* A few steps give a poor idea of the noise, so a short history needs a wider margin. */
    double noise = step * (1 + 8.0 / (double)step_count);
    time_search search = {series,
                          first,
                          end,
                          logs,
                          .noise = fmax(MIN_NOISE, noise),
                          .min_jump = fmax(log1p(MIN_TIME_JUMP), JUMP_NOISE_MULTIPLE * step)};
    /* With fewer still, the median step may be the jump itself. */
    if (step_count < MIN_STEPS_FOR_NOISE) {
        search.min_jump = log1p(DEFAULT_TIME_THRESHOLD);
        search.noise = MIN_TIME_SHIFT;
    }
    size_t first_shift = series->shifts.count;
    split_at_shifts(&search, first, end);
    widen_shifts(&search, first_shift);
    free(logs);
}

static void find_exact_shifts(history_series *series, size_t first, size_t end) {
    const history_point *points = series->points.items;
    size_t level = first;
    for (size_t point = first + 1; point < end; point++) {
        double value = points[point].value;
        if (!metric_differs(series->kind, points[level].value, value)) continue;
        /* Steps that are each within the tolerance add up, and the last is no more to blame than the others.
         */
        size_t from = metric_differs(series->kind, points[point - 1].value, value) ? point - 1 : level;
        LIST_PUSH(&series->shifts, (history_shift){from, point, points[from].value, value, false});
        level = point;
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
