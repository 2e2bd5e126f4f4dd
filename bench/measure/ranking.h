/* Which results are faster than which, on one workload. */
#pragma once

#include "measure/run_file.h"

/* Where code happens to lie in memory can change a time by this ratio, and no interval shows it. */
#define MIN_RATIO 1.03

/* How strong the evidence for a claim must be. The more solvers and workloads a run compares, the stronger.
 */
typedef struct {
    double max_p_value[TIMING_KINDS];
} ranking_rule;

ranking_rule ranking_rule_for(const run_file *run);

/* The one test behind every claim that a solver is faster than another, in the terminal and in the
 * report. If it holds neither way round, the two are too close to call, or are not on_same_clock. */
bool is_clearly_faster(const ranking_rule *rule, timing_kind kind, const run_result *result,
                       const run_result *other);
/* The same test on a query's time for each node that it expanded. False if either lacks that. */
bool is_clearly_faster_per_node(const ranking_rule *rule, const run_result *result, const run_result *other);
/* If this is false, neither timing can be clearly faster, however far apart they are. */
bool have_enough_samples(const run_timing *timing, const run_timing *other);

/* A query that has a route, unless the workload has no such query. */
timing_kind main_timing_kind(const run_workload *workload);
const run_timing *main_timing(const run_result *result);
bool has_timing(const run_result *result, timing_kind kind);
/* The results that have this timing, lowest median first. The caller frees the list. */
result_list rank_results(const run_workload *workload, timing_kind kind);

/* A series is the timed workloads of a run that differ only in size and density. A solver competes in
 * it if it is exact and was skipped nowhere: one that was left out must not seem to have lost. */
bool competes_in_series(const run_file *run, const run_result *result);

typedef struct {
    const run_result *fastest, *next; /* NULL where too few were timed */
    bool clear;                       /* whether it is clearly faster than each of the others */
} series_winner;

/* The winner at queries on this workload, among the solvers that compete in its series. */
series_winner find_series_winner(const ranking_rule *rule, const run_file *run, const run_workload *workload);
