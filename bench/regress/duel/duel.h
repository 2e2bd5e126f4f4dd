/* A duel: OLD against NEW on each workload, by each metric, until it is sure or its time is up. */
#pragma once

#include "regress/duel/row.h"
#include "regress/duel/side.h"

#define DUEL_THRESHOLD 0.02

#define EVERY_SOLVER SIZE_MAX

typedef struct {
    size_t workload;
    size_t solver; /* its place on each side, or EVERY_SOLVER */
    bool is_added; /* for its short queries, on the maps of another */
} duel_entry;

typedef struct {
    duel_side sides[SIDES];
    workload_list workloads;
    LIST(duel_entry) entries; /* which solvers meet each workload */
    metric_choice metrics;
    runner_options running;
    double threshold;
    double seconds; /* for all of it; 0 for a default that grows with the number of workloads and solvers */
    uint64_t seed;
    bool uses_all_its_time; /* it goes on measuring rows that have their verdicts */
    bool is_gate;           /* see gate.h */
    text_list warnings;
} duel_plan;

/* Plans the workloads, with a duel's own defaults for what the request leaves open. Long queries hide
 * a cost that every query pays, such as a reset of the whole grid, so `adds_short` adds a workload of
 * short ones for each generated map, unless the user chose the queries. */
bool duel_plan_workloads(duel_plan *plan, const workload_request *request, bool adds_short, gb_error *error);
/* The same for one solver of each side, which are open, under its own rules. */
bool duel_plan_workloads_for(duel_plan *plan, const workload_request *request, size_t solver,
                             gb_error *error);
void duel_plan_free(duel_plan *plan);

typedef struct {
    const workload *planned; /* NULL if it was named, and no workload has it */
    duel_metric metric;
    const char *reason;
} unmeasured_metric;

typedef struct {
    LIST(duel_row) rows; /* a pair of solvers that was skipped on a workload has only one */
    LIST(unmeasured_metric) unmeasured;
    verdict found;
    double seconds;
    char *wrong; /* what a side got wrong, which ended the duel; or NULL */
    int wrong_side;
    finding_kind wrong_kind;

    /* In a gate. */
    char *declined; /* what OLD took and NEW does not, which ended the duel; or NULL */
    char *mended;   /* the first thing that OLD got wrong and NEW gets right; or NULL */
    finding_kind mended_kind;
    bool new_passed_alone; /* on a workload that could not be timed for OLD's sake */
} duel_outcome;

/* False if it could not be run. Free the outcome either way; it borrows from the plan. */
bool duel_run(const duel_plan *plan, bool shows_progress, duel_outcome *outcome, gb_error *error);
void duel_outcome_free(duel_outcome *outcome);

static inline bool duel_was_stopped(const duel_outcome *outcome) {
    return outcome->wrong || outcome->declined;
}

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
