/* Two solvers on one map, which take short turns on one core, so that both meet the same machine.
 * A call that returns false leaves the cause in the timer of pair_side_at_fault. */
#pragma once

#include "measure/checked_timer.h"
#include "regress/duel/duel_metric.h"
#include "support/random.h"

/* Set the timers' solvers and the next two fields, and leave the rest zero. */
typedef struct {
    checked_timer timers[SIDES];
    runner_options running; /* its core is used if it is pinned; otherwise each start picks one */
    rng random;

    int leader; /* who goes first at the next turn */
} solver_pair;

/* Moves both sides to these queries, whose answers have yet to be checked. */
void pair_switch(solver_pair *pair, const prepared_workload *prepared);

/* The solver's own clock, unless the other can only be timed from outside: then both are. */
query_clock pair_clock(const candidate *solver, const candidate *other, const workload *planned);

/* Starts a new process for each side, with its stack and heap at new places, and prepares it. The
 * leader goes first, in this and at the first turn. */
bool pair_start(solver_pair *pair, int leader);
void pair_stop(solver_pair *pair);
void pair_free(solver_pair *pair);

/* Both sides run these steps, and their times are added to `spent`. They lead by turns. */
bool pair_take_turn(solver_pair *pair, const size_t *steps, size_t count, timed_sample spent[SIDES]);

static inline const prepared_workload *pair_workload(const solver_pair *pair) {
    return pair->timers[OLD].prepared;
}

static inline int pair_side_at_fault(const solver_pair *pair) {
    return pair->timers[OLD].result != VERIFIED_RIGHT ? OLD : NEW;
}
