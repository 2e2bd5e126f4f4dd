/* Timing shows a solver only the workloads. Before that, one that is not ours meets a little of
 * `gridbench check`, whose small and awkward maps find what a few long queries do not. */
#pragma once

#include "measure/heat.h"

sweep_outcome precheck_solvers(const bench_plan *plan, gb_error *error);
