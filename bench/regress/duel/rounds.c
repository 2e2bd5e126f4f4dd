#include "regress/duel/rounds.h"

#include <sched.h>

#include "support/clock.h"

/* A turn is short enough that both sides meet the same machine, and long enough to hide the cost of
 * switching between them. A round is short because it is the number of rounds that narrows the interval. */
static const double TURN_NS = 1e6, MIN_ROUND_NS = 1.2e7, MAX_ROUND_NS = 4e7, MAX_PASS_NS = 2e7;

enum { WANTED_PASSES = 3, MAX_STEPS_IN_A_TURN = 1 << 16 };

static const prepared_workload *workload_of(const solver_pair *pair) { return pair->timers[OLD].prepared; }

/* Without a core of the user's choice, both sides get this thread's: the scheduler has put it on a free
 * one, if there is any. */
static bool start_processes(solver_pair *pair) {
    runner_options options = pair->running;
    options.for_timing = true;
    if (!options.pinned) options.cpu = sched_getcpu();
    options.pinned = options.cpu >= 0 && workload_of(pair)->planned->threads == 1;

    int first = (int)rng_below(&pair->random, SIDES);
    for (int turn = 0; turn < SIDES; turn++) {
        options.layout = rng_next(&pair->random) | 1;
        if (!timer_start(&pair->timers[first ^ turn], &options)) return false;
    }
    return true;
}

static void stop_processes(solver_pair *pair) {
    for (int who = 0; who < SIDES; who++) timer_stop(&pair->timers[who]);
}

/* A query that either side cannot be asked is left out for both. */
static void choose_steps(solver_pair *pair, size_t first, size_t stride) {
    const step_list *all = &workload_of(pair)->problem.steps;
    pair->steps.count = pair->queries = 0;
    for (size_t i = first; i < all->count; i += stride) {
        if (!workload_of(pair)->fields &&
            (pair->timers[OLD].seen.answers[i].declined || pair->timers[NEW].seen.answers[i].declined))
            continue;
        LIST_PUSH(&pair->steps, i);
        pair->queries += all->items[i].kind != STEP_EDIT;
    }
}

static bool take_turn(solver_pair *pair, int who, size_t first, size_t count, round_times *spent) {
    int threads = workload_of(pair)->planned->threads;
    timed_sample sample;
    if (!timer_sample(&pair->timers[who], pair->steps.items + first, count, threads, &sample)) return false;
    spent->ns[who] += sample.query_ns + sample.edit_ns;
    return true;
}

/* Both sides run every step once, and a coin says who goes first at each turn. */
static bool run_pass(solver_pair *pair, size_t turn_length, round_times *spent) {
    for (size_t first = 0; first < pair->steps.count; first += turn_length) {
        size_t left = pair->steps.count - first, count = left < turn_length ? left : turn_length;
        int leader = (int)rng_below(&pair->random, SIDES);
        for (int turn = 0; turn < SIDES; turn++)
            if (!take_turn(pair, leader ^ turn, first, count, spent)) return false;
    }
    return true;
}

static double slower_ns(round_times spent) { return fmax(spent.ns[OLD], spent.ns[NEW]); }

/* The slower side's time for a step, from longer and longer turns until there is enough to go by. */
static bool measure_step_time(solver_pair *pair, double *step_ns) {
    round_times spent = {0};
    size_t done = 0;
    for (size_t count = 1; done < pair->steps.count && slower_ns(spent) < MAX_PASS_NS; count *= 2) {
        if (count > pair->steps.count - done) count = pair->steps.count - done;
        for (int who = 0; who < SIDES; who++)
            if (!take_turn(pair, who, done, count, &spent)) return false;
        done += count;
    }
    if (slower_ns(spent) < MAX_PASS_NS) {
        spent = (round_times){0}; /* that pass met cold caches, and is cheap to do again */
        if (!run_pass(pair, done, &spent)) return false;
    }
    *step_ns = fmax(slower_ns(spent) / (double)done, 1);
    return true;
}

static bool size_turns(solver_pair *pair) {
    choose_steps(pair, 0, 1);
    if (pair->queries == 0)
        return timer_decline(&pair->timers[OLD], "it has no query that both sides can be asked");
    double step_ns;
    if (!start_processes(pair) || !measure_step_time(pair, &step_ns)) return false;

    /* Edits depend on those before them, so none can be skipped. */
    size_t count = workload_of(pair)->problem.steps.count;
    bool has_threads = workload_of(pair)->planned->threads > 1;
    bool can_skip = pair->queries == count && !has_threads;
    pair->stride = can_skip ? (size_t)fmin(ceil(step_ns * (double)count / MAX_PASS_NS), (double)count) : 1;
    pair->turn_length = has_threads ? count : (size_t)fmin(ceil(TURN_NS / step_ns), MAX_STEPS_IN_A_TURN);
    return true;
}

/* In a process that is not timed, and so has guard pages and is searched for leaks. */
static bool check_side(solver_pair *pair, int who) {
    checked_timer *timer = &pair->timers[who];
    bool passed = timer_start(timer, &pair->running) && timer_check(timer) && timer_unload(timer);
    timer_stop(timer);
    return passed;
}

bool pair_begin(solver_pair *pair) {
    bool begun = check_side(pair, OLD) && check_side(pair, NEW) && size_turns(pair);
    stop_processes(pair);
    return begun;
}

/* Steps too quick to fill a turn are gone through several times in it. */
static void repeat_to_fill_a_turn(solver_pair *pair) {
    if (pair->steps.count == 0 || workload_of(pair)->fields) return;
    size_t repeats = pair->turn_length / pair->steps.count;
    if (repeats <= 1) return;
    index_list once = pair->steps;
    pair->steps = (index_list){0};
    index_list_append(&pair->steps, &once, repeats);
    pair->queries *= repeats;
    LIST_FREE(&once);
}

static bool time_passes(solver_pair *pair, round_times *times) {
    round_times warm_up = {0};
    if (!run_pass(pair, pair->steps.count, &warm_up)) return false;

    *times = (round_times){0};
    size_t passes = 0;
    uint64_t started_ns = clock_ns();
    do {
        if (!run_pass(pair, pair->turn_length, times)) return false;
        passes++;
    } while ((double)(clock_ns() - started_ns) < (passes < WANTED_PASSES ? MAX_ROUND_NS : MIN_ROUND_NS));
    for (int who = 0; who < SIDES; who++)
        times->ns[who] = fmax(times->ns[who], 1) / (double)(passes * pair->queries);
    return true;
}

bool pair_run_round(solver_pair *pair, round_times *times) {
    choose_steps(pair, rng_below(&pair->random, pair->stride), pair->stride);
    repeat_to_fill_a_turn(pair);
    bool done = start_processes(pair) && time_passes(pair, times);
    stop_processes(pair);
    return done;
}

void pair_free(solver_pair *pair) {
    for (int who = 0; who < SIDES; who++) timer_free(&pair->timers[who]);
    LIST_FREE(&pair->steps);
}
