#include "regress/duel/round_steps.h"

#include <gridbench/analysis.h>

enum { STREAM_ROUNDS = 1 << 24 };

/* The sides meet the same queries, so these need not be stratified as bench's are, which costs more. */
bool round_prepare(const workload *planned, round_recipe recipe, prepared_workload *prepared,
                   gb_error *error) {
    if (recipe.number == 0 || workload_has_own_queries(planned))
        return prepared_workload_create(planned, prepared, error);

    size_t map = planned->maps > 0 ? recipe.number % (size_t)planned->maps : recipe.number;
    workload drawn = workload_on_map(planned, (int)map);
    problem empty_map = {0};
    bool made = workload_build_world(&drawn, &empty_map, error);
    rng random = rng_create(planned->recipe.seed, STREAM_ROUNDS + recipe.number);
    drawn.stored = empty_map;
    drawn.recipe.seed = rng_next(&random);
    drawn.queries = recipe.queries;
    if (drawn.query_kind == BOTH_QUERY_KINDS && !recipe.needs_unreachable)
        drawn.query_kind = QUERIES_REACHABLE;
    made = made && prepared_workload_create(&drawn, prepared, error);
    problem_free(&empty_map);
    prepared->planned = planned;
    prepared->map = planned->stored.world ? 0 : (int)map;
    return made;
}

/* Pairs of any cells seldom have no route, and edits change which have none, so those stay together. */
static bool keeps_unreachable_apart(const workload *planned) {
    bool may_have_none = planned->query_kind == BOTH_QUERY_KINDS ||
                         planned->query_kind == QUERIES_UNREACHABLE || workload_has_own_queries(planned);
    return planned->task == WORKLOAD_QUERIES && may_have_none;
}

bool workload_has_metric(const workload *planned, duel_metric metric) {
    bool has_routes = planned->query_kind != QUERIES_UNREACHABLE || planned->task == WORKLOAD_EDITS ||
                      workload_has_own_queries(planned);
    switch (metric) {
    case DUEL_QUERY: return planned->task != WORKLOAD_FIELDS && has_routes;
    case DUEL_FIELD: return planned->task == WORKLOAD_FIELDS;
    case DUEL_EDIT: return planned->task == WORKLOAD_EDITS;
    case DUEL_UNREACHABLE:
    case DUEL_SEALED: return keeps_unreachable_apart(planned);
    case DUEL_TAIL: return planned->task == WORKLOAD_QUERIES && planned->threads == 1 && has_routes;
    default: return true;
    }
}

/* For each cell, the size of its component; 0 for a wall. All are 0 if the components cannot be found. */
static uint32_t *region_sizes(const gb_world *world) {
    size_t cells = gb_cell_count(world), count = 0;
    uint32_t *labels = must_allocate(cells, sizeof *labels);
    bool found = gb_find_components(world, NULL, labels, &count, NULL) == GB_OK;
    uint32_t *sizes = must_allocate(count + 1, sizeof *sizes);
    for (size_t i = 0; found && i < cells; i++)
        if (labels[i] != GB_NONE) sizes[labels[i]]++;
    for (size_t i = 0; i < cells; i++) labels[i] = found && labels[i] != GB_NONE ? sizes[labels[i]] : 0;
    free(sizes);
    return labels;
}

static bool is_sealed_in(const gb_world *world, const uint32_t *sizes, gb_query query) {
    if (!gb_contains(world, query.start) || !gb_contains(world, query.goal)) return false;
    return sizes[gb_index(world, query.start)] < sizes[gb_index(world, query.goal)];
}

void round_sort_steps(const prepared_workload *prepared, const bool *can_ask,
                      step_batch batches[DUEL_METRICS]) {
    const gb_world *world = prepared->problem.world;
    bool splits =
        keeps_unreachable_apart(prepared->planned) && prepared->batches[BATCH_UNREACHABLE].queries > 0;
    uint32_t *sizes = splits ? region_sizes(world) : NULL;
    for (size_t i = 0; i < prepared->problem.steps.count; i++) {
        if (!can_ask[i]) continue;
        const step *asked = &prepared->problem.steps.items[i];
        duel_metric metric = prepared->fields ? DUEL_FIELD : DUEL_QUERY;
        if (splits && isinf(prepared->optima[i]))
            metric = is_sealed_in(world, sizes, asked->query) ? DUEL_SEALED : DUEL_UNREACHABLE;
        LIST_PUSH(&batches[metric].steps, i);
        if (asked->kind == STEP_EDIT)
            batches[metric].edits++;
        else
            batches[metric].queries++;
    }
    free(sizes);
}

void round_thin_batch(step_batch *batch, size_t most, rng *random) {
    if (batch->edits > 0 || batch->queries <= most) return;
    size_t stride = (batch->queries + most - 1) / most, kept = 0;
    for (size_t i = rng_below(random, stride); i < batch->steps.count; i += stride)
        batch->steps.items[kept++] = batch->steps.items[i];
    batch->steps.count = batch->queries = kept;
}
