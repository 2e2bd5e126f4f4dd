/* Compares two stored runs: answers, counters and bytes exactly, and times and estimates with a
 * wide margin. */
#pragma once

#include "regress/metrics.h"
#include "regress/verdict.h"

typedef struct {
    double time_threshold; /* how far apart two runs' timings must be to count, as a share */
    bool ignore_times;
} compare_options;

typedef struct {
    const run_result *result; /* in NEW */
    metric before, after;
    verdict verdict;
} difference;

/* Borrows from both runs. */
typedef struct {
    verdict verdict;
    bool answers_differ; /* between exact solvers on one workload, so one of them is wrong */
    size_t compared;     /* results that both runs have, on the same workload */
    size_t unmatched;    /* results that only one has, or whose workload changed */
    LIST(difference) differences;
    text_list notes; /* what changed besides the metrics, in sentences */
} comparison;

comparison compare_runs(const run_file *before, const run_file *after, const compare_options *options);
void comparison_free(comparison *outcome);

json_t *comparison_json(const comparison *outcome);
void comparison_print(const comparison *outcome, bool markdown, FILE *out);
