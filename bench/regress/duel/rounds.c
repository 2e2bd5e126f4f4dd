#include "regress/duel/rounds.h"

#include "support/clock.h"

/* A turn is short enough that both sides meet the same machine, and long enough to hide the cost of
 * switching between them. A round is short because it is the number of rounds that narrows the interval. */
static const double TURN_NS = 5e5, MAX_PASS_NS = 3e7, WARM_UP_NS = 1e6;
/* Quick steps are repeated to fill a pass. At a fine threshold, that makes timing about a third of a round.
 */
static const double FINE_THRESHOLD = 0.02, FINE_PASS_NS = 1.5e7, MIN_PASS_NS = 8e5;
/* A query that takes this long can be a turn of its own. */
static const double LONG_QUERY_NS = 5e4;

enum { MAX_STEPS_IN_A_PASS = 1 << 14, MAX_FIELD_REPEATS = 4 };
enum { MAX_QUERIES_TIMED_ALONE = 256, MAX_LEAD_IN = 128 };

static const duel_metric batched_metrics[] = {DUEL_QUERY, DUEL_FIELD, DUEL_UNREACHABLE, DUEL_SEALED};

typedef struct {
    round_series *series;
    solver_pair *pair;
    const bool *wanted;
    round_result *result;
    bool times_each_query; /* so the times for the tail also add up to DUEL_QUERY's */
    index_list lead_in;
    figure_list query_times; /* the first queries of DUEL_QUERY's batch, each alone */
    int pair_number;         /* which of the PROCESS_PAIRS is running */
    figure_list turns[DUEL_METRICS][PROCESS_PAIRS];
    figure_pair edit_ns;
    size_t passes[DUEL_METRICS];
} running_round;

static size_t count_within(double ns, double ns_for_each, size_t most) {
    return (size_t)fmax(1, fmin(ns / fmax(ns_for_each, 1), (double)most));
}

/* ---- Checking, and memory ----------------------------------------------------------------- */

/* A query that either side cannot be asked is left out for both. */
static void choose_steps(running_round *round) {
    const prepared_workload *prepared = pair_workload(round->pair);
    const checked_timer *timers = round->pair->timers;
    bool *can_ask = must_allocate(prepared->problem.steps.count + 1, sizeof *can_ask);
    for (size_t i = 0; i < prepared->problem.steps.count; i++)
        can_ask[i] = prepared->fields ||
                     !(timers[OLD].seen.answers[i].declined || timers[NEW].seen.answers[i].declined);
    round_sort_steps(prepared, can_ask, round->result->batches);
    free(can_ask);

    for (size_t i = 0; prepared->planned->threads == 1 && i < COUNT_OF(batched_metrics); i++) {
        step_batch *batch = &round->result->batches[batched_metrics[i]];
        size_t most = count_within(MAX_PASS_NS, round->series->query_ns[batched_metrics[i]], batch->queries);
        round_thin_batch(batch, most, &round->pair->random);
    }
}

static bool run_chosen_steps(running_round *round, checked_timer *timer) {
    for (size_t i = 0; i < COUNT_OF(batched_metrics); i++) {
        const index_list *steps = &round->result->batches[batched_metrics[i]].steps;
        timed_sample unused;
        if (steps->count > 0 && !timer_sample(timer, steps->items, steps->count, 1, &unused)) return false;
    }
    return true;
}

static bool measure_memory(running_round *round, int who) {
    checked_timer *timer = &round->pair->timers[who];
    runner_memory memory;
    run_error fault;
    if (!runner_measure_memory(timer->run, &memory, &fault))
        return timer_fail(timer, &fault, RUN_ERROR_NO_STEP);
    round->result->figures[DUEL_MEMORY].of[who] = fmax((double)memory.peak, 1);
    return true;
}

/* Until a round has been timed, the check is all there is to size one by. */
static void guess_query_time(round_series *series, double check_ns) {
    double queries = (double)problem_count_steps(&series->prepared.problem, STEP_QUERY);
    for (size_t i = 0; i < COUNT_OF(batched_metrics); i++) {
        double *query_ns = &series->query_ns[batched_metrics[i]];
        *query_ns = fmax(*query_ns, check_ns / fmax(queries, 1));
    }
}

/* In a process that is not timed: it has guard pages, and follows the peak of its heap. A file's own
 * queries are checked once, and after that only run for the sake of their memory. */
static bool check_side(running_round *round, int who) {
    checked_timer *timer = &round->pair->timers[who];
    bool is_first = round->series->rounds == 0;
    if (timer->has_passed && !round->wanted[DUEL_MEMORY]) return true;
    bool passed = timer_start(timer, &round->pair->running);
    uint64_t started_ns = clock_ns();
    passed = passed && (timer->has_passed ? run_chosen_steps(round, timer) : timer_check(timer));
    if (is_first) guess_query_time(round->series, (double)(clock_ns() - started_ns));
    passed = passed && (!round->wanted[DUEL_MEMORY] || measure_memory(round, who));
    passed = passed && (!is_first || timer_unload(timer));
    timer_stop(timer);
    return passed;
}

static bool check_and_choose_steps(running_round *round) {
    bool was_checked = round->pair->timers[OLD].has_passed;
    if (was_checked) choose_steps(round);
    if (!check_side(round, OLD) || !check_side(round, NEW)) return false;
    if (!was_checked) choose_steps(round);

    size_t queries = 0;
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++)
        queries += round->result->batches[metric].queries;
    return queries > 0 || round->series->rounds > 0 ||
           timer_decline(&round->pair->timers[OLD], "it has no query that both sides can be asked");
}

/* ---- Timing ------------------------------------------------------------------------------- */

static void note_turn(running_round *round, duel_metric metric, const timed_sample spent[SIDES]) {
    figure_pair query_ns = {{spent[OLD].query_ns, spent[NEW].query_ns}};
    LIST_PUSH(&round->turns[metric][round->pair_number], query_ns);
    for (int who = 0; who < SIDES; who++) round->edit_ns.of[who] += spent[who].edit_ns;
}

/* The batch's last queries page the solver's memory in. Edits must be undone, so they all run. */
static bool warm_up(running_round *round, duel_metric metric) {
    const step_batch *batch = &round->result->batches[metric];
    size_t count = count_within(WARM_UP_NS, round->series->query_ns[metric], batch->queries / 2);
    if (batch->edits > 0 || round->series->planned->threads > 1) count = batch->steps.count;
    timed_sample unused[SIDES] = {0};
    return pair_take_turn(round->pair, batch->steps.items + batch->steps.count - count, count, unused);
}

/* A process lives for few long queries. Asking the shortest a random number of times first lets a cost
 * that comes every so many calls fall on any of them. */
static void choose_lead_in(running_round *round) {
    const index_list *steps = &round->result->batches[DUEL_QUERY].steps;
    const double *optima = pair_workload(round->pair)->optima;
    size_t shortest = steps->items[0];
    for (size_t i = 1; i < steps->count; i++)
        if (optima[steps->items[i]] < optima[shortest]) shortest = steps->items[i];

    double share = fmin(1, optima[shortest] / fmax(optima[steps->items[steps->count / 2]], 1));
    size_t most = count_within(MAX_PASS_NS / 4, share * round->series->query_ns[DUEL_QUERY], MAX_LEAD_IN);
    index_list_append(&round->lead_in, &(index_list){.items = &shortest, .count = 1},
                      1 + rng_below(&round->pair->random, most));
}

/* Both pairs of processes get the same calls up to here. So the lesser of a query's times drops what the
 * machine added to one of them, and keeps whatever the solver does. */
static bool time_each_query(running_round *round) {
    const index_list *steps = &round->result->batches[DUEL_QUERY].steps;
    figure_list *times = &round->query_times;
    size_t count = steps->count;
    if (!round->times_each_query && count > MAX_QUERIES_TIMED_ALONE) count = MAX_QUERIES_TIMED_ALONE;
    timed_sample unused[SIDES] = {0};
    if (round->lead_in.count > 0 &&
        !pair_take_turn(round->pair, round->lead_in.items, round->lead_in.count, unused))
        return false;

    for (size_t i = 0; i < count; i++) {
        timed_sample spent[SIDES] = {0};
        if (!pair_take_turn(round->pair, &steps->items[i], 1, spent)) return false;
        if (i == times->count) LIST_PUSH(times, (figure_pair){{INFINITY, INFINITY}});
        for (int who = 0; who < SIDES; who++)
            times->items[i].of[who] = fmin(times->items[i].of[who], fmax(spent[who].query_ns, 1));
        if (round->times_each_query) note_turn(round, DUEL_QUERY, spent);
    }
    round->passes[DUEL_QUERY] += round->times_each_query;
    return true;
}

/* Noise falls with the square root of the time, so a wider threshold needs much less of it. */
static double least_pass_ns(const round_series *series, duel_metric metric) {
    double share = pow(FINE_THRESHOLD / fmax(series->thresholds[metric], FINE_THRESHOLD), 2);
    return fmax(share * FINE_PASS_NS, MIN_PASS_NS);
}

static bool time_batch(running_round *round, duel_metric metric) {
    const step_batch *batch = &round->result->batches[metric];
    double batch_ns = round->series->query_ns[metric] * (double)batch->queries;
    double least_ns = least_pass_ns(round->series, metric);
    size_t most_repeats = metric == DUEL_FIELD ? MAX_FIELD_REPEATS : MAX_STEPS_IN_A_PASS / batch->steps.count;
    size_t repeats = count_within(least_ns, batch_ns, most_repeats);
    index_list steps = {0};
    index_list_append(&steps, &batch->steps, repeats);

    double step_ns = batch_ns / (double)batch->steps.count;
    size_t turn = count_within(fmin(TURN_NS, least_ns / 2), step_ns, steps.count);
    if (round->series->planned->threads > 1) turn = steps.count;
    bool timed = true;
    for (size_t first = 0; timed && first < steps.count; first += turn) {
        size_t left = steps.count - first;
        timed_sample spent[SIDES] = {0};
        timed = pair_take_turn(round->pair, steps.items + first, left < turn ? left : turn, spent);
        note_turn(round, metric, spent);
    }
    round->passes[metric] += repeats;
    LIST_FREE(&steps);
    return timed;
}

static bool wants_batch(const running_round *round, duel_metric metric) {
    bool is_wanted = round->wanted[metric] || (metric == DUEL_QUERY && round->wanted[DUEL_EDIT]);
    return is_wanted && round->result->batches[metric].queries > 0;
}

static bool wants_tail(const running_round *round) {
    return round->wanted[DUEL_TAIL] && round->result->batches[DUEL_QUERY].queries > 0;
}

/* A first preparation is short and cold, so the least of its times is the steadiest. */
static void note_preparation(running_round *round) {
    for (int who = 0; who < SIDES; who++) {
        double ns = fmax((double)round->pair->timers[who].loaded.prepare_ns, 1);
        double *least = &round->result->figures[DUEL_PREPARE].of[who];
        if (*least == 0 || ns < *least) *least = ns;
    }
}

static bool time_new_processes(running_round *round, int leader) {
    if (!pair_start(round->pair, leader)) return false;
    note_preparation(round);
    for (size_t i = 0; i < COUNT_OF(batched_metrics); i++) {
        duel_metric metric = batched_metrics[i];
        bool is_timed_alone = metric == DUEL_QUERY && wants_tail(round);
        bool is_batched = wants_batch(round, metric) && !(is_timed_alone && round->times_each_query);
        if ((is_timed_alone || is_batched) && !warm_up(round, metric)) return false;
        if (is_timed_alone && !time_each_query(round)) return false;
        if (is_batched && !time_batch(round, metric)) return false;
    }
    return true;
}

static void work_out_figures(running_round *round, duel_metric metric) {
    const step_batch *batch = &round->result->batches[metric];
    figure_pair *figures = round->result->figures;
    double passes = (double)round->passes[metric];
    if (passes == 0) return;
    figure_pair ns = turns_total(round->turns[metric]);
    for (int who = 0; who < SIDES; who++) {
        figures[metric].of[who] = fmax(ns.of[who], 1) / (passes * (double)batch->queries);
        if (batch->edits == 0) continue;
        figures[DUEL_EDIT].of[who] = fmax(round->edit_ns.of[who], 1) / (passes * (double)batch->edits);
        ns.of[who] += round->edit_ns.of[who];
    }
    round->series->query_ns[metric] = larger_figure(ns) / (passes * (double)batch->queries);
}

static void note_slowest_query(running_round *round) {
    figure_pair *slowest = &round->result->figures[DUEL_TAIL];
    for (size_t i = 0; i < round->query_times.count; i++)
        if (larger_figure(round->query_times.items[i]) > larger_figure(*slowest))
            *slowest = round->query_times.items[i];
    round->result->queries_timed_alone = round->query_times.count;
}

static bool time_round(running_round *round) {
    const round_series *series = round->series;
    double query_ns = series->query_ns[DUEL_QUERY];
    double batch_ns = query_ns * (double)round->result->batches[DUEL_QUERY].queries;
    bool needs_one_pass = 2 * batch_ns > least_pass_ns(series, DUEL_QUERY);
    round->times_each_query = wants_tail(round) && query_ns >= LONG_QUERY_NS && needs_one_pass;
    if (wants_tail(round)) choose_lead_in(round);
    /* Going first or second changes a time by several percent. The second pair of processes takes every turn
     * in the other order, which cancels that. */
    int leader = (int)rng_below(&round->pair->random, SIDES);
    bool timed = true;
    for (; timed && round->pair_number < PROCESS_PAIRS; round->pair_number++)
        timed = time_new_processes(round, leader ^ round->pair_number);
    pair_stop(round->pair);
    LIST_FREE(&round->lead_in);
    for (size_t i = 0; timed && i < COUNT_OF(batched_metrics); i++)
        work_out_figures(round, batched_metrics[i]);
    if (timed) note_slowest_query(round);
    LIST_FREE(&round->query_times);
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++)
        for (int i = 0; i < PROCESS_PAIRS; i++) LIST_FREE(&round->turns[metric][i]);
    return timed;
}

/* ---- A whole round ------------------------------------------------------------------------ */

static round_recipe next_recipe(const round_series *series, const bool wanted[DUEL_METRICS]) {
    const workload *planned = series->planned;
    duel_metric metric = DUEL_QUERY;
    while (!workload_has_metric(planned, metric)) metric++;
    int most =
        wanted[DUEL_TAIL] && planned->queries < TAIL_ROUND_QUERIES ? TAIL_ROUND_QUERIES : planned->queries;
    size_t queries = count_within(MAX_PASS_NS, series->query_ns[metric], (size_t)most);
    return (round_recipe){series->rounds, planned->threads > 1 ? planned->queries : (int)queries,
                          wanted[DUEL_UNREACHABLE] || wanted[DUEL_SEALED]};
}

static bool prepare_round(round_series *series, round_recipe recipe, gb_error *error) {
    if (recipe.number > 0 && workload_has_own_queries(series->planned)) return true;
    prepared_workload_free(&series->prepared);
    if (!round_prepare(series->planned, recipe, &series->prepared, error)) return false;
    if (recipe.number == 0)
        series->fingerprint = workload_fingerprint(series->planned, &series->prepared.problem);
    pair_switch(&series->pair, &series->prepared);
    return true;
}

round_status round_run(round_series *series, const bool wanted[DUEL_METRICS], round_result *result,
                       gb_error *error) {
    *result = (round_result){.recipe = next_recipe(series, wanted)};
    if (!prepare_round(series, result->recipe, error)) return ROUND_NOT_PREPARED;
    running_round round = {.series = series, .pair = &series->pair, .wanted = wanted, .result = result};
    bool done = check_and_choose_steps(&round) && time_round(&round);
    series->rounds++;
    return done ? ROUND_DONE : ROUND_SIDE_FAILED;
}

void round_result_free(round_result *result) {
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++) LIST_FREE(&result->batches[metric].steps);
}

void round_series_free(round_series *series) {
    pair_free(&series->pair);
    prepared_workload_free(&series->prepared);
}
