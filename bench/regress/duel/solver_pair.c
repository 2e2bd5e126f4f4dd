#include "regress/duel/solver_pair.h"

#include <sched.h>

#include "regress/duel/round_steps.h"

void pair_switch(solver_pair *pair, const prepared_workload *prepared) {
    for (int who = 0; who < SIDES; who++) timer_switch(&pair->timers[who], prepared);
}

query_clock pair_clock(const candidate *solver, const candidate *other, const workload *planned) {
    bool has_edits = workload_has_metric(planned, DUEL_EDIT);
    if (solver->times_itself && runner_clock(other, has_edits) == TIMED_FROM_OUTSIDE)
        return TIMED_FROM_OUTSIDE;
    return runner_clock(solver, has_edits);
}

/* Without a core of the user's choice, both sides get this thread's: the scheduler has put it on a free
 * one, if there is any. */
bool pair_start(solver_pair *pair, int leader) {
    runner_options options = pair->running;
    options.for_timing = true;
    if (!options.pinned) options.cpu = sched_getcpu();
    options.pinned = options.cpu >= 0 && pair_workload(pair)->planned->threads == 1;

    pair->leader = leader;
    for (int turn = 0; turn < SIDES; turn++) {
        checked_timer *timer = &pair->timers[leader ^ turn], *other = &pair->timers[leader ^ turn ^ 1];
        options.layout = rng_next(&pair->random) | 1;
        options.ignores_reported_times =
            pair_clock(timer->solver, other->solver, timer->prepared->planned) != TIMED_BY_PROGRAM;
        if (!timer_start(timer, &options)) return false;
    }
    return true;
}

void pair_stop(solver_pair *pair) {
    for (int who = 0; who < SIDES; who++) timer_stop(&pair->timers[who]);
}

void pair_free(solver_pair *pair) {
    for (int who = 0; who < SIDES; who++) timer_free(&pair->timers[who]);
}

bool pair_take_turn(solver_pair *pair, const size_t *steps, size_t count, timed_sample spent[SIDES]) {
    int threads = pair_workload(pair)->planned->threads;
    int leader = pair->leader;
    pair->leader = leader ^ 1;
    for (int turn = 0; turn < SIDES; turn++) {
        int who = leader ^ turn;
        timed_sample sample;
        if (!timer_sample(&pair->timers[who], steps, count, threads, &sample)) return false;
        spent[who].query_ns += sample.query_ns;
        spent[who].edit_ns += sample.edit_ns;
    }
    return true;
}
