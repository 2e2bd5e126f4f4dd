/* Two solvers on one workload: both are checked, and then timed in turns, round after round. */
#pragma once

#include "check/verify.h"
#include "measure/exam.h"
#include "support/random.h"

enum { OLD, NEW, SIDES };

typedef struct {
    runner_options running; /* its core is used if it is pinned; otherwise each round picks one */
    const exam *paper;
    const candidate *solvers[SIDES];
    rng random;

    /* Why it could not go on. */
    verify_result result;
    int at_fault;
    verification seen[SIDES];

    size_t stride;      /* a round takes every so many steps, to stay short */
    size_t turn_length; /* steps that a side runs before the other has its turn */
} bout;

typedef struct {
    double ns[SIDES]; /* for one query or field, with its share of any edits */
} round_times;

/* Each is false once `result` is not VERIFIED_RIGHT. */

/* Checks both sides, and finds how much work makes a turn. Set the first four fields before. */
bool bout_begin(bout *match);
bool bout_round(bout *match, round_times *times);

void bout_free(bout *match);
