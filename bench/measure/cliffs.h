/* Cliffs: the workloads on which auto or auto-indexed loses to another built-in exact solver. */
#pragma once

#include <stdio.h>

#include "measure/run_file.h"

/* Whether the workload is of a sweep named "cliffs". */
bool is_cliff_workload(const run_workload *workload);
/* Prints nothing if the run has no such sweep. */
void print_cliffs(const run_file *run, FILE *out);
