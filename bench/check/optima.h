/* The right answers to a problem's steps, worked out once for any number of solvers. */
#pragma once

#include "workload/problem.h"

/* One cost for each step: INFINITY for no route, and NAN for an edit. The caller frees them.
 * NULL, with the cause, if an edit cannot be made. A large problem is shared between `jobs` threads;
 * 0 stands for one on each core. */
double *optima_compute(const problem *instance, int jobs, gb_error *error);
