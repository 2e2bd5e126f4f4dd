#include "regress/duel/bout.h"

#include <sched.h>

#include "support/clock.h"

/* A turn is short enough that both sides meet the same machine, and long enough to drown the cost of
 * changing over. A round is short because it is the number of rounds that narrows the interval. */
static const double TURN_NS = 1e6, SHORTEST_ROUND_NS = 1.2e7, LONGEST_ROUND_NS = 4e7, LONGEST_PASS_NS = 2e7;

enum { WANTED_PASSES = 3, MAX_STEPS_IN_A_TURN = 1 << 16 };

/* A fresh pair of processes, and the steps that they are to run. */
typedef struct {
    bout *match;
    runner *runners[SIDES];
    LIST(runner_step) steps;
    index_list places; /* of each step, in the problem */
    size_t questions;  /* the steps that are not edits */
} pairing;

static bool stands(bout *match, int who, verify_result result) {
    match->result = result;
    match->at_fault = who;
    return result == VERIFIED_RIGHT;
}

static bool blame(bout *match, int who, const run_error *fault, size_t place) {
    return stands(match, who, verify_run_error(fault, place, &match->seen[who]));
}

static verify_result check_fields(runner *run, const exam *paper, verification *seen) {
    run_error fault;
    if (!runner_load(run, paper->problem.world, GB_TASK_FIELDS, NULL, &fault))
        return verify_run_error(&fault, 0, seen);
    for (size_t i = 0; i < paper->problem.steps.count; i++) {
        gb_field_query query = exam_field_query(paper, i);
        verify_result result = verify_field(run, paper->problem.world, &query, paper->fields[i], seen);
        seen->found.step = i;
        if (result != VERIFIED_RIGHT) return result;
    }
    return VERIFIED_RIGHT;
}

static bool check_side(bout *match, int who) {
    const exam *paper = match->paper;
    runner *run = runner_create(match->solvers[who], &match->running);
    verify_result result = paper->fields ? check_fields(run, paper, &match->seen[who])
                                         : verify_problem(run, match->solvers[who], &paper->problem,
                                                          paper->optima, &match->seen[who]);
    runner_destroy(run);
    return stands(match, who, result);
}

/* The scheduler has put this thread on a core that was free, if any was. */
static bool start_pair(pairing *pair) {
    bout *match = pair->match;
    runner_options options = match->running;
    options.for_timing = true;
    if (!options.pinned) options.cpu = sched_getcpu();
    options.pinned = options.cpu >= 0 && match->paper->planned->threads == 1;

    int first = (int)rng_below(&match->random, SIDES);
    for (int turn = 0; turn < SIDES; turn++) {
        int who = first ^ turn;
        options.layout = rng_next(&match->random) | 1;
        pair->runners[who] = runner_create(match->solvers[who], &options);
        run_error fault;
        if (!runner_load(pair->runners[who], match->paper->problem.world,
                         workload_solver_task(match->paper->planned), NULL, &fault))
            return blame(match, who, &fault, 0);
    }
    return true;
}

static void end_pair(pairing *pair) {
    for (int who = 0; who < SIDES; who++) runner_destroy(pair->runners[who]);
    LIST_FREE(&pair->steps);
    LIST_FREE(&pair->places);
}

/* A query that either side cannot be asked is left out for both. */
static void choose_steps(pairing *pair, size_t first, size_t stride) {
    const bout *match = pair->match;
    const step_list *all = &match->paper->problem.steps;
    for (size_t place = first; place < all->count; place += stride) {
        const step *asked = &all->items[place];
        bool is_edit = asked->kind == STEP_EDIT;
        if (!match->paper->fields &&
            (match->seen[OLD].answers[place].declined || match->seen[NEW].answers[place].declined))
            continue;
        LIST_PUSH(&pair->steps, (runner_step){is_edit, asked->query, asked->edit});
        LIST_PUSH(&pair->places, place);
        pair->questions += !is_edit;
    }
}

static bool time_fields(pairing *pair, int who, size_t first, size_t count, double *ns) {
    for (size_t i = first; i < first + count; i++) {
        gb_field_query query = exam_field_query(pair->match->paper, pair->places.items[i]);
        uint64_t taken;
        run_error fault;
        if (!runner_field(pair->runners[who], &query, NULL, &taken, &fault))
            return blame(pair->match, who, &fault, pair->places.items[i]);
        *ns += (double)taken;
    }
    return true;
}

/* Adds the time to `*ns`, and holds each answer to the one that was checked. */
static bool take_turn(pairing *pair, int who, size_t first, size_t count, double *ns) {
    bout *match = pair->match;
    if (match->paper->fields) return time_fields(pair, who, first, count, ns);
    const size_t *places = pair->places.items + first;
    runner_timing timing;
    run_error fault;
    if (!runner_time(pair->runners[who], pair->steps.items + first, count, match->paper->planned->threads,
                     &timing, &fault))
        return blame(match, who, &fault, places[fault.step < count ? fault.step : 0]);
    *ns += (double)runner_own_ns(&timing);

    verification *seen = &match->seen[who];
    for (size_t i = 0; i < count; i++) {
        if (verify_timed(&seen->answers[places[i]], &timing.answers[i], 1, &seen->found)) continue;
        seen->found.step = places[i];
        return stands(match, who, VERIFIED_WRONG);
    }
    return true;
}

/* Both sides run every step once, and a coin says who goes first at each turn. */
static bool run_pass(pairing *pair, size_t turn_length, round_times *spent) {
    for (size_t first = 0; first < pair->steps.count; first += turn_length) {
        size_t left = pair->steps.count - first, count = left < turn_length ? left : turn_length;
        int leader = (int)rng_below(&pair->match->random, SIDES);
        for (int turn = 0; turn < SIDES; turn++)
            if (!take_turn(pair, leader ^ turn, first, count, &spent->ns[leader ^ turn])) return false;
    }
    return true;
}

/* The slower side's time for a step, from longer and longer runs until there is enough to go by. */
static bool try_out(pairing *pair, double *step_ns) {
    round_times spent = {0};
    size_t done = 0;
    for (size_t count = 1; done < pair->steps.count && fmax(spent.ns[OLD], spent.ns[NEW]) < LONGEST_PASS_NS;
         count *= 2) {
        if (count > pair->steps.count - done) count = pair->steps.count - done;
        for (int who = 0; who < SIDES; who++)
            if (!take_turn(pair, who, done, count, &spent.ns[who])) return false;
        done += count;
    }
    if (done == pair->steps.count && fmax(spent.ns[OLD], spent.ns[NEW]) < LONGEST_PASS_NS) {
        spent = (round_times){0}; /* that was cold, and it is cheap to do again */
        if (!run_pass(pair, done, &spent)) return false;
    }
    *step_ns = fmax(fmax(spent.ns[OLD], spent.ns[NEW]) / (double)done, 1);
    return true;
}

static bool size_turns(pairing *pair) {
    bout *match = pair->match;
    choose_steps(pair, 0, 1);
    if (pair->questions == 0) {
        finding_set(&match->seen[OLD].found, FINDING_DECLINED, NO_MOVE,
                    "it has no query that both sides can be asked");
        return stands(match, OLD, VERIFIED_DECLINED);
    }
    double step_ns;
    if (!start_pair(pair) || !try_out(pair, &step_ns)) return false;

    /* Edits depend on those before them, so none can be skipped. */
    size_t count = match->paper->problem.steps.count, threads = (size_t)match->paper->planned->threads;
    bool can_skip = pair->questions == count && threads == 1;
    match->stride =
        can_skip ? (size_t)fmin(ceil(step_ns * (double)count / LONGEST_PASS_NS), (double)count) : 1;
    match->turn_length = threads > 1 ? count : (size_t)fmin(ceil(TURN_NS / step_ns), MAX_STEPS_IN_A_TURN);
    return true;
}

bool bout_begin(bout *match) {
    pairing pair = {.match = match};
    bool begun = check_side(match, OLD) && check_side(match, NEW) && size_turns(&pair);
    end_pair(&pair);
    return begun;
}

/* Steps too quick to fill a turn are gone through several times in it. */
static void fill_a_turn(pairing *pair) {
    size_t count = pair->steps.count;
    if (count == 0 || pair->match->paper->fields) return;
    size_t copies = pair->match->turn_length / count;
    for (size_t i = count; i < copies * count; i++) {
        runner_step again = pair->steps.items[i - count];
        size_t place = pair->places.items[i - count];
        LIST_PUSH(&pair->steps, again);
        LIST_PUSH(&pair->places, place);
        pair->questions += !again.is_edit;
    }
}

static bool run_round(pairing *pair, round_times *times) {
    bout *match = pair->match;
    choose_steps(pair, rng_below(&match->random, match->stride), match->stride);
    fill_a_turn(pair);
    round_times warm_up = {0};
    if (!start_pair(pair) || !run_pass(pair, pair->steps.count, &warm_up)) return false;

    *times = (round_times){0};
    size_t passes = 0;
    uint64_t started = clock_ns();
    do {
        if (!run_pass(pair, match->turn_length, times)) return false;
        passes++;
    } while ((double)(clock_ns() - started) <
             (passes < WANTED_PASSES ? LONGEST_ROUND_NS : SHORTEST_ROUND_NS));
    for (int who = 0; who < SIDES; who++)
        times->ns[who] = fmax(times->ns[who], 1) / (double)(passes * pair->questions);
    return true;
}

bool bout_round(bout *match, round_times *times) {
    pairing pair = {.match = match};
    bool done = run_round(&pair, times);
    end_pair(&pair);
    return done;
}

void bout_free(bout *match) {
    for (int who = 0; who < SIDES; who++) verification_free(&match->seen[who]);
}
