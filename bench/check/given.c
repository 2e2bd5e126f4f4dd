#include "check/given.h"

#include "workload/generate/queries.h"

static void add_seeded(problem *posed, query_kind kind, uint64_t seed, size_t count) {
    gb_query *queries = must_allocate(count, sizeof *queries);
    if (count > 0 && generate_queries(posed->world, kind, seed, queries, count, NULL))
        for (size_t index = 0; index < count; index++) problem_add_query(posed, queries[index]);
    free(queries);
}

static bool add_missing_queries(problem *posed, const given_recipe *recipe, gb_error *error) {
    if (problem_count_steps(posed, STEP_QUERY) > 0) return true;
    if (posed->start.given && posed->goal.given)
        problem_add_query(posed, (gb_query){posed->start.cell, posed->goal.cell});
    add_seeded(posed, QUERIES_REACHABLE, recipe->seed, recipe->queries - recipe->queries / 4);
    add_seeded(posed, QUERIES_ANY, recipe->seed + 1, recipe->queries / 4);
    return problem_count_steps(posed, STEP_QUERY) > 0 || fail(error, "there is no query to ask on this map");
}

bool given_cases_read(const char *path, const given_recipe *recipe, problem_list *cases, gb_error *error) {
    size_t first = cases->count;
    if (!problems_read(path, &recipe->reading, cases, error)) return false;
    for (size_t index = first; index < cases->count; index++) {
        problem *posed = &cases->items[index];
        if (!problem_apply_rules(posed, recipe->rules, error) || !add_missing_queries(posed, recipe, error))
            return fail_within(error, "%s", path);
    }
    return true;
}
