#include "measure/sweep_progress.h"

#include <math.h>

#include "support/clock.h"

enum { SECONDS_BETWEEN_LINES = 10 };

sweep_progress sweep_progress_start(double estimated_seconds, bool logs) {
    progress bar = progress_start();
    return (sweep_progress){.bar = bar, .logs = logs && !bar.visible, .total = estimated_seconds};
}

void sweep_progress_begin(sweep_progress *meter, const char *workload, double estimated_seconds) {
    meter->finished += meter->current;
    meter->current = estimated_seconds;
    meter->workload = workload;
    meter->workload_started_ns = clock_ns();
}

static double share_done(const sweep_progress *meter) {
    double spent_before = (double)(meter->workload_started_ns - meter->bar.started_ns) / 1e9;
    double slowness = (spent_before + 1) / (meter->finished + 1);
    double within = fmin(seconds_since(meter->workload_started_ns) / slowness, 0.95 * meter->current);
    return (meter->finished + within) / meter->total;
}

void sweep_progress_show(void *self, const char *activity) {
    sweep_progress *meter = self;
    double done = share_done(meter);
    progress_update(&meter->bar, done, "%s: %s", meter->workload, activity);
    if (!meter->logs || (meter->logged_ns && seconds_since(meter->logged_ns) < SECONDS_BETWEEN_LINES)) return;
    long left =
        lround(meter->logged_ns ? seconds_since(meter->bar.started_ns) * (1 - done) / done : meter->total);
    fprintf(stderr, "[%3.0f%%, %ld:%02ld left] %s\n", 100 * done, left / 60, left % 60, meter->workload);
    meter->logged_ns = clock_ns();
}
