#include "regress/duel/calibrate.h"

#include "support/json.h"
#include "support/terminal.h"

enum { JSON_SCHEMA = 1, HALVINGS = 24 };

static const double MAX_SLOWDOWN = 100;

/* What the duel would have said if NEW had taken this much longer in each of the very same rounds. */
static verdict verdict_if_slowed(const duel_outcome *outcome, double slowdown) {
    verdict found = VERDICT_SAME;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const sample_list *ratios = &outcome->rows.items[i].ratios;
        if (outcome->rows.items[i].skipped) continue;
        double *slowed = must_copy(ratios->items, ratios->count, sizeof *slowed);
        for (size_t round = 0; round < ratios->count; round++) slowed[round] *= 1 + slowdown;
        found = verdict_join(found, paired_replay(slowed, ratios->count, outcome->rule).found);
        free(slowed);
    }
    return found;
}

static double smallest_slowdown_caught(const duel_outcome *outcome) {
    double missed = 0, caught = MAX_SLOWDOWN;
    if (verdict_if_slowed(outcome, caught) != VERDICT_SLOWER) return INFINITY;
    for (int i = 0; i < HALVINGS; i++) {
        double between = (missed + caught) / 2;
        if (verdict_if_slowed(outcome, between) == VERDICT_SLOWER)
            caught = between;
        else
            missed = between;
    }
    return caught;
}

static void tally(const duel_outcome *outcome, calibration *found, sample_list *round_errors) {
    verdict said = verdict_if_slowed(outcome, 0);
    found->trials++;
    found->same += said == VERDICT_SAME;
    found->inconclusive += said == VERDICT_INCONCLUSIVE;
    found->false_alarms += said == VERDICT_SLOWER || said == VERDICT_FASTER;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (row->skipped) continue;
        found->worst_error = fmax(found->worst_error, fabs(row->result.ratio - 1));
        for (size_t round = 0; round < row->ratios.count; round++)
            LIST_PUSH(round_errors, fabs(row->ratios.items[round] - 1));
    }
}

/* `needed` has the smallest slowdown that each trial would have caught. */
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
    sample_list needed = {0}, round_errors = {0};
    progress bar = progress_start();
    bool ran = true;
    for (int trial = 0; ran && trial < trials; trial++, plan->seed++) {
        progress_update(&bar, (double)trial / trials, "trial %d of %d", trial + 1, trials);
        duel_outcome outcome;
        ran = duel_run(plan, false, &outcome, error);
        if (ran && outcome.wrong) ran = fail(error, "%s", outcome.wrong);
        if (ran) {
            tally(&outcome, found, &round_errors);
            LIST_PUSH(&needed, smallest_slowdown_caught(&outcome));
        }
        duel_outcome_free(&outcome);
    }
    progress_clear(&bar);
    found->smallest_slowdown = slowdown_caught_by_most(&needed);
    found->round_noise = median_of(round_errors.items, round_errors.count);
    LIST_FREE(&needed);
    LIST_FREE(&round_errors);
    return ran;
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
    return json_pack("{si so so sf sf si si si si sf so so so}", "schema", JSON_SCHEMA, "solver",
                     json_text(plan->sides[OLD].label), "workloads", names, "threshold", plan->threshold,
                     "seconds_each", plan->seconds, "trials", found->trials, "same", found->same,
                     "inconclusive", found->inconclusive, "false_alarms", found->false_alarms,
                     "false_alarm_rate", (double)found->false_alarms / found->trials, "round_noise",
                     json_quantity(found->round_noise), "worst_error", json_quantity(found->worst_error),
                     "smallest_slowdown", json_quantity(found->smallest_slowdown));
}
