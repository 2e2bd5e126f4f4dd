/* Turns a planned workload into a world and its steps. A seed fixes all of it, in every release. */
#include "measure/workloads.h"
#include "support/hash.h"

enum { QUERIES_FOR_EACH_UNREACHABLE = 4 };

bool workload_add_steps(problem *instance, step_recipe recipe, gb_error *error) {
    gb_error cause;
    return generate_steps(instance, &recipe, &cause) || cause.status == GB_UNSUPPORTED ||
           fail(error, "%s", cause.message);
}

static bool add_generated_steps(const workload *planned, problem *instance, gb_error *error) {
    bool both = planned->query_kind == BOTH_QUERY_KINDS;
    step_recipe recipe = {.kind = workload_query_kind(planned),
                          .seed = planned->recipe.seed,
                          .queries = (size_t)planned->queries,
                          .edits_per_query = (size_t)planned->edits};
    if (!workload_add_steps(instance, recipe, error)) return false;
    if (!both || planned->task != WORKLOAD_QUERIES) return true;
    recipe.kind = QUERIES_UNREACHABLE;
    recipe.queries = (recipe.queries + QUERIES_FOR_EACH_UNREACHABLE - 1) / QUERIES_FOR_EACH_UNREACHABLE;
    return workload_add_steps(instance, recipe, error);
}

/* Generated edits undo themselves; a file's need not. */
static void undo_edits(problem *instance) {
    for (size_t i = instance->steps.count; i-- > 0;)
        if (instance->steps.items[i].kind == STEP_EDIT)
            problem_add_edit(instance,
                             gb_world_read_cell(instance->world, instance->steps.items[i].edit.cell));
}

bool workload_build_world(const workload *planned, problem *instance, gb_error *error) {
    *instance = (problem){0};
    if (planned->stored.world) return problem_clone(&planned->stored, instance, error);
    generated_map map;
    if (!generate_map(&planned->recipe, &map, error)) return false;
    *instance = (problem){.world = map.world};
    return rule_choices_apply(&planned->rules, instance->world, error);
}

bool workload_build(const workload *planned, problem *instance, gb_error *error) {
    if (workload_build_world(planned, instance, error)) {
        undo_edits(instance);
        if (workload_has_own_queries(planned) || add_generated_steps(planned, instance, error)) return true;
    }
    problem_free(instance);
    return fail_within(error, "%s", planned->name);
}

uint64_t workload_fingerprint(const workload *planned, const problem *instance) {
    uint64_t fingerprint = problem_fingerprint(instance);
    hash_add(&fingerprint, planned->task);
    hash_add(&fingerprint, (uint64_t)planned->threads);
    return fingerprint;
}
