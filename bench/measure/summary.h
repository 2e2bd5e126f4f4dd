/* What `bench` prints for a person. */
#pragma once

#include "measure/run_file.h"

/* Prints a table for each workload if the run is small or `in_full` is set, and otherwise only the
 * fastest solver of each. Then answers "graph or grid?", if the run has both. */
void summary_print(const run_file *run, bool in_full, FILE *out);
