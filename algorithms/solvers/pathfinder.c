/* The host's side of solver.h: calls a solver's hooks in order, and turns their failures into messages. */
#include <gridbench/meter.h>
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>

#include <stdlib.h>

#include "base/arguments.h"
#include "solvers/builtin.h"

struct gb_pathfinder {
    const gb_solver *requested, *solver; /* they differ when the first delegates */
    gb_task task;
    gb_context context;
    uint32_t prepared_features;
    bool borrows_prepared;
};

static const gb_solver *resolve_delegate(const gb_solver *solver, const gb_world *world, gb_task task) {
    while (solver->delegate) solver = solver->delegate(world, task);
    return solver;
}

/* A descriptor that was compiled against an earlier header ends before this field. */
static uint32_t corner_rules_of(const gb_solver *solver) {
    bool has_field = solver->size >= offsetof(gb_solver, corner_rules) + sizeof solver->corner_rules;
    return has_field ? solver->corner_rules : 0;
}

gb_status gb_solver_accepts(const gb_solver *solver, const gb_world *world, gb_task task, gb_error *error) {
    RETURN_IF_NULL(solver);
    RETURN_IF_NULL(world);
    static const char *const corner_names[] = {"never", "one", "always"};
    uint32_t corner_rules = corner_rules_of(solver);
    uint32_t missing = world->features & ~solver->features;
    if (corner_rules) missing &= ~(uint32_t)GB_ANY_CORNERS;
    if (missing)
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support this world, which has the feature '%s'",
                       solver->name, gb_feature_name(missing & -missing));
    if (corner_rules && world->rules.moves == 8 && !(corner_rules >> world->rules.corners & 1))
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support this world, whose corner rule is '%s'",
                       solver->name, corner_names[world->rules.corners]);
    uint32_t side = (uint32_t)(world->rows > world->cols ? world->rows : world->cols);
    if (solver->max_side && side > solver->max_side)
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support more than %u cells a side", solver->name,
                       solver->max_side);
    if (solver->max_cells && gb_cell_count(world) > solver->max_cells)
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support more than %u cells", solver->name,
                       solver->max_cells);
    const char *reason = solver->declines ? solver->declines(world) : NULL;
    if (reason)
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support this world: %s", solver->name, reason);
    if (task == GB_TASK_FIELDS && !solver->delegate && !solver->field)
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support fields", solver->name);
    return GB_OK;
}

double gb_solver_bound(const gb_solver *solver, const gb_world *world) {
    if (!solver || !world) return GB_ANY_ROUTE;
    if ((solver->flags & GB_FOLLOWS_HEURISTIC) && !gb_heuristic_is_admissible(world, world->rules.heuristic))
        return GB_ANY_ROUTE;
    return solver->bound > 1 ? solver->bound : 1;
}

static gb_status describe_failure(const gb_pathfinder *pathfinder, gb_status status, gb_error *error) {
    const char *name = pathfinder->solver->name;
    const gb_world *world = pathfinder->context.world;
    switch (status) {
    case GB_OK: return GB_OK;
    case GB_NO_MEMORY:
        return gb_fail(error, status, "%s ran out of memory on a %dx%d map with %llu states", name,
                       world->rows, world->cols, (unsigned long long)gb_world_state_count(world));
    case GB_UNSUPPORTED: return gb_fail(error, status, "%s does not support this world", name);
    case GB_TOO_LARGE:
        return gb_fail(error, status, "this world, or a cost in it, is too large for %s", name);
    default: return gb_fail(error, GB_INVALID, "%s failed with status %d", name, (int)status);
    }
}

static void release(gb_pathfinder *pathfinder) {
    const gb_solver *solver = pathfinder->solver;
    gb_context *context = &pathfinder->context;
    if (context->scratch && solver->release_scratch) solver->release_scratch(context);
    context->scratch = NULL;
    if (context->prepared && solver->release && !pathfinder->borrows_prepared) solver->release(context);
    context->prepared = NULL;
}

static gb_status run_prepare_hooks(gb_pathfinder *pathfinder) {
    const gb_solver *solver = pathfinder->solver;
    gb_status status = GB_OK;
    if (solver->prepare && !pathfinder->borrows_prepared) status = solver->prepare(&pathfinder->context);
    if (solver->prepare_scratch && status == GB_OK) status = solver->prepare_scratch(&pathfinder->context);
    return status;
}

static gb_status prepare(gb_pathfinder *pathfinder, gb_error *error) {
    if (pathfinder->borrows_prepared)
        return describe_failure(pathfinder, run_prepare_hooks(pathfinder), error);
    const gb_world *world = pathfinder->context.world;
    gb_status status = gb_solver_accepts(pathfinder->requested, world, pathfinder->task, error);
    if (status != GB_OK) return status;
    pathfinder->prepared_features = world->features;

    /* A solver that was asked for by name is never replaced. */
    const gb_solver *next = resolve_delegate(pathfinder->requested, world, pathfinder->task);
    while (next) {
        release(pathfinder);
        pathfinder->solver = next;
        status = run_prepare_hooks(pathfinder);
        next = next == pathfinder->requested ? NULL : gb_choose_instead(next, status, world);
    }
    return describe_failure(pathfinder, status, error);
}

static gb_status create_from(gb_pathfinder unprepared, gb_pathfinder **pathfinder, gb_error *error) {
    *pathfinder = malloc(sizeof **pathfinder);
    if (!*pathfinder) return gb_fail(error, GB_NO_MEMORY, "out of memory");
    **pathfinder = unprepared;
    gb_status status = prepare(*pathfinder, error);
    if (status == GB_OK) return GB_OK;
    gb_pathfinder_destroy(*pathfinder);
    *pathfinder = NULL;
    return status;
}

gb_status gb_pathfinder_create(const gb_solver *solver, const gb_world *world, gb_task task,
                               const gb_allocator *allocator, gb_pathfinder **pathfinder, gb_error *error) {
    RETURN_IF_NULL(pathfinder);
    *pathfinder = NULL;
    if (!solver) return gb_fail(error, GB_INVALID, "no such solver");
    RETURN_IF_NULL(world);
    gb_context context = {.world = world, .allocator = allocator ? allocator : gb_system_allocator()};
    return create_from(
        (gb_pathfinder){.requested = solver, .solver = solver, .task = task, .context = context}, pathfinder,
        error);
}

gb_status gb_pathfinder_share(const gb_pathfinder *original, gb_pathfinder **pathfinder, gb_error *error) {
    RETURN_IF_NULL(pathfinder);
    *pathfinder = NULL;
    RETURN_IF_NULL(original);
    gb_pathfinder copy = *original;
    copy.borrows_prepared = true;
    copy.context.scratch = NULL;
    return create_from(copy, pathfinder, error);
}

void gb_pathfinder_destroy(gb_pathfinder *pathfinder) {
    if (!pathfinder) return;
    release(pathfinder);
    free(pathfinder);
}

const gb_solver *gb_pathfinder_solver(const gb_pathfinder *pathfinder) {
    return pathfinder ? pathfinder->solver : NULL;
}

static inline gb_status solve_query(gb_pathfinder *pathfinder, gb_query query, gb_path *path,
                                    gb_observer *observer, gb_error *error) {
    const gb_context *context = &pathfinder->context;
    if (!gb_contains(context->world, query.start) &&
        gb_world_locate(context->world, &query.start, error) != GB_OK)
        return GB_INVALID;
    if (!gb_contains(context->world, query.goal) &&
        gb_world_locate(context->world, &query.goal, error) != GB_OK)
        return GB_INVALID;
    path->length = 0;
    path->cost = NAN;
    gb_status status = observer ? pathfinder->solver->solve_observed(context, query, path, observer)
                                : pathfinder->solver->solve(context, query, path);
    if (status != GB_OK) return describe_failure(pathfinder, status, error);
    if (path->length == 0) {
        path->cost = INFINITY;
    } else if (path->cost == INFINITY) {
        return gb_fail(error, GB_TOO_LARGE, "the path that %s found costs more than a double can hold",
                       pathfinder->solver->name);
    }
    return GB_OK;
}

gb_status gb_pathfinder_solve(gb_pathfinder *pathfinder, gb_query query, gb_path *path, gb_error *error) {
    RETURN_IF_NULL(pathfinder);
    RETURN_IF_NULL(path);
    return solve_query(pathfinder, query, path, NULL, error);
}

gb_status gb_pathfinder_observe(gb_pathfinder *pathfinder, gb_query query, gb_path *path,
                                gb_observer *observer, gb_error *error) {
    RETURN_IF_NULL(pathfinder);
    RETURN_IF_NULL(path);
    if (!pathfinder->solver->solve_observed)
        return gb_fail(error, GB_UNSUPPORTED, "%s cannot be watched: it has no solve_observed",
                       pathfinder->solver->name);
    return solve_query(pathfinder, query, path, observer, error);
}

gb_status gb_pathfinder_update(gb_pathfinder *pathfinder, gb_cell changed, gb_error *error) {
    RETURN_IF_NULL(pathfinder);
    gb_context *context = &pathfinder->context;
    if (pathfinder->borrows_prepared)
        return gb_fail(error, GB_INVALID, "a shared pathfinder cannot be updated: update the original");
    gb_status status = gb_world_locate(context->world, &changed, error);
    if (status != GB_OK) return status;
    if (pathfinder->solver->update && pathfinder->prepared_features == context->world->features) {
        status = pathfinder->solver->update(context, changed);
        if (status != GB_UNSUPPORTED) return describe_failure(pathfinder, status, error);
    }
    release(pathfinder);
    return prepare(pathfinder, error);
}

gb_status gb_pathfinder_field(gb_pathfinder *pathfinder, const gb_field_query *query, double *distances,
                              gb_error *error) {
    RETURN_IF_NULL(pathfinder);
    RETURN_IF_NULL(query);
    RETURN_IF_NULL(distances);
    if (query->source_count > 0) RETURN_IF_NULL(query->sources);
    const gb_context *context = &pathfinder->context;
    if (!pathfinder->solver->field)
        return gb_fail(error, GB_UNSUPPORTED, "%s does not support fields", pathfinder->solver->name);
    gb_cell *sources = gb_allocate(gb_system_allocator(), query->source_count, sizeof *sources);
    if (!sources) return describe_failure(pathfinder, GB_NO_MEMORY, error);
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < query->source_count; i++) {
        sources[i] = query->sources[i];
        status = gb_world_locate(context->world, &sources[i], error);
    }
    gb_field_query located = {sources, query->source_count, query->direction};
    if (status == GB_OK)
        status = describe_failure(pathfinder, pathfinder->solver->field(context, &located, distances), error);
    gb_release(gb_system_allocator(), sources);
    return status;
}
