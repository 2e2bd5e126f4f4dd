#include "solvers/links/plain.h"

#include "solvers/builtin.h"

gb_status gb_plain_view_prepare(gb_plain_view *view, const gb_allocator *allocator) {
    return gb_inner_prepare(&view->solver, gb_choose_attempt(&view->world), &view->world, allocator);
}

void gb_plain_view_release(gb_context *context) {
    gb_plain_view *view = context->prepared;
    gb_inner_release(&view->solver, context->allocator);
    gb_release(context->allocator, view);
}

gb_status gb_walk_scratch_prepare(gb_context *context) {
    const gb_plain_view *view = context->prepared;
    gb_walk_scratch *scratch = context->scratch = gb_allocate(context->allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    scratch->found = scratch->kept = gb_path_from(context->allocator);
    scratch->pocket = gb_pocket_create(context->world, context->allocator);
    if (!scratch->pocket) return GB_NO_MEMORY;
    return gb_inner_prepare_scratch(&view->solver, &scratch->solver, context->allocator);
}

void gb_walk_scratch_release(gb_context *context) {
    gb_walk_scratch *scratch = context->scratch;
    gb_inner_release_scratch(&scratch->solver, context->allocator);
    gb_release(context->allocator, scratch->pocket);
    gb_release(context->allocator, scratch->found.cells);
    gb_release(context->allocator, scratch->kept.cells);
    gb_release(context->allocator, scratch);
}

gb_status gb_walk(const gb_context *context, const gb_attempt *whole, gb_query query, double cost_limit) {
    const gb_plain_view *view = context->prepared;
    gb_walk_scratch *scratch = context->scratch;
    gb_attempt walk = {query, cost_limit, whole->work_limit, whole->observer};
    return gb_inner_attempt(&view->solver, &scratch->solver, context->allocator, &walk, &scratch->found);
}
