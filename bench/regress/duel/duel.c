#include "regress/duel/duel.h"

#include <string.h>

#include "support/clock.h"
#include "support/terminal.h"

static const double USUAL_SECONDS = 8.5, SECONDS_FOR_EACH = 4;

enum { SHORT_QUERIES = 1000 };

bool duel_plan_workloads(duel_plan *plan, workload_request *request, bool adds_short, gb_error *error) {
    bool has_files = request->maps.count || request->scenarios.count;
    bool has_generated = request->families.count || request->sizes.count || request->densities.count;
    bool chose_queries =
        request->tasks.count || request->threads.count || request->query_kind || request->queries;
    if (request->sizes.count == 0 && (has_generated || !has_files)) text_list_add(&request->sizes, "256");
    if (!workloads_plan(request, &plan->workloads, error)) return false;
    if (!adds_short || has_files || has_generated || chose_queries) return true;

    workload_request brief = *request;
    brief.query_kind = "short";
    brief.queries = SHORT_QUERIES;
    return workloads_plan(&brief, &plan->workloads, error);
}

void duel_plan_free(duel_plan *plan) {
    for (int who = 0; who < SIDES; who++) side_close(&plan->sides[who]);
    workloads_free(&plan->workloads);
}

void duel_outcome_free(duel_outcome *outcome) {
    for (size_t i = 0; i < outcome->rows.count; i++) {
        free(outcome->rows.items[i].skipped);
        LIST_FREE(&outcome->rows.items[i].ratios);
    }
    LIST_FREE(&outcome->rows);
    free(outcome->wrong);
    *outcome = (duel_outcome){0};
}

typedef struct {
    const duel_plan *plan;
    duel_outcome *outcome;
    progress bar;
    uint64_t started_ns;
    double seconds;
} contest;

/* Each comparison gets an equal share of the time that is left, and stops short of overrunning it. */
static bool fight(contest *under_way, bout *match, duel_row *row) {
    const duel_outcome *outcome = under_way->outcome;
    size_t done = outcome->rows.count, all = outcome->rule.comparisons;
    double share = (under_way->seconds - seconds_since(under_way->started_ns)) / (double)(all - done);
    uint64_t started = clock_ns();
    sample_list ns[SIDES] = {0};
    for (round_times times; bout_round(match, &times);) {
        for (int who = 0; who < SIDES; who++) LIST_PUSH(&ns[who], times.ns[who]);
        LIST_PUSH(&row->ratios, times.ns[NEW] / times.ns[OLD]);
        size_t rounds = row->ratios.count;
        double spent = seconds_since(started);
        bool is_last = spent + spent / (double)rounds > share;
        if (is_last || (paired_is_look(rounds) && !under_way->plan->uses_all_its_time)) {
            row->result = paired_judge(row->ratios.items, rounds, outcome->rule);
            if (is_last || row->result.found != VERDICT_INCONCLUSIVE) break;
        }
        progress_update(&under_way->bar, ((double)done + spent / share) / (double)all, "%s, round %zu",
                        row->planned->name, rounds);
    }
    for (int who = 0; who < SIDES; who++) {
        row->ns[who] = median_of(ns[who].items, ns[who].count);
        LIST_FREE(&ns[who]);
    }
    return match->result == VERIFIED_RIGHT;
}

static char *describe_fault(const duel_plan *plan, const bout *match) {
    const finding *found = &match->seen[match->at_fault].found;
    const step_list *steps = &match->paper->problem.steps;
    char *place = text_copy("");
    if (found->step < steps->count && steps->items[found->step].kind == STEP_QUERY && !match->paper->fields) {
        gb_query query = steps->items[found->step].query;
        free(place);
        place = text_format(", from %d,%d to %d,%d", query.start.row, query.start.col, query.goal.row,
                            query.goal.col);
    }
    char *text = text_format("%s is wrong on %s%s: %s", plan->sides[match->at_fault].label,
                             match->paper->planned->name, place, found->sentence);
    free(place);
    return text;
}

static bool hold_comparison(contest *under_way, const exam *paper, size_t solver_index, gb_error *error) {
    const duel_plan *plan = under_way->plan;
    duel_outcome *outcome = under_way->outcome;
    duel_row row = {.planned = paper->planned,
                    .fingerprint = workload_fingerprint(paper->planned, &paper->problem)};
    bout match = {
        .running = plan->running, .paper = paper, .random = rng_create(plan->seed, outcome->rows.count)};
    for (int who = 0; who < SIDES; who++)
        match.solvers[who] = row.solvers[who] = side_solver(&plan->sides[who], solver_index);

    if (bout_begin(&match)) fight(under_way, &match, &row);
    const finding *found = &match.seen[match.at_fault].found;
    if (match.result == VERIFIED_DECLINED) row.skipped = text_copy(found->sentence);
    if (match.result == VERIFIED_NOT_RUN)
        gb_fail(error, GB_INVALID, "%s: %s", plan->sides[match.at_fault].label, found->sentence);
    if (match.result == VERIFIED_WRONG) {
        outcome->wrong = describe_fault(plan, &match);
        outcome->wrong_side = match.at_fault;
        outcome->wrong_kind = found->kind;
        LIST_FREE(&row.ratios);
    } else {
        LIST_PUSH(&outcome->rows, row);
    }
    bout_free(&match);
    return match.result != VERIFIED_NOT_RUN;
}

static bool hold_workload(contest *under_way, const workload *planned, size_t solver_count, gb_error *error) {
    exam paper;
    if (!exam_create(planned, &paper, error)) return false;
    bool held = true;
    for (size_t i = 0; held && !under_way->outcome->wrong && i < solver_count; i++)
        held = hold_comparison(under_way, &paper, i, error);
    exam_free(&paper);
    return held;
}

static bool reach_verdict(duel_outcome *outcome, gb_error *error) {
    size_t timed = 0;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        if (outcome->rows.items[i].skipped) continue;
        outcome->found = verdict_join(outcome->found, outcome->rows.items[i].result.found);
        timed++;
    }
    if (outcome->wrong) outcome->found = VERDICT_INCONCLUSIVE;
    if (timed > 0 || outcome->wrong) return true;
    return outcome->rows.count
               ? fail(error, "%s: %s", outcome->rows.items[0].planned->name, outcome->rows.items[0].skipped)
               : fail(error, "there is no workload to time");
}

bool duel_run(const duel_plan *plan, bool shows_progress, duel_outcome *outcome, gb_error *error) {
    size_t old_count = plan->sides[OLD].solvers.count, new_count = plan->sides[NEW].solvers.count;
    size_t solver_count = old_count > new_count ? old_count : new_count;
    *outcome = (duel_outcome){.rule = {plan->threshold, solver_count * plan->workloads.count}};
    double usual = fmax(USUAL_SECONDS, SECONDS_FOR_EACH * (double)outcome->rule.comparisons);
    contest under_way = {plan, outcome, shows_progress ? progress_start() : (progress){0}, clock_ns(),
                         plan->seconds > 0 ? plan->seconds : usual};

    bool held = true;
    for (size_t i = 0; held && !outcome->wrong && i < plan->workloads.count; i++)
        held = hold_workload(&under_way, &plan->workloads.items[i], solver_count, error);
    progress_clear(&under_way.bar);
    outcome->seconds = seconds_since(under_way.started_ns);
    return held && reach_verdict(outcome, error);
}
