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

void sweep_progress_show(sweep_progress *meter, double workload_done, const char *activity) {
    double done = (meter->finished + workload_done * meter->current) / meter->total;
    progress_update(&meter->bar, done, "%s: %s", meter->workload, activity);
    if (!meter->logs || (meter->logged_ns && seconds_since(meter->logged_ns) < SECONDS_BETWEEN_LINES)) return;
    long left = lround(meter->logged_ns && done > 0 ? seconds_since(meter->bar.started_ns) * (1 - done) / done
                                                    : meter->total);
    fprintf(stderr, "[%3.0f%%, %ld:%02ld left] %s\n", 100 * done, left / 60, left % 60, meter->workload);
    meter->logged_ns = clock_ns();
}
