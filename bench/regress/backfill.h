/* Fills a history with runs of past commits. */
#pragma once

#include "measure/sweep.h"
#include "project/build.h"

/* Opens the solvers at that revision, and plans their sweeps. */
typedef bool backfill_planner(void *context, const project_revision *revision, bench_plan *plan,
                              gb_error *error);

typedef struct {
    const project *owner;
    const char *folder; /* of the history */
    const char *range;  /* "A..B" */
    bool first_parent;  /* leaves out the commits of merged branches */
    sweep_options sweep;
    backfill_planner *plan;
    void *context;
} backfill_job;

/* Stores a run for each commit that has none yet, the oldest first. A commit that does not build, or is
 * wrong, is named and skipped. `summary` gets the commits that were measured, present and skipped; the
 * caller releases it. */
bool backfill_run(const backfill_job *job, json_t **summary, gb_error *error);
