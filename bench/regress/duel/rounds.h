/* The order in which a duel checks and times two solvers on one workload. A round starts a new process
 * for each, and they take short turns on one core, so that both meet the same machine. */
#pragma once

#include "measure/checked_timer.h"
#include "support/random.h"

enum { OLD, NEW, SIDES };

/* Set the timers' solvers and workload and the next two fields, and leave the rest zero. */
typedef struct {
    checked_timer timers[SIDES];
    runner_options running; /* its core is used if it is pinned; otherwise each round picks one */
    rng random;

    size_t stride;      /* a round takes every so many steps, to stay short */
    size_t turn_length; /* steps that a side runs before the other has its turn */
    index_list steps;   /* of the current round */
    size_t queries;     /* those of them that are not edits */
} solver_pair;

typedef struct {
    double ns[SIDES]; /* for one query or field, with its share of any edits */
} round_times;

/* Checks both sides, and finds how much work makes a turn. */
bool pair_begin(solver_pair *pair);
bool pair_run_round(solver_pair *pair, round_times *times);
void pair_free(solver_pair *pair);

/* After either has returned false: the side whose timer says why. */
static inline int pair_side_at_fault(const solver_pair *pair) {
    return pair->timers[OLD].result != VERIFIED_RIGHT ? OLD : NEW;
}
