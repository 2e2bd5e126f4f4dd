#include "solvers/stages.h"

#include <stdlib.h>

typedef struct stage_scratch {
    gb_inner_scratch first, last;
    uint64_t version; /* of the stages that it fits */
} stage_scratch;

static void release_stages(gb_stages *stages, const gb_context *context) {
    gb_inner_release(&stages->first, context->allocator);
    gb_inner_release(&stages->last, context->allocator);
    gb_regions_release(&stages->regions, context);
}

gb_status gb_stages_prepare(gb_context *context, gb_stage_plan plan) {
    if (!context->prepared) context->prepared = gb_allocate(context->allocator, 1, sizeof(gb_stages));
    gb_stages *stages = context->prepared;
    if (!stages) return GB_NO_MEMORY;
    release_stages(stages, context);
    *stages = (gb_stages){.plan = plan, .version = stages->version + 1};
    gb_status status = gb_inner_prepare(&stages->last, plan.last, context->world, context->allocator);
    if (status == GB_OK && plan.first)
        status = gb_inner_prepare(&stages->first, plan.first, context->world, context->allocator);
    if (status == GB_OK && plan.labels_components) status = gb_regions_label(&stages->regions, context);
    return status;
}

void gb_stages_release(gb_context *context) {
    release_stages(context->prepared, context);
    gb_release(context->allocator, context->prepared);
}

static void release_inner_scratch(const gb_context *context) {
    stage_scratch *scratch = context->scratch;
    gb_inner_release_scratch(&scratch->first, context->allocator);
    gb_inner_release_scratch(&scratch->last, context->allocator);
}

/* After the stages are replaced, each thread replaces its scratch at its next query. */
static gb_status fit_scratch(const gb_context *context) {
    const gb_stages *stages = context->prepared;
    stage_scratch *scratch = context->scratch;
    if (scratch->version == stages->version) return GB_OK;
    release_inner_scratch(context);
    gb_status status = gb_inner_prepare_scratch(&stages->last, &scratch->last, context->allocator);
    if (status == GB_OK && stages->first.solver)
        status = gb_inner_prepare_scratch(&stages->first, &scratch->first, context->allocator);
    if (status == GB_OK) scratch->version = stages->version;
    return status;
}

gb_status gb_stages_prepare_scratch(gb_context *context) {
    context->scratch = gb_allocate(context->allocator, 1, sizeof(stage_scratch));
    return context->scratch ? fit_scratch(context) : GB_NO_MEMORY;
}

void gb_stages_release_scratch(gb_context *context) {
    release_inner_scratch(context);
    gb_release(context->allocator, context->scratch);
}

static bool is_within(int32_t reach, gb_query query) {
    return abs(query.start.row - query.goal.row) <= reach && abs(query.start.col - query.goal.col) <= reach;
}

gb_status gb_stages_solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                   gb_observer *observer) {
    const gb_stages *stages = context->prepared;
    const stage_scratch *scratch = context->scratch;
    bool is_near = stages->first.solver && is_within(stages->plan.reach, query);
    /* An index knows the components itself. */
    bool looks = stages->regions.labels && (is_near || !(stages->last.solver->flags & GB_BUILDS_INDEX));
    if (looks && !gb_regions_may_connect(&stages->regions, context->world, query)) return GB_OK;
    gb_status status = fit_scratch(context);
    if (status != GB_OK) return status;

    gb_attempt attempt = gb_attempt_in_full(query, observer);
    if (is_near) {
        attempt.work_limit = stages->plan.work_limit;
        status = gb_inner_attempt(&stages->first, &scratch->first, context->allocator, &attempt, path);
        if (status != GB_OK || !gb_gave_up(path)) return status;
        attempt.work_limit = INT64_MAX;
    }
    return gb_inner_attempt(&stages->last, &scratch->last, context->allocator, &attempt, path);
}

gb_status gb_stages_solve(const gb_context *context, gb_query query, gb_path *path) {
    return gb_stages_solve_observed(context, query, path, NULL);
}

gb_status gb_stages_update(gb_context *context, gb_cell changed) {
    gb_stages *stages = context->prepared;
    gb_status status = gb_inner_update(&stages->last, context->allocator, changed);
    if (status == GB_OK) status = gb_inner_update(&stages->first, context->allocator, changed);
    if (status == GB_OK && stages->regions.labels)
        status = gb_regions_update(&stages->regions, context, changed);
    return status;
}
