/* Draws the fresh queries of one timed sample. Unlike those of workload_build, they are in no
 * fingerprint, so how they are drawn may change. */
#include "measure/workloads.h"

#include "support/random.h"

enum { STREAM_MAPS = 1 << 8, STREAM_SAMPLES = 1 << 20 };
/* Each query is picked from this many, all of about one length and slant. */
enum { CANDIDATES_FOR_EACH = 16, MAX_CANDIDATES = 1 << 16 };
enum { WARM_UP_QUERIES_WITH_EDITS = 2, WARM_UP_QUERIES_IF_DIRECTED = 8 };

workload workload_on_map(const workload *planned, int map) {
    workload other = *planned;
    if (map == 0 || planned->stored.world) return other;
    rng random = rng_create(planned->recipe.seed, STREAM_MAPS + (uint64_t)map);
    other.recipe.seed = rng_next(&random) >> 32;
    return other;
}

/* In these worlds a route one way says nothing of the way back, and drawing a pair takes a search. */
static bool is_directed(const gb_world *world) { return world->features & (GB_KEYS | GB_BREAKS | GB_ENERGY); }

static int row_gap(const step *asked) { return abs(asked->query.start.row - asked->query.goal.row); }

static int col_gap(const step *asked) { return abs(asked->query.start.col - asked->query.goal.col); }

static int length_of(const step *asked) { return row_gap(asked) + col_gap(asked); }

/* 0 for a query along a row or a column. A search with a heuristic works hardest at one of the extremes. */
static int slant_of(const step *asked) {
    return row_gap(asked) < col_gap(asked) ? row_gap(asked) : col_gap(asked);
}

/* Ties go by position, so that every C library sorts alike. */
static int by_length(const void *left, const void *right) {
    const step *a = left, *b = right;
    const int32_t gaps[] = {length_of(a) - length_of(b), a->query.start.row - b->query.start.row,
                            a->query.start.col - b->query.start.col, a->query.goal.row - b->query.goal.row,
                            a->query.goal.col - b->query.goal.col};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i] != 0) return gaps[i];
    return 0;
}

static int by_slant(const void *left, const void *right) {
    int gap = slant_of(left) - slant_of(right);
    return gap != 0 ? gap : by_length(left, right);
}

static void shuffle(step *steps, size_t count, rng *random) {
    for (size_t i = count; i > 1; i--) {
        size_t other = rng_below(random, i);
        step last = steps[i - 1];
        steps[i - 1] = steps[other];
        steps[other] = last;
    }
}

/* Stratified sampling. The candidates, which are sorted by length, are cut into bands, each band is sorted
 * by slant, and one query is taken from each of `count` equal ranges. Each query is as likely as before,
 * but every sample gets the same mix, so its mean varies less. */
static void add_stratified(problem *instance, step_list *sorted, size_t count, rng *random) {
    size_t bands = (size_t)sqrt((double)count), first = instance->steps.count;
    for (size_t band = 0; band < bands; band++) {
        size_t from = band * sorted->count / bands, to = (band + 1) * sorted->count / bands;
        qsort(sorted->items + from, to - from, sizeof *sorted->items, by_slant);
    }
    for (size_t i = 0; i < count; i++) {
        size_t from = i * sorted->count / count, to = (i + 1) * sorted->count / count;
        LIST_PUSH(&instance->steps, sorted->items[from + rng_below(random, to - from)]);
    }
    shuffle(instance->steps.items + first, count, random);
}

/* A query with no route is either over at once, when its start is sealed in, or floods the map. Asking
 * each pair both ways gives every sample the same share of each. */
static bool add_unreachable(problem *instance, size_t count, rng *random, gb_error *error) {
    bool both_ways = !is_directed(instance->world);
    size_t first = instance->steps.count;
    step_recipe recipe = {QUERIES_UNREACHABLE, rng_next(random), both_ways ? (count + 1) / 2 : count, 0};
    if (!workload_add_steps(instance, recipe, error)) return false;
    for (size_t i = first, end = instance->steps.count; both_ways && i < end; i++) {
        gb_query query = instance->steps.items[i].query;
        problem_add_query(instance, (gb_query){query.goal, query.start});
    }
    if (instance->steps.count > first)
        shuffle(instance->steps.items + first, instance->steps.count - first, random);
    return true;
}

static bool add_timed_steps(const workload *planned, step_list *sorted, size_t count, rng *random,
                            problem *instance, gb_error *error) {
    query_kind kind = workload_query_kind(planned);
    if (planned->edits > 0)
        return workload_add_steps(
            instance, (step_recipe){kind, rng_next(random), count, (size_t)planned->edits}, error);
    if (kind == QUERIES_UNREACHABLE) return add_unreachable(instance, count, random, error);
    add_stratified(instance, sorted, count, random);
    return true;
}

/* Drawn apart from the timed steps, so that they seldom share a query. */
static bool add_warm_up(const workload *planned, size_t count, rng *random, problem *instance,
                        gb_error *error) {
    if (is_directed(instance->world) && count > WARM_UP_QUERIES_IF_DIRECTED)
        count = WARM_UP_QUERIES_IF_DIRECTED;
    if (planned->edits > 0 && count > WARM_UP_QUERIES_WITH_EDITS) count = WARM_UP_QUERIES_WITH_EDITS;
    step_recipe recipe = {workload_query_kind(planned), rng_next(random), count, (size_t)planned->edits};
    return count == 0 || workload_add_steps(instance, recipe, error);
}

static bool add_sample_steps(const workload *planned, sample_recipe sample, problem *instance,
                             size_t *warm_up_start, gb_error *error) {
    rng random = rng_create(planned->recipe.seed, STREAM_SAMPLES + sample.number);
    size_t wanted = sample.queries * CANDIDATES_FOR_EACH;
    if (is_directed(instance->world) || wanted > MAX_CANDIDATES) wanted = sample.queries;
    problem candidates = {.world = instance->world};
    step_recipe recipe = {workload_query_kind(planned), rng_next(&random), wanted + 1, 0};
    if (!workload_add_steps(&candidates, recipe, error)) return false;
    step_list *sorted = &candidates.steps;
    if (sorted->count == 0) return true;

    /* The query of median length comes first, and is not picked again. */
    qsort(sorted->items, sorted->count, sizeof *sorted->items, by_length);
    size_t middle = sorted->count / 2;
    LIST_PUSH(&instance->steps, sorted->items[middle]);
    sorted->count--;
    for (size_t i = middle; i < sorted->count; i++) sorted->items[i] = sorted->items[i + 1];

    bool added = add_timed_steps(planned, sorted, sample.queries, &random, instance, error);
    LIST_FREE(sorted);
    if (added && sample.unreachable_queries > 0)
        added = add_unreachable(instance, sample.unreachable_queries, &random, error);
    *warm_up_start = instance->steps.count;
    return added && add_warm_up(planned, sample.warm_up_queries, &random, instance, error);
}

bool workload_build_sample(const workload *planned, sample_recipe sample, problem *instance,
                           size_t *warm_up_start, gb_error *error) {
    *warm_up_start = 0;
    workload on_map = workload_on_map(planned, sample.map);
    if (workload_build_world(&on_map, instance, error) &&
        add_sample_steps(planned, sample, instance, warm_up_start, error))
        return true;
    problem_free(instance);
    return fail_within(error, "%s", planned->name);
}
