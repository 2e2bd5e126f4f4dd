#include "measure/ranking.h"

#include <string.h>

#include "measure/comparable.h"

/* With fewer samples, even their whole range is less than 95% sure to hold the median. */
enum { MIN_SAMPLES = 6 };
/* The expected share of false claims among a run's claims about one kind of timing. A run may have a
 * thousand pairs, and a bound on the chance of even one would hide differences of 2x. */
static const double RISK = 0.05;

bool have_enough_samples(const run_timing *timing, const run_timing *other) {
    return timing->samples.count >= MIN_SAMPLES && other->samples.count >= MIN_SAMPLES;
}

/* For `other` taking over MIN_RATIO times as long. Both met the same queries in each sample, so the ratio
 * within each pair of samples is free of the luck of the queries, which makes their own intervals wide. */
static double paired_p_value(const run_timing *timing, const run_timing *other) {
    sample_list excess = {0};
    for (size_t i = 0; i < timing->samples.count && i < other->samples.count; i++) {
        double ratio = other->samples.items[i] / timing->samples.items[i];
        if (isnormal(ratio)) LIST_PUSH(&excess, log(ratio / MIN_RATIO));
    }
    double p_value = excess.count < MIN_SAMPLES ? 1 : p_value_above_zero(excess.items, excess.count);
    LIST_FREE(&excess);
    return p_value;
}

/* Each pair of solvers is one test, which may fall either way, and so has half of its risk on each side. */
static void add_p_values(const run_workload *workload, timing_kind kind, sample_list *p_values) {
    for (size_t i = 0; workload->is_paired && i < workload->results.count; i++) {
        for (size_t k = 0; k < i; k++) {
            const run_timing *a = &workload->results.items[i]->timings[kind];
            const run_timing *b = &workload->results.items[k]->timings[kind];
            if (have_enough_samples(a, b))
                LIST_PUSH(p_values, fmin(paired_p_value(a, b), paired_p_value(b, a)));
        }
    }
}

ranking_rule ranking_rule_for(const run_file *run) {
    ranking_rule rule;
    for (timing_kind kind = 0; kind < TIMING_KINDS; kind++) {
        sample_list p_values = {0};
        for (size_t i = 0; i < run->workloads.count; i++)
            add_p_values(&run->workloads.items[i], kind, &p_values);
        rule.max_p_value[kind] = false_discovery_cutoff(p_values.items, p_values.count, RISK / 2);
        LIST_FREE(&p_values);
    }
    return rule;
}

/* Older run files have no pairs, and are judged by their intervals, as they always were. */
static bool is_less(const run_timing *timing, const run_timing *other, bool is_paired, double max_p_value) {
    if (!have_enough_samples(timing, other)) return false;
    if (!is_paired) return timing->high * MIN_RATIO < other->low;
    /* The medians are what is printed beside a claim, so they must bear it out too. */
    return timing->median * MIN_RATIO < other->median && paired_p_value(timing, other) <= max_p_value;
}

bool is_clearly_faster(const ranking_rule *rule, timing_kind kind, const run_result *result,
                       const run_result *other) {
    if (!on_same_clock(result, other, kind)) return false;
    return is_less(&result->timings[kind], &other->timings[kind], result->workload->is_paired,
                   rule->max_p_value[kind]);
}

bool is_clearly_faster_per_node(const ranking_rule *rule, const run_result *result, const run_result *other) {
    if (!on_same_clock(result, other, TIMING_QUERY)) return false;
    return is_less(&result->node, &other->node, result->workload->is_paired, rule->max_p_value[TIMING_QUERY]);
}

timing_kind main_timing_kind(const run_workload *workload) {
    return workload->queries > 0 ? TIMING_QUERY : TIMING_UNREACHABLE;
}

const run_timing *main_timing(const run_result *result) {
    return &result->timings[main_timing_kind(result->workload)];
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

series_winner find_series_winner(const ranking_rule *rule, const run_file *run,
                                 const run_workload *workload) {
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
        winner.clear &= is_clearly_faster(rule, TIMING_QUERY, winner.fastest, result);
    }
    LIST_FREE(&ranked);
    return winner;
}
