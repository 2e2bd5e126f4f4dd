#include "regress/duel/calibrate.h"

#include "support/json.h"
#include "support/terminal.h"

enum { JSON_SCHEMA = 1, HALVINGS = 24 };

static const double MAX_SLOWDOWN = 100;

/* What the row would have said if NEW had taken this much more in each of the very same rounds. The tail's
 * rounds are in no order, so it gets only its last look. */
static verdict verdict_if_slowed(const duel_row *row, double slowdown) {
    size_t count = row->ratios.count;
    paired_rule rule = {row->threshold, row->rule.comparisons};
    double *slowed = must_copy(row->ratios.items, count, sizeof *slowed);
    for (size_t i = 0; i < count; i++) slowed[i] *= 1 + slowdown;
    verdict found = (row->metric == DUEL_TAIL ? paired_judge : paired_replay)(slowed, count, rule).found;
    free(slowed);
    return found;
}

static double smallest_slowdown_caught(const duel_row *row) {
    double missed = 0, caught = MAX_SLOWDOWN * (1 + row->threshold);
    if (verdict_if_slowed(row, caught) != VERDICT_SLOWER) return INFINITY;
    for (int i = 0; i < HALVINGS; i++) {
        double between = (missed + caught) / 2;
        if (verdict_if_slowed(row, between) == VERDICT_SLOWER)
            caught = between;
        else
            missed = between;
    }
    return caught;
}

typedef struct {
    duel_metric first_metric;
    sample_list round_errors;
    sample_list needed[DUEL_METRICS]; /* for each trial, the smallest slowdown that it would have caught */
} trial_log;

static void log_smallest_slowdown(const duel_outcome *outcome, duel_metric metric, trial_log *log) {
    double least = NAN;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (!row->skipped && row->metric == metric) least = fmin(least, smallest_slowdown_caught(row));
    }
    if (isnan(least)) return;
    LIST_PUSH(&log->needed[metric], least);
    if (metric < log->first_metric) log->first_metric = metric;
}

static void tally(const duel_outcome *outcome, calibration *found, trial_log *log) {
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++) log_smallest_slowdown(outcome, metric, log);
    verdict said = VERDICT_SAME;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (row->skipped) continue;
        said = verdict_join(said, row->metric == DUEL_TAIL ? row->result.found : verdict_if_slowed(row, 0));
        if (row->metric != log->first_metric) continue;
        found->worst_error = fmax(found->worst_error, fabs(row->result.ratio - 1));
        for (size_t round = 0; round < row->ratios.count; round++)
            LIST_PUSH(&log->round_errors, fabs(row->ratios.items[round] - 1));
    }
    found->trials++;
    found->same += said == VERDICT_SAME;
    found->inconclusive += said == VERDICT_INCONCLUSIVE;
    found->false_alarms += said == VERDICT_SLOWER || said == VERDICT_FASTER;
}

static double slowdown_caught_by_most(const sample_list *needed) {
    double least = INFINITY;
    for (size_t i = 0; i < needed->count; i++) {
        size_t caught = 0;
        for (size_t k = 0; k < needed->count; k++) caught += needed->items[k] <= needed->items[i];
        if ((double)caught / (double)needed->count >= CALIBRATION_POWER)
            least = fmin(least, needed->items[i]);
    }
    return least;
}

bool calibrate(duel_plan *plan, int trials, calibration *found, gb_error *error) {
    *found = (calibration){0};
    plan->uses_all_its_time = true;
    trial_log log = {.first_metric = DUEL_MEMORY};
    progress bar = progress_start();
    bool ran = true;
    for (int trial = 0; ran && trial < trials; trial++, plan->seed++) {
        progress_update(&bar, (double)trial / trials, "trial %d of %d", trial + 1, trials);
        duel_outcome outcome;
        ran = duel_run(plan, false, &outcome, error);
        if (ran && outcome.wrong) ran = fail(error, "%s", outcome.wrong);
        if (ran) tally(&outcome, found, &log);
        duel_outcome_free(&outcome);
    }
    progress_clear(&bar);
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++) {
        if (log.needed[metric].count > 0)
            found->smallest_by_metric[metric] = slowdown_caught_by_most(&log.needed[metric]);
        LIST_FREE(&log.needed[metric]);
    }
    found->smallest_slowdown = found->smallest_by_metric[log.first_metric];
    found->round_noise = median_of(log.round_errors.items, log.round_errors.count);
    LIST_FREE(&log.round_errors);
    return ran;
}

static const char *key_of(duel_metric metric) {
    return metric == DUEL_SEALED ? "sealed" : duel_metrics[metric].name;
}

void calibration_print(const duel_plan *plan, const calibration *found, FILE *out) {
    fprintf(out, "%s against itself: %d duels of %s each, at a threshold of %g%%\n", plan->sides[OLD].label,
            found->trials, label_duration(plan->seconds * 1e9).text, 100 * plan->threshold);
    for (size_t i = 0; i < plan->workloads.count; i++) fprintf(out, "on %s\n", plan->workloads.items[i].name);
    fprintf(out, "\nfalse alarms       %d of %d\n", found->false_alarms, found->trials);
    fprintf(out, "same               %d\ninconclusive       %d\n", found->same, found->inconclusive);
    fprintf(out, "error of a round   %.2f%% (median)\n", 100 * found->round_noise);
    fprintf(out, "error of a duel    %.2f%% (worst)\n", 100 * found->worst_error);
    if (isfinite(found->smallest_slowdown))
        fprintf(out, "smallest slowdown  %.1f%% (caught in %g%% of the duels)\n",
                100 * found->smallest_slowdown, 100 * CALIBRATION_POWER);
    else
        fputs("smallest slowdown  none: the duels had too few rounds\n", out);
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++) {
        double smallest = found->smallest_by_metric[metric];
        if (smallest > 0 && isfinite(smallest))
            fprintf(out, "  %-16s %.1f%%\n", key_of(metric), 100 * smallest);
    }

    if (found->false_alarms > 0)
        fputs("\nThis machine raises false alarms at this threshold: use a higher --threshold.\n", out);
    else if ((double)found->same / found->trials < CALIBRATION_POWER)
        fputs("\nDuels this short often end without a verdict here: try a longer --for, or a higher "
              "--threshold.\n",
              out);
}

json_t *calibration_json(const duel_plan *plan, const calibration *found) {
    json_t *names = json_array();
    for (size_t i = 0; i < plan->workloads.count; i++)
        json_array_append_new(names, json_text(plan->workloads.items[i].name));
    json_t *by_metric = json_object();
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++)
        if (found->smallest_by_metric[metric] > 0)
            json_object_set_new(by_metric, key_of(metric), json_quantity(found->smallest_by_metric[metric]));
    return json_pack(
        "{si so so sf sf si si si si sf so so so so}", "schema", JSON_SCHEMA, "solver",
        json_text(plan->sides[OLD].label), "workloads", names, "threshold", plan->threshold, "seconds_each",
        plan->seconds, "trials", found->trials, "same", found->same, "inconclusive", found->inconclusive,
        "false_alarms", found->false_alarms, "false_alarm_rate", (double)found->false_alarms / found->trials,
        "round_noise", json_quantity(found->round_noise), "worst_error", json_quantity(found->worst_error),
        "smallest_slowdown", json_quantity(found->smallest_slowdown), "smallest_by_metric", by_metric);
}
