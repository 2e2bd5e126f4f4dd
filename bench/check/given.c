#include "check/given.h"

#include "workload/generate/queries.h"

static void add_seeded(problem *instance, query_kind kind, uint64_t seed, size_t count) {
    gb_query *queries = must_allocate(count, sizeof *queries);
    if (count > 0 && generate_queries(instance->world, kind, seed, queries, count, NULL))
        for (size_t index = 0; index < count; index++) problem_add_query(instance, queries[index]);
    free(queries);
}

static bool add_missing_queries(problem *instance, const given_recipe *recipe, gb_error *error) {
    if (problem_count_steps(instance, STEP_QUERY) > 0) return true;
    if (instance->start.given && instance->goal.given)
        problem_add_query(instance, (gb_query){instance->start.cell, instance->goal.cell});
    add_seeded(instance, QUERIES_REACHABLE, recipe->seed, recipe->queries - recipe->queries / 4);
    add_seeded(instance, QUERIES_ANY, recipe->seed + 1, recipe->queries / 4);
    return problem_count_steps(instance, STEP_QUERY) > 0 ||
           fail(error, "there is no query to ask on this map");
}

bool given_cases_read(const char *path, const given_recipe *recipe, problem_list *cases, gb_error *error) {
    size_t first = cases->count;
    if (!problems_read(path, &recipe->reading, cases, error)) return false;
    for (size_t index = first; index < cases->count; index++) {
        problem *instance = &cases->items[index];
        if (!problem_apply_rules(instance, recipe->rules, error) ||
            !add_missing_queries(instance, recipe, error))
            return fail_within(error, "%s", path);
    }
    return true;
}
