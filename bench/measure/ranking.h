/* Which of two results is the faster. */
#pragma once

#include "measure/run_file.h"

/* The time that a result is ranked by; NULL unless it is on this workload and was timed. */
static inline const run_timing *main_timing(const run_result *result, const run_workload *load) {
    if (result->workload != load) return NULL;
    const run_timing *timing = &result->timings[load->queries > 0 ? TIMING_QUERY : TIMING_UNREACHABLE];
    return timing->samples.count > 0 ? timing : NULL;
}

/* `best` may be NULL. */
static inline const run_result *faster_of(const run_result *best, const run_result *other,
                                          const run_workload *load) {
    if (!main_timing(other, load)) return best;
    return best && main_timing(best, load)->median <= main_timing(other, load)->median ? best : other;
}
