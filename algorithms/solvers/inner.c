#include "solvers/inner.h"

#include "solvers/builtin.h"

static gb_attempt_hook *attempt_of(const gb_solver *solver) {
    static const struct {
        const gb_solver *solver;
        gb_attempt_hook *attempt;
    } hooks[] = {
        {&gb_tiled_astar, gb_tiled_astar_attempt},       {&gb_jps, gb_jps_attempt},
        {&gb_bucket_astar, gb_bucket_astar_attempt},     {&gb_bucket_dijkstra, gb_bucket_dijkstra_attempt},
        {&gb_unrolled_torus, gb_unrolled_torus_attempt}, {&gb_lazy_teleports, gb_lazy_teleports_attempt},
    };
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++)
        if (hooks[i].solver == solver) return hooks[i].attempt;
    return NULL;
}

gb_status gb_inner_prepare(gb_inner *inner, const gb_solver *solver, const gb_world *world,
                           const gb_allocator *allocator) {
    gb_context context = {.world = world, .allocator = allocator};
    gb_status status = solver->prepare(&context);
    *inner = (gb_inner){solver, attempt_of(solver), world, context.prepared};
    return status;
}

gb_status gb_inner_update(gb_inner *inner, const gb_allocator *allocator, gb_cell changed) {
    if (!inner->solver) return GB_OK;
    if (!inner->solver->update) return GB_UNSUPPORTED;
    gb_context context = gb_inner_context(inner, NULL, allocator);
    gb_status status = inner->solver->update(&context, changed);
    inner->prepared = context.prepared;
    return status;
}

void gb_inner_release(gb_inner *inner, const gb_allocator *allocator) {
    gb_context context = gb_inner_context(inner, NULL, allocator);
    if (inner->prepared) inner->solver->release(&context);
    *inner = (gb_inner){0};
}

void gb_inner_release_scratch(gb_inner_scratch *scratch, const gb_allocator *allocator) {
    gb_context context = {.allocator = allocator, .scratch = scratch->state};
    if (scratch->state) scratch->solver->release_scratch(&context);
    *scratch = (gb_inner_scratch){0};
}

gb_status gb_inner_prepare_scratch(const gb_inner *inner, gb_inner_scratch *scratch,
                                   const gb_allocator *allocator) {
    gb_context context = gb_inner_context(inner, NULL, allocator);
    gb_status status = inner->solver->prepare_scratch(&context);
    *scratch = (gb_inner_scratch){inner->solver, context.scratch};
    return status;
}

gb_status gb_inner_attempt(const gb_inner *inner, const gb_inner_scratch *scratch,
                           const gb_allocator *allocator, const gb_attempt *attempt, gb_path *path) {
    gb_context context = gb_inner_context(inner, scratch, allocator);
    gb_no_route_below(INFINITY, path);
    if (inner->attempt) return inner->attempt(&context, attempt, path);
    if (attempt->observer)
        return inner->solver->solve_observed(&context, attempt->query, path, attempt->observer);
    return inner->solver->solve(&context, attempt->query, path);
}

static bool grow_path(gb_path *path, size_t capacity) {
    gb_cell *cells = gb_resize(path->host, path->cells, 2 * capacity, sizeof *cells);
    if (!cells) return false;
    path->cells = cells;
    path->capacity = 2 * capacity;
    return true;
}

gb_path gb_path_from(const gb_allocator *allocator) {
    return (gb_path){.grow = grow_path, .host = (void *)allocator};
}

static void relay_event(void *self, const gb_event *event) {
    const gb_relay *relay = self;
    gb_event translated = relay->translate(relay->self, *event);
    relay->outer->on_event(relay->outer->self, &translated);
}

gb_observer *gb_relay_open(gb_relay *relay, gb_observer *outer, gb_event_translation *translate,
                           const void *self) {
    relay->outer = outer;
    if (!outer) return NULL;
    *relay =
        (gb_relay){{outer->counters, outer->on_event ? relay_event : NULL, relay}, outer, translate, self};
    return &relay->inner;
}

void gb_relay_close(const gb_relay *relay) {
    if (relay->outer) relay->outer->counters = relay->inner.counters;
}
