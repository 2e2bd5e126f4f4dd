/* Turns a planned workload into a world and its steps. A seed fixes all of it, in every release. */
#include "measure/digest.h"
#include "measure/workloads.h"
#include "workload/generate/queries.h"

enum { EDIT_STREAM = 0xED17, QUERIES_FOR_EACH_UNREACHABLE = 4, EDIT_ATTEMPTS = 64 };

static bool add_queries(problem *posed, query_kind kind, uint64_t seed, size_t count, gb_error *error) {
    gb_query *queries = must_allocate(count, sizeof *queries);
    gb_error cause;
    bool made = generate_queries(posed->world, kind, seed, queries, count, &cause);
    for (size_t i = 0; made && i < count; i++) problem_add_query(posed, queries[i]);
    free(queries);
    return made || cause.status == GB_UNSUPPORTED || fail(error, "%s", cause.message);
}

static bool add_planned_queries(const workload *planned, problem *posed, gb_error *error) {
    size_t count = (size_t)planned->queries;
    uint64_t seed = planned->recipe.seed;
    if (count == 0) return true;
    if (planned->query_kind != BOTH_QUERY_KINDS)
        return add_queries(posed, (query_kind)planned->query_kind, seed, count, error);
    if (!add_queries(posed, QUERIES_REACHABLE, seed, count, error)) return false;
    size_t unreachable = (count + QUERIES_FOR_EACH_UNREACHABLE - 1) / QUERIES_FOR_EACH_UNREACHABLE;
    return planned->task != WORK_QUERIES || add_queries(posed, QUERIES_UNREACHABLE, seed, unreachable, error);
}

static gb_edit random_cell(const gb_world *world, rng *random) {
    return gb_world_read_cell(world, gb_cell_at(world, rng_below(random, gb_cell_count(world))));
}

/* A wall opens. An open cell closes or, half the time in a world with costs, takes another's cost. */
static bool choose_edit(const gb_world *world, gb_query spared, rng *random, gb_edit *edit) {
    for (int attempt = 0; attempt < EDIT_ATTEMPTS; attempt++) {
        *edit = random_cell(world, random);
        if (gb_same_cell(edit->cell, spared.start) || gb_same_cell(edit->cell, spared.goal)) continue;
        if (edit->tile != GB_TILE_WALL && edit->tile != GB_TILE_OPEN) continue;
        if (edit->tile == GB_TILE_WALL)
            *edit = (gb_edit){edit->cell, GB_TILE_OPEN, world->greatest_cost};
        else if (world->costs && rng_chance(random, 0.5))
            edit->cost = gb_cost(world, random_cell(world, random).cell);
        else
            edit->tile = GB_TILE_WALL;
        return true;
    }
    return false;
}

/* Puts back every cell that the steps from `first` on have changed. */
static void undo_edits(problem *posed, size_t first) {
    for (size_t i = posed->steps.count; i-- > first;)
        if (posed->steps.items[i].kind == STEP_EDIT)
            problem_add_edit(posed, gb_world_read_cell(posed->world, posed->steps.items[i].edit.cell));
}

/* Each query gets its own few changes, so that the map never drifts away from its family. */
static void mix_in_edits(const workload *planned, problem *posed) {
    rng random = rng_create(planned->recipe.seed, EDIT_STREAM);
    step_list queries = posed->steps;
    posed->steps = (step_list){0};
    for (size_t i = 0; i < queries.count; i++) {
        size_t first = posed->steps.count;
        gb_edit edit;
        for (int k = 0; k < planned->edits; k++)
            if (choose_edit(posed->world, queries.items[i].query, &random, &edit)) problem_add_edit(posed, edit);
        problem_add_query(posed, queries.items[i].query);
        undo_edits(posed, first);
    }
    LIST_FREE(&queries);
}

static bool make_world(const workload *planned, problem *posed, gb_error *error) {
    if (planned->stored.world) return problem_clone(&planned->stored, posed, error);
    generated_map map;
    if (!generate_map(&planned->recipe, &map, error)) return false;
    *posed = (problem){.world = map.world};
    return rule_choices_apply(&planned->rules, posed->world, error);
}

bool workload_build(const workload *planned, problem *posed, gb_error *error) {
    *posed = (problem){0};
    if (!make_world(planned, posed, error) || !add_planned_queries(planned, posed, error)) {
        problem_free(posed);
        return fail_within(error, "%s", planned->name);
    }
    if (planned->edits > 0)
        mix_in_edits(planned, posed);
    else
        undo_edits(posed, 0);
    return true;
}

uint64_t workload_fingerprint(const workload *planned, const problem *posed) {
    uint64_t fingerprint = problem_fingerprint(posed);
    digest_add(&fingerprint, planned->task);
    digest_add(&fingerprint, (uint64_t)planned->threads);
    return fingerprint;
}
