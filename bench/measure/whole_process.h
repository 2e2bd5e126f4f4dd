/* What a script pays for one path: hyperfine times `gridbench solve` as it starts, reads the map,
 * builds its representation, answers one query and exits. */
#pragma once

#include "measure/measurement.h"

enum { PROCESS_WARMUPS = 1 };

/* False, with what to install, if hyperfine is not on PATH. */
bool whole_process_is_possible(gb_error *error);

/* For solvers that have passed one workload; adds to their samples. Each command's answer is checked
 * first, and a wrong one fails that solver's measurement. */
bool whole_process_time(measurement *const *solvers, size_t count, int runs, const runner_options *limits,
                        gb_error *error);
