/* A duel: OLD against NEW on each workload, by each metric, until it is sure or its time is up. */
#pragma once

#include "regress/duel/row.h"
#include "regress/duel/side.h"

#define DUEL_THRESHOLD 0.02

typedef struct {
    duel_side sides[SIDES];
    workload_list workloads;
    size_t asked_workloads; /* the rest were added for their short queries */
    bool metrics[DUEL_METRICS];
    runner_options running;
    double threshold;
    double seconds; /* for all of it; 0 for a default that grows with the number of workloads and solvers */
    uint64_t seed;
    bool uses_all_its_time; /* it goes on measuring rows that have their verdicts */
} duel_plan;

/* Plans the workloads, with a duel's own defaults for what the request leaves open. Long queries hide
 * a cost that every query pays, such as a reset of the whole grid, so `adds_short` adds a workload of
 * short ones for each generated map, unless the user chose the queries. */
bool duel_plan_workloads(duel_plan *plan, workload_request *request, bool adds_short, gb_error *error);
void duel_plan_free(duel_plan *plan);

typedef struct {
    LIST(duel_row) rows; /* a pair of solvers that was skipped on a workload has only one */
    verdict found;
    double seconds;
    char *wrong; /* what a side got wrong, which ended the duel; or NULL */
    int wrong_side;
    finding_kind wrong_kind;
} duel_outcome;

/* False if it could not be run. Free the outcome either way; it borrows from the plan. */
bool duel_run(const duel_plan *plan, bool shows_progress, duel_outcome *outcome, gb_error *error);
void duel_outcome_free(duel_outcome *outcome);

/* If the timer of either side has a wrong answer, makes that the outcome, and is true. */
bool duel_note_wrong(const duel_plan *plan, const solver_pair *pair, duel_outcome *outcome);

/* For a row where preparing is slower and the queries faster: how many queries make up for it. Else 0. */
double duel_queries_to_repay(const duel_outcome *outcome, const duel_row *row);

/* No row is slower, but one is inconclusive. The verdict may be `faster` all the same. */
bool duel_is_undecided(const duel_outcome *outcome);

/* Of the inconclusive rows together. Either should do, and each is infinite if it cannot. */
typedef struct {
    double seconds, threshold;
} duel_needs;

duel_needs duel_needs_to_decide(const duel_outcome *outcome);
