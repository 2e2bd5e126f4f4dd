/* A run in the formats of other trackers. Results that were skipped or cut off are left out. */
#pragma once

#include "measure/run_file.h"

typedef enum { EXPORT_GOOGLE_BENCHMARK, EXPORT_GITHUB_ACTION, EXPORT_BENCHER } export_format;
extern const char *const export_format_names[];

/* One row for each timing. With `each_sample`, Google Benchmark's format has one for each sample,
 * which the U test of its compare.py needs. */
json_t *export_run(const run_file *run, export_format format, bool each_sample);
