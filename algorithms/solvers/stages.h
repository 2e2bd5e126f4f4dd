/* A solver in stages: a look at the components, then an attempt that may give up, then a solver that never
 * does. Any stage but the last may be left out. Each passes on only what it has not answered exactly. */
#pragma once

#include "solvers/inner.h"
#include "solvers/regions.h"

typedef struct gb_stage_plan {
    bool labels_components;
    const gb_solver *first; /* one with an attempt */
    int32_t reach;          /* it is tried if the ends are at most this many rows and columns apart */
    int64_t work_limit;
    const gb_solver *last;
} gb_stage_plan;

typedef struct gb_stages {
    gb_stage_plan plan;
    gb_regions regions;
    gb_inner first, last;
    uint64_t version; /* how many times they were prepared */
} gb_stages;

/* Sets context->prepared to a gb_stages, or replaces the stages that it has. */
gb_status gb_stages_prepare(gb_context *context, gb_stage_plan plan);
gb_status gb_stages_prepare_scratch(gb_context *context);
void gb_stages_release(gb_context *context);
void gb_stages_release_scratch(gb_context *context);
gb_status gb_stages_solve(const gb_context *context, gb_query query, gb_path *path);
gb_status gb_stages_solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                   gb_observer *observer);
gb_status gb_stages_update(gb_context *context, gb_cell changed);

/* All the hooks of a descriptor but `prepare` and `update`. */
#define GB_STAGE_HOOKS                                                          \
    .prepare_scratch = gb_stages_prepare_scratch, .release = gb_stages_release, \
    .release_scratch = gb_stages_release_scratch, .solve = gb_stages_solve,     \
    .solve_observed = gb_stages_solve_observed
