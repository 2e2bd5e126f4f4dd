#include "measure/ranking.h"

#include <string.h>

/* With fewer samples, even their whole range is less than 95% sure to hold the median. */
enum { MIN_SAMPLES = 6 };
/* Where code happens to lie in memory can change a time by this ratio, and no interval shows it. */
static const double MIN_RATIO = 1.03;

bool have_enough_samples(const run_timing *timing, const run_timing *other) {
    return timing->samples.count >= MIN_SAMPLES && other->samples.count >= MIN_SAMPLES;
}

bool is_clearly_faster(const run_timing *timing, const run_timing *other) {
    return have_enough_samples(timing, other) && timing->high * MIN_RATIO < other->low;
}

/* It has no samples if no nodes were counted. The caller frees them. */
static run_timing time_per_node(const run_result *result) {
    const run_timing *query = &result->timings[TIMING_QUERY];
    uint64_t expanded = result->counters.totals[COUNTER_EXPANDED];
    if (!has_timing(result, TIMING_QUERY) || expanded == 0 || result->workload->queries == 0)
        return (run_timing){0};
    double nodes = (double)expanded / (double)result->workload->queries;
    run_timing per_node = {query->median / nodes, query->low / nodes, query->high / nodes, {0}};
    for (size_t i = 0; i < query->samples.count; i++)
        LIST_PUSH(&per_node.samples, query->samples.items[i] / nodes);
    return per_node;
}

bool is_clearly_faster_per_node(const run_result *result, const run_result *other) {
    run_timing timing = time_per_node(result), other_timing = time_per_node(other);
    bool faster = is_clearly_faster(&timing, &other_timing);
    LIST_FREE(&timing.samples);
    LIST_FREE(&other_timing.samples);
    return faster;
}

timing_kind main_timing_kind(const run_workload *workload) {
    return workload->queries > 0 ? TIMING_QUERY : TIMING_UNREACHABLE;
}

/* A time of zero is below the clock's resolution, and gives no ratio. */
bool has_timing(const run_result *result, timing_kind kind) { return result->timings[kind].median > 0; }

/* Equal medians keep the order of the file. */
static int by_median(const void *left, const void *right, void *kind) {
    const run_result *a = *(const run_result *const *)left, *b = *(const run_result *const *)right;
    double gap = a->timings[*(timing_kind *)kind].median - b->timings[*(timing_kind *)kind].median;
    return gap != 0 ? (gap > 0) - (gap < 0) : (a > b) - (a < b);
}

result_list rank_results(const run_workload *workload, timing_kind kind) {
    result_list ranked = {0};
    for (size_t i = 0; i < workload->results.count; i++)
        if (has_timing(workload->results.items[i], kind)) LIST_PUSH(&ranked, workload->results.items[i]);
    if (ranked.count > 1) qsort_r(ranked.items, ranked.count, sizeof *ranked.items, by_median, &kind);
    return ranked;
}

static bool is_in_series_of(const run_workload *workload, const run_workload *member) {
    bool timed = false;
    for (size_t i = 0; !timed && i < workload->results.count; i++)
        timed = has_timing(workload->results.items[i], TIMING_QUERY);
    return timed && json_is_number(json_object_get(workload->json, "density")) &&
           json_equal(json_object_get(workload->json, "family"), json_object_get(member->json, "family")) &&
           strcmp(workload->variant, member->variant) == 0;
}

bool competes_in_series(const run_file *run, const run_result *result) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        if (!is_in_series_of(&run->workloads.items[i], result->workload)) continue;
        const run_result *there = run_workload_find_result(&run->workloads.items[i], result->solver);
        if (!there || !there->exact || there->status == RESULT_SKIPPED) return false;
    }
    return result->exact;
}

series_winner find_series_winner(const run_file *run, const run_workload *workload) {
    series_winner winner = {.clear = true};
    result_list ranked = rank_results(workload, TIMING_QUERY);
    for (size_t i = 0; i < ranked.count; i++) {
        const run_result *result = ranked.items[i];
        if (!competes_in_series(run, result)) continue;
        if (!winner.fastest) {
            winner.fastest = result;
            continue;
        }
        if (!winner.next) winner.next = result;
        winner.clear &=
            is_clearly_faster(&winner.fastest->timings[TIMING_QUERY], &result->timings[TIMING_QUERY]);
    }
    LIST_FREE(&ranked);
    return winner;
}
