/* One round of a duel: it checks both sides on the round's queries, and then times them on those, in each
 * of two new pairs of processes. */
#pragma once

#include "regress/duel/round_steps.h"
#include "regress/duel/solver_pair.h"
#include "regress/duel/turns.h"

/* While the tail is wanted, a round draws at least this many queries, if it has the time for them. */
enum { TAIL_ROUND_QUERIES = 32 };

typedef struct {
    round_recipe recipe;
    step_batch batches[DUEL_METRICS];  /* the steps that each metric timed */
    figure_pair figures[DUEL_METRICS]; /* for one query, edit, field or preparation */
    size_t queries_timed_alone;        /* the tail's figures are those of the slowest, on either side */
} round_result;

/* Set the first three fields, and leave the rest zero. It must not be moved after its first round. */
typedef struct {
    solver_pair pair;
    const workload *planned;
    double thresholds[DUEL_METRICS];

    size_t rounds;
    uint64_t fingerprint;          /* of the counted batch */
    prepared_workload prepared;    /* of the last round */
    double query_ns[DUEL_METRICS]; /* the slower side's, with any edits; it sizes the next round */
} round_series;

typedef enum { ROUND_DONE, ROUND_SIDE_FAILED, ROUND_NOT_PREPARED } round_status;

/* Measures the metrics that are wanted. Only ROUND_NOT_PREPARED sets the error. Free the result always. */
round_status round_run(round_series *series, const bool wanted[DUEL_METRICS], round_result *result,
                       gb_error *error);
void round_result_free(round_result *result);
void round_series_free(round_series *series);
