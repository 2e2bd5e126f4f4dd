#include "regress/compare.h"

#include <string.h>

/* Identical code, timed in two runs on a shared machine, differs by up to this much. */
#define RUN_TO_RUN_NOISE 0.2
/* A preparation that is shorter than this mostly times the state of the allocator. */
#define SHORTEST_JUDGED_PREPARE_NS 1e6

static verdict by_sign(double change) {
    return change > 0 ? VERDICT_SLOWER : change < 0 ? VERDICT_FASTER : VERDICT_SAME;
}

/* A run's interval covers its own samples, but not what the machine was doing on another day. So
 * even the best sample of one must be well clear of the other's whole interval. */
static bool is_clearly_above(const run_timing *high, const run_timing *low, double threshold) {
    return quantile_of(high->samples.items, high->samples.count, 0) > low->high * (1 + threshold);
}

static verdict judge_time(metric before, metric after, double threshold) {
    bool is_prepare = before.name == timing_names[TIMING_PREPARE];
    if (is_prepare && fmax(before.value, after.value) < SHORTEST_JUDGED_PREPARE_NS) return VERDICT_SAME;
    if (is_clearly_above(after.timing, before.timing, threshold)) return VERDICT_SLOWER;
    if (is_clearly_above(before.timing, after.timing, threshold)) return VERDICT_FASTER;
    double apart = fmax(before.value, after.value) / fmin(before.value, after.value) - 1;
    return apart > fmin(threshold, RUN_TO_RUN_NOISE) ? VERDICT_INCONCLUSIVE : VERDICT_SAME;
}

/* One counter may rise so that another can fall, so they are judged by their sum. */
static verdict judge_work(const run_result *before, const run_result *after) {
    double change = 0;
    for (size_t i = 0; i < COUNTER_KINDS; i++)
        change += metric_of(after, i).value - metric_of(before, i).value;
    return change == 0 ? VERDICT_INCONCLUSIVE : by_sign(change);
}

static void compare_metrics(const run_result *before, const run_result *after, bool same_setting,
                            const compare_options *options, comparison *made) {
    for (size_t i = 0; i < METRIC_COUNT; i++) {
        difference seen = {after, metric_of(before, i), metric_of(after, i), VERDICT_SAME};
        metric_kind kind = seen.after.kind;
        double change = seen.after.value - seen.before.value;
        if (isnan(change) || change == 0 || (metric_depends_on_setting(kind) && !same_setting)) continue;
        if (kind == METRIC_WORK) seen.found = judge_work(before, after);
        if (kind == METRIC_BYTES) seen.found = by_sign(change);
        if (kind == METRIC_INSTRUCTIONS && fabs(change) > INSTRUCTION_TOLERANCE * seen.before.value)
            seen.found = by_sign(change);
        if (kind == METRIC_TIME && !options->ignore_times)
            seen.found = judge_time(seen.before, seen.after, options->time_threshold);
        if (seen.found != VERDICT_SAME) LIST_PUSH(&made->differences, seen);
        made->found = verdict_join(made->found, seen.found);
    }
}

static void note(comparison *made, const run_result *about, const char *what, verdict found) {
    text_list_take(&made->notes, text_format("%s on %s: %s", about->solver, about->workload->name, what));
    made->found = verdict_join(made->found, found);
}

static void compare_results(const run_result *before, const run_result *after, bool same_setting,
                            const compare_options *options, comparison *made) {
    if (before->status != after->status) {
        char *change = text_format("was %s, and is now %s", result_status_names[before->status],
                                   result_status_names[after->status]);
        bool hit_limit = before->status == RESULT_OK && after->status != RESULT_SKIPPED;
        note(made, after, change, hit_limit && same_setting ? VERDICT_SLOWER : VERDICT_INCONCLUSIVE);
        free(change);
    }
    if (before->status != RESULT_OK || after->status != RESULT_OK) return;
    made->compared++;
    if (before->exact && !after->exact) note(made, after, "it is no longer exact", VERDICT_INCONCLUSIVE);
    if (before->answers && after->answers && strcmp(before->answers, after->answers) != 0) {
        note(made, after, "its answers changed", VERDICT_INCONCLUSIVE);
        made->answers_differ |= before->exact && after->exact;
    }
    compare_metrics(before, after, same_setting, options, made);
}

/* Names each workload and each result that `one` has and `other` lacks. */
static void note_missing(const run_file *one, const run_file *other, const char *name, comparison *made) {
    for (size_t i = 0; i < one->workloads.count; i++) {
        const char *workload = one->workloads.items[i].name;
        if (!run_file_find_workload(other, workload))
            text_list_take(&made->notes, text_format("the workload %s is only in %s", workload, name));
    }
    for (size_t i = 0; i < one->results.count; i++) {
        const run_result *result = &one->results.items[i];
        if (run_file_find_result(other, result->solver, result->workload->name)) continue;
        made->unmatched++;
        if (run_file_find_workload(other, result->workload->name))
            text_list_take(&made->notes, text_format("%s on %s is only in %s", result->solver,
                                                     result->workload->name, name));
    }
}

comparison compare_runs(const run_file *before, const run_file *after, const compare_options *options) {
    comparison made = {0};
    bool same_setting = !setting_changed(before, after, &made.notes);
    if (!same_setting) text_list_add(&made.notes, "so only answers, counters and bytes are compared");
    if (!same_setting && !options->ignore_times) made.found = VERDICT_INCONCLUSIVE;
    note_missing(before, after, "OLD", &made);
    note_missing(after, before, "NEW", &made);
    for (size_t i = 0; i < after->workloads.count; i++) {
        const run_workload *workload = &after->workloads.items[i];
        if (!workload_changed(before, workload)) continue;
        text_list_take(&made.notes,
                       text_format("the workload %s changed (its fingerprint differs), so it is not compared",
                                   workload->name));
        made.found = VERDICT_INCONCLUSIVE;
    }
    for (size_t i = 0; i < after->results.count; i++) {
        const run_result *result = &after->results.items[i];
        const run_result *earlier = run_file_find_result(before, result->solver, result->workload->name);
        if (earlier && workload_changed(before, result->workload)) {
            made.unmatched++;
        } else if (earlier) {
            compare_results(earlier, result, same_setting, options, &made);
        }
    }
    if (made.compared == 0) made.found = verdict_join(made.found, VERDICT_INCONCLUSIVE);
    return made;
}

void comparison_free(comparison *made) {
    LIST_FREE(&made->differences);
    text_list_free(&made->notes);
}
