/* A duel: OLD against NEW on each workload, until it is sure or its time is up. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "measure/statistics.h"
#include "regress/duel/paired.h"
#include "regress/duel/rounds.h"
#include "regress/duel/side.h"

#define DUEL_THRESHOLD 0.02

typedef struct {
    duel_side sides[SIDES];
    workload_list workloads;
    runner_options running;
    double threshold;
    double seconds; /* for all of it; 0 for a default that grows with the number of comparisons */
    uint64_t seed;
    bool uses_all_its_time; /* even once it is sure */
} duel_plan;

/* Plans the workloads, with a duel's own defaults for what the request leaves open. Long queries hide
 * a cost that every query pays, such as a reset of the whole grid, so `adds_short` adds a workload of
 * short ones, unless the user chose the maps or the queries. */
bool duel_plan_workloads(duel_plan *plan, workload_request *request, bool adds_short, gb_error *error);
void duel_plan_free(duel_plan *plan);

/* One pair of solvers on one workload. */
typedef struct {
    const workload *planned;
    const candidate *solvers[SIDES];
    uint64_t fingerprint;
    char *skipped;      /* the reason, or NULL */
    sample_list ratios; /* one for each round */
    double ns[SIDES];   /* for a query: the median of the rounds */
    paired_result result;
} duel_row;

typedef struct {
    LIST(duel_row) rows;
    paired_rule rule;
    verdict found;
    double seconds;
    char *wrong; /* what a side got wrong, which ended the duel; or NULL */
    int wrong_side;
    finding_kind wrong_kind;
} duel_outcome;

/* False if it could not be run. Free the outcome either way; it borrows from the plan. */
bool duel_run(const duel_plan *plan, bool shows_progress, duel_outcome *outcome, gb_error *error);
void duel_outcome_free(duel_outcome *outcome);

void duel_print(const duel_plan *plan, const duel_outcome *outcome, FILE *out);
void duel_print_markdown(const duel_plan *plan, const duel_outcome *outcome, FILE *out);
json_t *duel_json(const duel_plan *plan, const duel_outcome *outcome);
