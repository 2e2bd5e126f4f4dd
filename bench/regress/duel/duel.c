#include "regress/duel/duel.h"

#include "regress/duel/gate.h"
#include "support/clock.h"
#include "support/terminal.h"

static const double DEFAULT_SECONDS = 25, SECONDS_FOR_EACH = 10;
/* A duel looks at its intervals only now and then, and they narrow unevenly. */
static const double MARGIN_ON_TIME_NEEDED = 1.5;

/* Short queries wait on the caches, so their time varies by some percent with the pages that a process is
 * given. What they are added to show is many times that. */
static const double ADDED_SHORT_THRESHOLD = 0.05;

enum { SHORT_QUERIES = 512 };
/* Each new process of a program with a JIT warms up, so the default time has room for this many. */
enum { WARM_UPS_ALLOWED_FOR = 48 };
/* Once a duel is slower, its other rows get this many rounds, to show what else has changed. */
enum { ROUNDS_ONCE_SLOWER = 24 };

static bool add_entries(duel_plan *plan, const workload_request *request, duel_entry entry, gb_error *error) {
    workload_list asked = {0};
    if (!workloads_plan(request, &asked, error)) {
        workloads_free(&asked);
        return false;
    }
    for (size_t i = 0; i < asked.count; i++) {
        entry.workload = workloads_add(&plan->workloads, asked.items[i]);
        bool is_listed = false;
        for (size_t k = 0; k < plan->entries.count; k++)
            is_listed |= plan->entries.items[k].workload == entry.workload &&
                         plan->entries.items[k].solver == entry.solver;
        if (!is_listed) LIST_PUSH(&plan->entries, entry);
    }
    LIST_FREE(&asked);
    return true;
}

static bool plan_workloads(duel_plan *plan, const workload_request *request, bool adds_short, size_t solver,
                           gb_error *error) {
    static char *usual_size = "256";
    bool has_files = request->maps.count || request->scenarios.count;
    bool generates =
        !has_files || request->families.count || request->sizes.count || request->densities.count;
    bool chose_queries =
        request->tasks.count || request->threads.count || request->query_kind || request->queries;
    workload_request asked = *request;
    if (asked.sizes.count == 0 && generates) asked.sizes = (text_list){.items = &usual_size, .count = 1};
    if (!add_entries(plan, &asked, (duel_entry){.solver = solver}, error)) return false;
    if (!adds_short || !generates || chose_queries) return true;

    workload_request short_queries = asked;
    short_queries.maps = short_queries.scenarios = (text_list){0};
    short_queries.query_kind = "short";
    short_queries.queries = SHORT_QUERIES;
    return add_entries(plan, &short_queries, (duel_entry){.solver = solver, .is_added = true}, error);
}

bool duel_plan_workloads(duel_plan *plan, const workload_request *request, bool adds_short, gb_error *error) {
    return plan_workloads(plan, request, adds_short, EVERY_SOLVER, error);
}

bool duel_plan_workloads_for(duel_plan *plan, const workload_request *request, size_t solver,
                             gb_error *error) {
    workload_request own = *request;
    own.rules = rule_choices_with(&request->rules, side_solver(&plan->sides[NEW], solver)->rules);
    bool planned = plan_workloads(plan, &own, true, solver, error);
    rule_choices_free(&own.rules);
    return planned;
}

void duel_plan_free(duel_plan *plan) {
    for (int who = 0; who < SIDES; who++) side_close(&plan->sides[who]);
    workloads_free(&plan->workloads);
    LIST_FREE(&plan->entries);
    text_list_free(&plan->warnings);
}

static void drop_rows(duel_outcome *outcome) {
    for (size_t i = 0; i < outcome->rows.count; i++) row_free(&outcome->rows.items[i]);
    LIST_FREE(&outcome->rows);
    LIST_FREE(&outcome->unmeasured);
}

void duel_outcome_free(duel_outcome *outcome) {
    drop_rows(outcome);
    free(outcome->wrong);
    free(outcome->declined);
    free(outcome->mended);
    *outcome = (duel_outcome){0};
}

/* ---- The rows ----------------------------------------------------------------------------- */

/* One pair of solvers on one workload. Its rounds serve all of its rows. */
typedef struct {
    round_series series;
    size_t first_row, end_row;
    double seconds;
    bool is_over;
} contest;

typedef struct {
    const duel_plan *plan;
    duel_outcome *outcome;
    LIST(contest) contests;
    uint64_t started_ns;
    double seconds;
} running_duel;

/* The added workloads have the maps of the others, and so nothing new to prepare or hold. */
static bool is_asked_for(const duel_plan *plan, const duel_entry *entry, const duel_row *row) {
    bool is_of_the_map = row->metric == DUEL_PREPARE || row->metric == DUEL_MEMORY;
    if (is_of_the_map && entry->is_added) return false;
    bool is_chosen = plan->metrics.is_all || plan->metrics.named[row->metric];
    return is_chosen && workload_has_metric(row->planned, row->metric);
}

/* NULL if it can be measured. */
static const char *obstacle_to(const duel_row *row) {
    const candidate *old = row->solvers[OLD], *new = row->solvers[NEW];
    if (row->metric != DUEL_PREPARE && row->metric != DUEL_MEMORY) return NULL;
    if (old->started_per_query || new->started_per_query) return "a side is started anew for each query";
    if ((old->kind == CANDIDATE_PROTOCOL) != (new->kind == CANDIDATE_PROTOCOL))
        return "one side's figure would be a whole program's, and the other's only a solver's";
    return NULL;
}

static void note_unmeasured(duel_outcome *outcome, unmeasured_metric missing) {
    for (size_t i = 0; i < outcome->unmeasured.count; i++) {
        const unmeasured_metric *noted = &outcome->unmeasured.items[i];
        if (noted->planned == missing.planned && noted->metric == missing.metric) return;
    }
    LIST_PUSH(&outcome->unmeasured, missing);
}

/* Queries with no route, when they are all that was asked for, are held to the duel's own threshold. */
static double threshold_of(const duel_plan *plan, const duel_entry *entry, const duel_row *row) {
    bool is_main = row->metric == DUEL_UNREACHABLE && !workload_has_metric(row->planned, DUEL_QUERY);
    if (is_main) return plan->threshold;
    double threshold = fmax(plan->threshold, duel_metrics[row->metric].threshold);
    return entry->is_added ? fmax(threshold, ADDED_SHORT_THRESHOLD) : threshold;
}

static void add_contest(running_duel *duel, const duel_entry *entry, size_t solver_index) {
    const duel_plan *plan = duel->plan;
    duel_outcome *outcome = duel->outcome;
    duel_row row = {.planned = &plan->workloads.items[entry->workload], .result.found = VERDICT_INCONCLUSIVE};
    contest added = {.series.planned = row.planned, .first_row = outcome->rows.count};
    solver_pair *pair = &added.series.pair;
    pair->running = plan->running;
    pair->random = rng_create(plan->seed, duel->contests.count);
    for (int who = 0; who < SIDES; who++) {
        row.solvers[who] = side_solver(&plan->sides[who], solver_index);
        pair->timers[who].solver = row.solvers[who];
    }
    for (row.metric = 0; row.metric < DUEL_METRICS; row.metric++) {
        row.rule.threshold = threshold_of(plan, entry, &row);
        added.series.thresholds[row.metric] = row.rule.threshold;
        if (!is_asked_for(plan, entry, &row)) continue;
        if (obstacle_to(&row))
            note_unmeasured(outcome, (unmeasured_metric){row.planned, row.metric, obstacle_to(&row)});
        else
            LIST_PUSH(&outcome->rows, row);
    }
    added.end_row = outcome->rows.count;
    if (added.end_row > added.first_row) LIST_PUSH(&duel->contests, added);
}

static void note_absent_metrics(const duel_plan *plan, duel_outcome *outcome) {
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++) {
        bool is_absent = plan->metrics.named[metric] && metric != DUEL_SEALED;
        for (size_t i = 0; i < plan->workloads.count; i++)
            if (workload_has_metric(&plan->workloads.items[i], metric)) is_absent = false;
        if (is_absent) note_unmeasured(outcome, (unmeasured_metric){NULL, metric, "no workload has it"});
    }
}

static void add_contests(running_duel *duel) {
    const duel_plan *plan = duel->plan;
    size_t old_count = plan->sides[OLD].solvers.count, new_count = plan->sides[NEW].solvers.count;
    for (size_t k = 0; k < plan->entries.count; k++) {
        const duel_entry *entry = &plan->entries.items[k];
        for (size_t i = 0; i < old_count || i < new_count; i++)
            if (entry->solver == EVERY_SOLVER || entry->solver == i) add_contest(duel, entry, i);
    }
    duel_outcome *outcome = duel->outcome;
    for (size_t i = 0; i < outcome->rows.count; i++)
        outcome->rows.items[i].rule.comparisons = outcome->rows.count;
    note_absent_metrics(plan, outcome);
}

/* ---- The rounds --------------------------------------------------------------------------- */

/* A row that has met no query of its kind by the first look is on maps that have none. */
static bool is_open(const running_duel *duel, const contest *owner, const duel_row *row) {
    if (row->samples.count == 0) return owner->series.rounds < paired_fewest_rounds(row->rule);
    return row->result.found == VERDICT_INCONCLUSIVE || duel->plan->uses_all_its_time;
}

static void record_round(running_duel *duel, contest *owner, const bool *wanted, const round_result *round) {
    owner->is_over = true;
    for (size_t i = owner->first_row; i < owner->end_row; i++) {
        duel_row *row = &duel->outcome->rows.items[i];
        bool was_measured = wanted[row->metric] && row_add_round(row, round);
        if (was_measured && paired_is_look(row->samples.count) && !duel->plan->uses_all_its_time) {
            row_judge(row);
            duel->outcome->found = verdict_join(duel->outcome->found, row->result.found);
        }
        if (is_open(duel, owner, row)) owner->is_over = false;
    }
}

bool duel_note_wrong(const duel_plan *plan, const solver_pair *pair, duel_outcome *outcome) {
    int at_fault = pair_side_at_fault(pair);
    const checked_timer *timer = &pair->timers[at_fault];
    if (timer->result != VERIFIED_WRONG) return false;
    outcome->wrong = timer_describe_failure(timer, plan->sides[at_fault].label);
    outcome->wrong_side = at_fault;
    outcome->wrong_kind = timer->seen.found.kind;
    outcome->found = VERDICT_INCONCLUSIVE;
    drop_rows(outcome);
    return true;
}

static bool record_failure(running_duel *duel, contest *owner, gb_error *error) {
    const solver_pair *pair = &owner->series.pair;
    if (duel->plan->is_gate) {
        double share = duel->seconds / (double)duel->contests.count;
        if (!gate_judge_failure(duel->plan, &owner->series, share, duel->outcome, error)) return false;
    } else if (duel_note_wrong(duel->plan, pair, duel->outcome)) {
        return true;
    }
    int at_fault = pair_side_at_fault(pair);
    const char *reason = pair->timers[at_fault].seen.found.sentence;
    if (pair->timers[at_fault].result == VERIFIED_NOT_RUN)
        return fail(error, "%s: %s", duel->plan->sides[at_fault].label, reason);
    duel_row *rows = duel->outcome->rows.items;
    for (size_t i = owner->first_row; i < owner->end_row; i++) rows[i].samples.count = 0;
    bool was_wrong = pair->timers[at_fault].result == VERIFIED_WRONG;
    rows[owner->first_row].skipped =
        was_wrong ? text_format("%s is wrong here: %s", duel->plan->sides[at_fault].label, reason)
                  : text_copy(reason);
    owner->is_over = true;
    return true;
}

static bool run_round(running_duel *duel, contest *owner, gb_error *error) {
    duel_row *rows = duel->outcome->rows.items;
    bool wanted[DUEL_METRICS] = {0};
    for (size_t i = owner->first_row; i < owner->end_row; i++)
        wanted[rows[i].metric] = is_open(duel, owner, &rows[i]);
    uint64_t started_ns = clock_ns();
    round_result round;
    round_status status = round_run(&owner->series, wanted, &round, error);
    owner->seconds += seconds_since(started_ns);
    for (size_t i = owner->first_row; i < owner->end_row; i++)
        rows[i].fingerprint = owner->series.fingerprint;
    if (status == ROUND_DONE) record_round(duel, owner, wanted, &round);
    round_result_free(&round);
    return status == ROUND_DONE || (status == ROUND_SIDE_FAILED && record_failure(duel, owner, error));
}

/* Every contest gets one round, and no other that would overrun the duel's time. */
static bool wants_round(const running_duel *duel, const contest *owner) {
    size_t rounds = owner->series.rounds;
    if (owner->is_over || (duel->outcome->found == VERDICT_SLOWER && rounds >= ROUNDS_ONCE_SLOWER))
        return false;
    return rounds == 0 || seconds_since(duel->started_ns) + owner->seconds / (double)rounds <= duel->seconds;
}

/* The one that has had the least time, so that what a decided contest leaves goes to the others. */
static contest *next_contest(const running_duel *duel) {
    contest *next = NULL;
    for (size_t i = 0; i < duel->contests.count; i++) {
        contest *other = &duel->contests.items[i];
        if (wants_round(duel, other) && (!next || other->seconds < next->seconds)) next = other;
    }
    return next;
}

/* ---- The verdict -------------------------------------------------------------------------- */

/* Sealed starts count as unreachable, so either of those two rows is enough. */
static void note_empty_rows(duel_outcome *outcome, const contest *owner) {
    const duel_row *rows = outcome->rows.items;
    if (rows[owner->first_row].skipped) return;
    bool is_empty[DUEL_METRICS] = {0};
    for (size_t i = owner->first_row; i < owner->end_row; i++)
        is_empty[rows[i].metric] = rows[i].samples.count == 0;
    is_empty[DUEL_UNREACHABLE] &= is_empty[DUEL_SEALED];
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++)
        if (is_empty[metric] && metric != DUEL_SEALED)
            note_unmeasured(outcome, (unmeasured_metric){owner->series.planned, metric,
                                                         "it gave no such query that both sides take"});
}

static void drop_unmeasured_rows(duel_outcome *outcome) {
    size_t kept = 0;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        duel_row *row = &outcome->rows.items[i];
        if (row->samples.count > 0 || row->skipped)
            outcome->rows.items[kept++] = *row;
        else
            row_free(row);
    }
    outcome->rows.count = kept;
}

/* For the rows that are still open. A slow solver never answers enough queries for a tail, which would leave
 * its every duel inconclusive; so unless the tail was named, it is then given up. */
static void take_last_look(const duel_plan *plan, duel_outcome *outcome) {
    for (size_t i = 0; i < outcome->rows.count; i++) {
        duel_row *row = &outcome->rows.items[i];
        if (row->result.found == VERDICT_INCONCLUSIVE) row_judge(row);
        if (!row->lacks_queries || plan->metrics.named[DUEL_TAIL]) continue;
        note_unmeasured(outcome,
                        (unmeasured_metric){row->planned, DUEL_TAIL, "there was no time for enough queries"});
        row->samples.count = 0;
    }
}

static bool reach_verdict(const duel_plan *plan, duel_outcome *outcome, gb_error *error) {
    take_last_look(plan, outcome);
    drop_unmeasured_rows(outcome);
    size_t timed = 0;
    outcome->found = VERDICT_SAME;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        duel_row *row = &outcome->rows.items[i];
        if (row->skipped) continue;
        outcome->found = verdict_join(outcome->found, row->result.found);
        timed++;
    }
    if (timed == 0) outcome->found = VERDICT_INCONCLUSIVE;
    if (timed > 0 || outcome->new_passed_alone) return true;
    if (outcome->rows.count > 0)
        return fail(error, "%s: %s", outcome->rows.items[0].planned->name, outcome->rows.items[0].skipped);
    if (outcome->unmeasured.count == 0) return fail(error, "there is nothing to time");
    const unmeasured_metric *first = &outcome->unmeasured.items[0];
    return fail(error, "there is nothing to time: %s cannot be measured, since %s",
                duel_metrics[first->metric].name, first->reason);
}

bool duel_run(const duel_plan *plan, bool shows_progress, duel_outcome *outcome, gb_error *error) {
    *outcome = (duel_outcome){0};
    running_duel duel = {.plan = plan, .outcome = outcome, .started_ns = clock_ns()};
    add_contests(&duel);
    double usual = fmax(DEFAULT_SECONDS, SECONDS_FOR_EACH * (double)duel.contests.count);
    for (size_t i = 0; i < duel.contests.count; i++)
        for (int who = 0; who < SIDES; who++)
            usual +=
                WARM_UPS_ALLOWED_FOR * duel.contests.items[i].series.pair.timers[who].solver->warm_up_seconds;
    duel.seconds = plan->seconds > 0 ? plan->seconds : usual;

    progress bar = shows_progress ? progress_start() : (progress){0};
    bool ran = true;
    if (plan->is_gate) gate_compare_conventions(plan, outcome);
    while (ran && !duel_was_stopped(outcome)) {
        contest *next = next_contest(&duel);
        if (!next) break;
        progress_update(&bar, seconds_since(duel.started_ns) / duel.seconds, "%s, round %zu",
                        next->series.planned->name, next->series.rounds + 1);
        ran = run_round(&duel, next, error);
    }
    progress_clear(&bar);
    for (size_t i = 0; i < duel.contests.count; i++) {
        if (!duel_was_stopped(outcome)) note_empty_rows(outcome, &duel.contests.items[i]);
        round_series_free(&duel.contests.items[i].series);
    }
    LIST_FREE(&duel.contests);
    outcome->seconds = seconds_since(duel.started_ns);
    if (!ran) return false;
    if (!duel_was_stopped(outcome)) return reach_verdict(plan, outcome, error);
    outcome->found = VERDICT_INCONCLUSIVE;
    drop_rows(outcome);
    return true;
}

double duel_queries_to_repay(const duel_outcome *outcome, const duel_row *row) {
    if (row->skipped || row->metric != DUEL_PREPARE || row->result.found != VERDICT_SLOWER) return 0;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *other = &outcome->rows.items[i];
        bool is_same_contest = other->planned == row->planned && other->solvers[OLD] == row->solvers[OLD] &&
                               other->solvers[NEW] == row->solvers[NEW];
        bool is_query = other->metric == DUEL_QUERY || other->metric == DUEL_FIELD;
        if (!is_same_contest || !is_query || other->result.found != VERDICT_FASTER) continue;
        double saved_ns = other->median.of[OLD] * (1 - other->result.ratio);
        return ceil((row->median.of[NEW] - row->median.of[OLD]) / saved_ns);
    }
    return 0;
}

bool duel_is_undecided(const duel_outcome *outcome) {
    for (size_t i = 0; outcome->found != VERDICT_SLOWER && i < outcome->rows.count; i++)
        if (!outcome->rows.items[i].skipped && outcome->rows.items[i].result.found == VERDICT_INCONCLUSIVE)
            return true;
    return false;
}

duel_needs duel_needs_to_decide(const duel_outcome *outcome) {
    duel_needs needs = {0, 0};
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (row->skipped || row->result.found != VERDICT_INCONCLUSIVE) continue;
        row_needs own = row_needs_to_decide(row);
        needs.seconds =
            fmax(needs.seconds, ceil(MARGIN_ON_TIME_NEEDED * own.times_longer * outcome->seconds));
        needs.threshold = fmax(needs.threshold, ceil(1000 * own.threshold) / 1000);
    }
    return needs;
}
