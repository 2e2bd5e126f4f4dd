#include "regress/duel/duel.h"

#include "support/clock.h"
#include "support/terminal.h"

static const double DEFAULT_SECONDS = 8.5, SECONDS_FOR_EACH = 4;

enum { SHORT_QUERIES = 1000 };

bool duel_plan_workloads(duel_plan *plan, workload_request *request, bool adds_short, gb_error *error) {
    bool has_files = request->maps.count || request->scenarios.count;
    bool has_generated = request->families.count || request->sizes.count || request->densities.count;
    bool chose_queries =
        request->tasks.count || request->threads.count || request->query_kind || request->queries;
    if (request->sizes.count == 0 && (has_generated || !has_files)) text_list_add(&request->sizes, "256");
    if (!workloads_plan(request, &plan->workloads, error)) return false;
    if (!adds_short || has_files || has_generated || chose_queries) return true;

    workload_request short_queries = *request;
    short_queries.query_kind = "short";
    short_queries.queries = SHORT_QUERIES;
    return workloads_plan(&short_queries, &plan->workloads, error);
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
} running_duel;

/* Each comparison gets an equal share of the time that is left, and stops short of overrunning it. */
static void run_rounds(running_duel *duel, solver_pair *pair, duel_row *row) {
    const duel_outcome *outcome = duel->outcome;
    size_t done = outcome->rows.count, all = outcome->rule.comparisons;
    double share = (duel->seconds - seconds_since(duel->started_ns)) / (double)(all - done);
    uint64_t started = clock_ns();
    sample_list ns[SIDES] = {0};
    for (round_times times; pair_run_round(pair, &times);) {
        for (int who = 0; who < SIDES; who++) LIST_PUSH(&ns[who], times.ns[who]);
        LIST_PUSH(&row->ratios, times.ns[NEW] / times.ns[OLD]);
        size_t rounds = row->ratios.count;
        double spent = seconds_since(started);
        bool is_last = spent + spent / (double)rounds > share;
        if (is_last || (paired_is_look(rounds) && !duel->plan->uses_all_its_time)) {
            row->result = paired_judge(row->ratios.items, rounds, outcome->rule);
            if (is_last || row->result.found != VERDICT_INCONCLUSIVE) break;
        }
        progress_update(&duel->bar, ((double)done + spent / share) / (double)all, "%s, round %zu",
                        row->planned->name, rounds);
    }
    for (int who = 0; who < SIDES; who++) {
        row->ns[who] = median_of(ns[who].items, ns[who].count);
        LIST_FREE(&ns[who]);
    }
}

static bool run_comparison(running_duel *duel, const prepared_workload *prepared, size_t solver_index,
                           gb_error *error) {
    const duel_plan *plan = duel->plan;
    duel_outcome *outcome = duel->outcome;
    duel_row row = {.planned = prepared->planned,
                    .fingerprint = workload_fingerprint(prepared->planned, &prepared->problem)};
    solver_pair pair = {.running = plan->running, .random = rng_create(plan->seed, outcome->rows.count)};
    for (int who = 0; who < SIDES; who++) {
        row.solvers[who] = side_solver(&plan->sides[who], solver_index);
        pair.timers[who] = (checked_timer){.solver = row.solvers[who], .prepared = prepared};
    }
    if (pair_begin(&pair)) run_rounds(duel, &pair, &row);

    int at_fault = pair_side_at_fault(&pair);
    const checked_timer *timer = &pair.timers[at_fault];
    verify_result result = timer->result;
    if (result == VERIFIED_DECLINED) row.skipped = text_copy(timer->seen.found.sentence);
    if (result == VERIFIED_NOT_RUN)
        gb_fail(error, GB_INVALID, "%s: %s", plan->sides[at_fault].label, timer->seen.found.sentence);
    if (result == VERIFIED_WRONG) {
        outcome->wrong = timer_describe_failure(timer, plan->sides[at_fault].label);
        outcome->wrong_side = at_fault;
        outcome->wrong_kind = timer->seen.found.kind;
        LIST_FREE(&row.ratios);
    } else {
        LIST_PUSH(&outcome->rows, row);
    }
    pair_free(&pair);
    return result != VERIFIED_NOT_RUN;
}

static bool duel_on_workload(running_duel *duel, const workload *planned, size_t solver_count,
                             gb_error *error) {
    prepared_workload prepared;
    if (!prepared_workload_create(planned, &prepared, error)) return false;
    bool ran = true;
    for (size_t i = 0; ran && !duel->outcome->wrong && i < solver_count; i++)
        ran = run_comparison(duel, &prepared, i, error);
    prepared_workload_free(&prepared);
    return ran;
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
    double usual = fmax(DEFAULT_SECONDS, SECONDS_FOR_EACH * (double)outcome->rule.comparisons);
    running_duel duel = {plan, outcome, shows_progress ? progress_start() : (progress){0}, clock_ns(),
                         plan->seconds > 0 ? plan->seconds : usual};

    bool ran = true;
    for (size_t i = 0; ran && !outcome->wrong && i < plan->workloads.count; i++)
        ran = duel_on_workload(&duel, &plan->workloads.items[i], solver_count, error);
    progress_clear(&duel.bar);
    outcome->seconds = seconds_since(duel.started_ns);
    return ran && reach_verdict(outcome, error);
}
