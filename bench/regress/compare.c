#include "regress/compare.h"

#include <string.h>

#include "measure/comparable.h"

/* Identical code, timed in two runs on a shared machine, differs by up to this much. */
#define RUN_TO_RUN_NOISE 0.2
/* A preparation that is shorter than this mostly times the state of the allocator. */
#define MIN_PREPARE_NS 1e6

static verdict verdict_by_sign(double change) {
    return change > 0 ? VERDICT_SLOWER : change < 0 ? VERDICT_FASTER : VERDICT_SAME;
}

/* Whether a time has moved by more than --threshold between two runs. is_clearly_faster() cannot say:
 * it holds only within a run, as an interval does not cover what the machine did on another day. So
 * even the best sample of one run must be above the other's whole interval by the threshold. */
static bool exceeds_threshold(const run_timing *high, const run_timing *low, double threshold) {
    return quantile_of(high->samples.items, high->samples.count, 0) > low->high * (1 + threshold);
}

static verdict time_verdict(metric before, metric after, double threshold) {
    bool is_prepare = before.name == timing_names[TIMING_PREPARE];
    if (is_prepare && fmax(before.value, after.value) < MIN_PREPARE_NS) return VERDICT_SAME;
    if (exceeds_threshold(after.timing, before.timing, threshold)) return VERDICT_SLOWER;
    if (exceeds_threshold(before.timing, after.timing, threshold)) return VERDICT_FASTER;
    double apart = fmax(before.value, after.value) / fmin(before.value, after.value) - 1;
    return apart > fmin(threshold, RUN_TO_RUN_NOISE) ? VERDICT_INCONCLUSIVE : VERDICT_SAME;
}

/* One counter may rise so that another can fall, so the verdict goes by their sum. */
static verdict work_verdict(const run_result *before, const run_result *after) {
    double change = 0;
    for (size_t i = 0; i < COUNTER_KINDS; i++)
        change += metric_of(after, i).value - metric_of(before, i).value;
    return change == 0 ? VERDICT_INCONCLUSIVE : verdict_by_sign(change);
}

static void compare_metrics(const run_result *before, const run_result *after, bool times_comparable,
                            const compare_options *options, comparison *outcome) {
    for (size_t i = 0; i < METRIC_COUNT; i++) {
        difference changed = {after, metric_of(before, i), metric_of(after, i), VERDICT_SAME};
        metric_kind kind = changed.after.kind;
        double change = changed.after.value - changed.before.value;
        if (isnan(change) || change == 0 || (metric_depends_on_machine(kind) && !times_comparable)) continue;
        if (kind == METRIC_WORK) changed.verdict = work_verdict(before, after);
        if (kind == METRIC_BYTES) changed.verdict = verdict_by_sign(change);
        if (kind == METRIC_INSTRUCTIONS && fabs(change) > INSTRUCTION_TOLERANCE * changed.before.value)
            changed.verdict = verdict_by_sign(change);
        if (kind == METRIC_TIME && !options->ignore_times)
            changed.verdict = time_verdict(changed.before, changed.after, options->time_threshold);
        if (changed.verdict != VERDICT_SAME) LIST_PUSH(&outcome->differences, changed);
        outcome->verdict = verdict_join(outcome->verdict, changed.verdict);
    }
}

static void add_note(comparison *outcome, const run_result *about, const char *what, verdict effect) {
    text_list_take(&outcome->notes, text_format("%s on %s: %s", about->solver, about->workload->name, what));
    outcome->verdict = verdict_join(outcome->verdict, effect);
}

static void compare_results(const run_result *before, const run_result *after, bool times_comparable,
                            const compare_options *options, comparison *outcome) {
    if (before->status != after->status) {
        char *change = text_format("was %s, and is now %s", result_status_names[before->status],
                                   result_status_names[after->status]);
        bool hit_limit = before->status == RESULT_OK && after->status != RESULT_SKIPPED;
        add_note(outcome, after, change,
                 hit_limit && times_comparable ? VERDICT_SLOWER : VERDICT_INCONCLUSIVE);
        free(change);
    }
    if (before->status != RESULT_OK || after->status != RESULT_OK) return;
    outcome->compared++;
    if (before->exact && !after->exact)
        add_note(outcome, after, "it is no longer exact", VERDICT_INCONCLUSIVE);
    if (before->answers && after->answers && strcmp(before->answers, after->answers) != 0) {
        add_note(outcome, after, "its answers changed", VERDICT_INCONCLUSIVE);
        outcome->answers_differ |= before->exact && after->exact;
    }
    compare_metrics(before, after, times_comparable, options, outcome);
}

/* Names each workload and each result that `one` has and `other` lacks. */
static void note_missing(const run_file *one, const run_file *other, const char *name, comparison *outcome) {
    for (size_t i = 0; i < one->workloads.count; i++) {
        const char *workload = one->workloads.items[i].name;
        if (!run_file_find_workload(other, workload))
            text_list_take(&outcome->notes, text_format("the workload %s is only in %s", workload, name));
    }
    for (size_t i = 0; i < one->results.count; i++) {
        const run_result *result = &one->results.items[i];
        if (run_file_find_result(other, result->solver, result->workload->name)) continue;
        outcome->unmatched++;
        if (run_file_find_workload(other, result->workload->name))
            text_list_take(&outcome->notes, text_format("%s on %s is only in %s", result->solver,
                                                        result->workload->name, name));
    }
}

comparison compare_runs(const run_file *before, const run_file *after, const compare_options *options) {
    comparison outcome = {0};
    bool times_comparable =
        runs_are_comparable(before->json, after->json, SAME_MACHINE_AND_COMPILER, &outcome.notes);
    if (!times_comparable) text_list_add(&outcome.notes, "so only answers, counters and bytes are compared");
    if (!times_comparable && !options->ignore_times) outcome.verdict = VERDICT_INCONCLUSIVE;
    note_missing(before, after, "OLD", &outcome);
    note_missing(after, before, "NEW", &outcome);
    for (size_t i = 0; i < after->workloads.count; i++) {
        const run_workload *workload = &after->workloads.items[i];
        if (!workload_changed(before, workload)) continue;
        text_list_take(&outcome.notes,
                       text_format("the workload %s changed (its fingerprint differs), so it is not compared",
                                   workload->name));
        outcome.verdict = VERDICT_INCONCLUSIVE;
    }
    for (size_t i = 0; i < after->results.count; i++) {
        const run_result *result = &after->results.items[i];
        const run_result *earlier = run_file_find_result(before, result->solver, result->workload->name);
        if (earlier && workload_changed(before, result->workload)) {
            outcome.unmatched++;
        } else if (earlier) {
            compare_results(earlier, result, times_comparable, options, &outcome);
        }
    }
    if (outcome.compared == 0) outcome.verdict = verdict_join(outcome.verdict, VERDICT_INCONCLUSIVE);
    return outcome;
}

void comparison_free(comparison *outcome) {
    LIST_FREE(&outcome->differences);
    text_list_free(&outcome->notes);
}
