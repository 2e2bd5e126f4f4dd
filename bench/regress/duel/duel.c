#include "regress/duel/duel.h"

#include "support/clock.h"
#include "support/terminal.h"

static const double DEFAULT_SECONDS = 25, SECONDS_FOR_EACH = 10;
/* A duel looks at its intervals only now and then, and they narrow unevenly. */
static const double MARGIN_ON_TIME_NEEDED = 1.5;

enum { SHORT_QUERIES = 512 };
/* Each new process of a program with a JIT warms up, so the default time has room for this many. */
enum { WARM_UPS_ALLOWED_FOR = 48 };
/* Once a duel is slower, its other rows get this many rounds, to show what else has changed. */
enum { ROUNDS_ONCE_SLOWER = 24 };

bool duel_plan_workloads(duel_plan *plan, workload_request *request, bool adds_short, gb_error *error) {
    bool has_files = request->maps.count || request->scenarios.count;
    bool generates =
        !has_files || request->families.count || request->sizes.count || request->densities.count;
    bool chose_queries =
        request->tasks.count || request->threads.count || request->query_kind || request->queries;
    if (request->sizes.count == 0 && generates) text_list_add(&request->sizes, "256");
    if (!workloads_plan(request, &plan->workloads, error)) return false;
    plan->asked_workloads = plan->workloads.count;
    if (!adds_short || !generates || chose_queries) return true;

    workload_request short_queries = *request;
    short_queries.maps = short_queries.scenarios = (text_list){0};
    short_queries.query_kind = "short";
    short_queries.queries = SHORT_QUERIES;
    return workloads_plan(&short_queries, &plan->workloads, error);
}

void duel_plan_free(duel_plan *plan) {
    for (int who = 0; who < SIDES; who++) side_close(&plan->sides[who]);
    workloads_free(&plan->workloads);
}

static void drop_rows(duel_outcome *outcome) {
    for (size_t i = 0; i < outcome->rows.count; i++) row_free(&outcome->rows.items[i]);
    LIST_FREE(&outcome->rows);
}

void duel_outcome_free(duel_outcome *outcome) {
    drop_rows(outcome);
    free(outcome->wrong);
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

/* A program that is started for each query prepares nothing, and its memory is mostly its runtime's. The
 * added workloads have the maps of the others, and so nothing new to prepare. */
static bool has_row(const duel_plan *plan, size_t workload_index, const duel_row *row) {
    if (!plan->metrics[row->metric] || !workload_has_metric(row->planned, row->metric)) return false;
    if (row->metric != DUEL_PREPARE && row->metric != DUEL_MEMORY) return true;
    return workload_index < plan->asked_workloads && !row->solvers[OLD]->started_per_query &&
           !row->solvers[NEW]->started_per_query;
}

/* Queries with no route, when they are all that was asked for, are held to the duel's own threshold. */
static double threshold_of(const duel_plan *plan, const duel_row *row) {
    bool is_main = row->metric == DUEL_UNREACHABLE && !workload_has_metric(row->planned, DUEL_QUERY);
    return is_main ? plan->threshold : fmax(plan->threshold, duel_metrics[row->metric].threshold);
}

static void add_contest(running_duel *duel, size_t workload_index, size_t solver_index) {
    const duel_plan *plan = duel->plan;
    duel_outcome *outcome = duel->outcome;
    duel_row row = {.planned = &plan->workloads.items[workload_index], .result.found = VERDICT_INCONCLUSIVE};
    contest added = {.series.planned = row.planned, .first_row = outcome->rows.count};
    solver_pair *pair = &added.series.pair;
    pair->running = plan->running;
    pair->random = rng_create(plan->seed, duel->contests.count);
    for (int who = 0; who < SIDES; who++) {
        row.solvers[who] = side_solver(&plan->sides[who], solver_index);
        pair->timers[who].solver = row.solvers[who];
    }
    for (row.metric = 0; row.metric < DUEL_METRICS; row.metric++) {
        row.rule.threshold = threshold_of(plan, &row);
        if (has_row(plan, workload_index, &row)) LIST_PUSH(&outcome->rows, row);
    }
    added.end_row = outcome->rows.count;
    if (added.end_row > added.first_row) LIST_PUSH(&duel->contests, added);
}

static void add_contests(running_duel *duel) {
    const duel_plan *plan = duel->plan;
    size_t old_count = plan->sides[OLD].solvers.count, new_count = plan->sides[NEW].solvers.count;
    for (size_t workload_index = 0; workload_index < plan->workloads.count; workload_index++)
        for (size_t i = 0; i < old_count || i < new_count; i++) add_contest(duel, workload_index, i);
    duel_outcome *outcome = duel->outcome;
    for (size_t i = 0; i < outcome->rows.count; i++)
        outcome->rows.items[i].rule.comparisons = outcome->rows.count;
}

/* ---- The rounds --------------------------------------------------------------------------- */

/* A row that has met no query of its kind by the first look is on maps that have none. */
static bool is_open(const running_duel *duel, const contest *owner, const duel_row *row) {
    if (row->rounds == 0) return owner->series.rounds < paired_fewest_rounds(row->rule);
    return row->result.found == VERDICT_INCONCLUSIVE || duel->plan->uses_all_its_time;
}

static void record_round(running_duel *duel, contest *owner, const bool *wanted, const round_result *round) {
    owner->is_over = true;
    for (size_t i = owner->first_row; i < owner->end_row; i++) {
        duel_row *row = &duel->outcome->rows.items[i];
        bool was_measured = wanted[row->metric] && row_add_round(row, round);
        if (was_measured && paired_is_look(row->rounds) && !duel->plan->uses_all_its_time) {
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
    if (duel_note_wrong(duel->plan, pair, duel->outcome)) return true;
    int at_fault = pair_side_at_fault(pair);
    const char *reason = pair->timers[at_fault].seen.found.sentence;
    if (pair->timers[at_fault].result == VERIFIED_NOT_RUN)
        return fail(error, "%s: %s", duel->plan->sides[at_fault].label, reason);
    duel_row *rows = duel->outcome->rows.items;
    for (size_t i = owner->first_row; i < owner->end_row; i++) rows[i].rounds = 0;
    rows[owner->first_row].skipped = text_copy(reason);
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

static void drop_unmeasured_rows(duel_outcome *outcome) {
    size_t kept = 0;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        duel_row *row = &outcome->rows.items[i];
        if (row->rounds > 0 || row->skipped)
            outcome->rows.items[kept++] = *row;
        else
            row_free(row);
    }
    outcome->rows.count = kept;
}

/* Rows that are still open get their last look. */
static bool reach_verdict(duel_outcome *outcome, gb_error *error) {
    drop_unmeasured_rows(outcome);
    size_t timed = 0;
    outcome->found = VERDICT_SAME;
    for (size_t i = 0; i < outcome->rows.count; i++) {
        duel_row *row = &outcome->rows.items[i];
        if (row->skipped) continue;
        if (row->result.found == VERDICT_INCONCLUSIVE) row_judge(row);
        outcome->found = verdict_join(outcome->found, row->result.found);
        timed++;
    }
    if (timed > 0) return true;
    return outcome->rows.count
               ? fail(error, "%s: %s", outcome->rows.items[0].planned->name, outcome->rows.items[0].skipped)
               : fail(error, "there is nothing to time: these workloads have none of the --metrics");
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
    while (ran && !outcome->wrong) {
        contest *next = next_contest(&duel);
        if (!next) break;
        progress_update(&bar, seconds_since(duel.started_ns) / duel.seconds, "%s, round %zu",
                        next->series.planned->name, next->series.rounds + 1);
        ran = run_round(&duel, next, error);
    }
    progress_clear(&bar);
    for (size_t i = 0; i < duel.contests.count; i++) round_series_free(&duel.contests.items[i].series);
    LIST_FREE(&duel.contests);
    outcome->seconds = seconds_since(duel.started_ns);
    return ran && (outcome->wrong || reach_verdict(outcome, error));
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
