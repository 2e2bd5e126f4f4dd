/* Progress through a plan. Estimates weigh the workloads, and the clock corrects them as it goes. */
#pragma once

#include "support/terminal.h"

typedef struct {
    progress bar;
    bool logs;
    double total, finished, current; /* estimated seconds */
    const char *workload;
    uint64_t workload_started_ns, logged_ns;
} sweep_progress;

sweep_progress sweep_progress_start(double estimated_seconds, bool logs);
/* Ends the workload before, and begins this one. */
void sweep_progress_begin(sweep_progress *meter, const char *workload, double estimated_seconds);
/* Fits heat_listener, with a sweep_progress as `self`. */
void sweep_progress_show(void *self, double workload_done, const char *activity);
