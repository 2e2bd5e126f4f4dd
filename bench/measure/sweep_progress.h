/* Progress through a plan. The forecast weighs the workloads, and the clock corrects it as it goes. */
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
/* `workload_done` runs from 0 to 1. */
void sweep_progress_show(sweep_progress *meter, double workload_done, const char *activity);
