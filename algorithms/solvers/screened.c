#include "solvers/screened.h"

#include "solvers/builtin.h"
#include "solvers/regions.h"

typedef struct prepared {
    gb_regions regions;
    const gb_solver *inner;
    void *inner_prepared;
} prepared;

/* The scratch is the inner solver's own. */
static gb_context inner_context(const gb_context *context) {
    gb_context inner = *context;
    inner.prepared = ((const prepared *)context->prepared)->inner_prepared;
    return inner;
}

static gb_status prepare(gb_context *context) {
    prepared *map = context->prepared = gb_allocate(context->allocator, 1, sizeof *map);
    if (!map) return GB_NO_MEMORY;
    map->inner = gb_auto.delegate(context->world, GB_TASK_PATHS);
    gb_context inner = inner_context(context);
    gb_status status = map->inner->prepare(&inner);
    map->inner_prepared = inner.prepared;
    return status == GB_OK ? gb_regions_label(&map->regions, context) : status;
}

static gb_status prepare_scratch(gb_context *context) {
    const prepared *map = context->prepared;
    gb_context inner = inner_context(context);
    gb_status status = map->inner->prepare_scratch(&inner);
    context->scratch = inner.scratch;
    return status;
}

static void release(gb_context *context) {
    prepared *map = context->prepared;
    gb_context inner = inner_context(context);
    if (inner.prepared) map->inner->release(&inner);
    gb_regions_release(&map->regions, context);
    gb_release(context->allocator, map);
}

static void release_scratch(gb_context *context) {
    const prepared *map = context->prepared;
    gb_context inner = inner_context(context);
    map->inner->release_scratch(&inner);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    const prepared *map = context->prepared;
    if (!gb_regions_may_connect(&map->regions, context->world, query)) return GB_OK;
    gb_context inner = inner_context(context);
    return observer ? map->inner->solve_observed(&inner, query, path, observer)
                    : map->inner->solve(&inner, query, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

static gb_status update(gb_context *context, gb_cell changed) {
    prepared *map = context->prepared;
    if (!map->inner->update) return GB_UNSUPPORTED;
    gb_context inner = inner_context(context);
    gb_status status = map->inner->update(&inner, changed);
    map->inner_prepared = inner.prepared;
    return status == GB_OK ? gb_regions_update(&map->regions, context, changed) : status;
}

const gb_solver gb_screened_auto = {
    GB_SOLVER_HEADER,
    .name = "auto+components",
    .representation = "auto",
    .search = "auto",
    .summary = "What auto chooses, after a look at the components",
    .features = GB_EVERY_FEATURE & ~GB_BREAKS,
    .flags = GB_BUILDS_INDEX,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = release,
    .release_scratch = release_scratch,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = update,
};
