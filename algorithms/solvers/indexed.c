/* The solvers behind auto-indexed: each wraps an inner solver, and checks the components before it. */
#include "solvers/builtin.h"
#include "solvers/regions.h"

/* An inner solver, and either what it prepared or its scratch. */
typedef struct inner_solver {
    const gb_solver *solver;
    void *state;
} inner_solver;

typedef struct prepared {
    inner_solver inner;
    gb_regions regions; /* left empty if the inner solver has an index of its own */
} prepared;

static gb_context inner_context(const gb_context *context) {
    const prepared *map = context->prepared;
    const inner_solver *scratch = context->scratch;
    return (gb_context){context->world, context->allocator, map->inner.state,
                        scratch ? scratch->state : NULL};
}

static void release_inner(gb_context *context) {
    prepared *map = context->prepared;
    gb_context inner = inner_context(context);
    if (inner.prepared) map->inner.solver->release(&inner);
    map->inner.state = NULL;
}

static gb_status switch_solver(gb_context *context, const gb_solver *solver) {
    prepared *map = context->prepared;
    release_inner(context);
    gb_context inner = {.world = context->world, .allocator = context->allocator};
    gb_status status = solver->prepare(&inner);
    map->inner = (inner_solver){solver, inner.prepared};
    if (status != GB_OK || solver->flags & GB_BUILDS_INDEX) return status;
    return gb_regions_label(&map->regions, context);
}

static const gb_solver *choice_of_auto(const gb_context *context) {
    return gb_auto.delegate(context->world, GB_TASK_PATHS);
}

static gb_status prepare_with(gb_context *context, const gb_solver *solver) {
    context->prepared = gb_allocate(context->allocator, 1, sizeof(prepared));
    return context->prepared ? switch_solver(context, solver) : GB_NO_MEMORY;
}

static gb_status prepare_auto(gb_context *context) { return prepare_with(context, choice_of_auto(context)); }
static gb_status prepare_subgoals(gb_context *context) { return prepare_with(context, &gb_subgoal_graph); }

static void release(gb_context *context) {
    prepared *map = context->prepared;
    release_inner(context);
    gb_regions_release(&map->regions, context);
    gb_release(context->allocator, map);
}

static void release_inner_scratch(const gb_context *context) {
    inner_solver *scratch = context->scratch;
    gb_context inner = inner_context(context);
    if (inner.scratch) scratch->solver->release_scratch(&inner);
    *scratch = (inner_solver){0};
}

/* After switch_solver, each thread replaces its scratch at its next query. */
static gb_status match_scratch(const gb_context *context) {
    const gb_solver *solver = ((const prepared *)context->prepared)->inner.solver;
    inner_solver *scratch = context->scratch;
    if (scratch->solver == solver) return GB_OK;
    release_inner_scratch(context);
    gb_context inner = inner_context(context);
    gb_status status = solver->prepare_scratch(&inner);
    *scratch = (inner_solver){solver, inner.scratch};
    if (status != GB_OK) release_inner_scratch(context);
    return status;
}

static gb_status prepare_scratch(gb_context *context) {
    context->scratch = gb_allocate(context->allocator, 1, sizeof(inner_solver));
    return context->scratch ? match_scratch(context) : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    release_inner_scratch(context);
    gb_release(context->allocator, context->scratch);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    const prepared *map = context->prepared;
    if (map->regions.labels && !gb_regions_may_connect(&map->regions, context->world, query)) return GB_OK;
    gb_status status = match_scratch(context);
    if (status != GB_OK) return status;
    gb_context inner = inner_context(context);
    return observer ? map->inner.solver->solve_observed(&inner, query, path, observer)
                    : map->inner.solver->solve(&inner, query, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

static gb_status update(gb_context *context, gb_cell changed) {
    prepared *map = context->prepared;
    if (map->inner.solver == &gb_subgoal_graph) return switch_solver(context, choice_of_auto(context));
    if (!map->inner.solver->update) return GB_UNSUPPORTED;
    gb_context inner = inner_context(context);
    gb_status status = map->inner.solver->update(&inner, changed);
    map->inner.state = inner.prepared;
    return status == GB_OK ? gb_regions_update(&map->regions, context, changed) : status;
}

#define SHARED_FIELDS                                                                                       \
    GB_SOLVER_HEADER, .representation = "auto", .search = "auto", .flags = GB_BUILDS_INDEX,                 \
                      .prepare_scratch = prepare_scratch, .release = release,                               \
                      .release_scratch = release_scratch, .solve = solve, .solve_observed = solve_observed, \
                      .update = update

const gb_solver gb_auto_with_components = {
    SHARED_FIELDS,
    .name = "auto+components",
    .summary = "What auto chooses, after a look at the components",
    .features = ALL_FEATURES & ~GB_BREAKS,
    .prepare = prepare_auto,
};

const gb_solver gb_subgoals_until_edited = {
    SHARED_FIELDS,
    .name = "subgoal-graph+auto",
    .summary = "subgoal-graph until the first edit, then auto+components",
    .features = GB_EIGHT_MOVES,
    .prepare = prepare_subgoals,
};
