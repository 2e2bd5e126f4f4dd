#include "check/verify.h"

#include "check/judge.h"

/* Queries go to the solver in batches. A batch on a large map is shorter, so that its paths fit in memory. */
enum { MAX_IN_A_BATCH = 1024, CELLS_IN_A_BATCH = 1 << 24 };

void verification_reset(verification *seen) {
    free(seen->distances);
    free(seen->printed);
    seen->distances = NULL;
    seen->printed = NULL;
    seen->judged = seen->path.count = 0;
    seen->found.kind = FINDING_NONE;
}

void verification_free(verification *seen) {
    verification_reset(seen);
    free(seen->answers);
    LIST_FREE(&seen->path);
    *seen = (verification){0};
}

verify_result verify_run_error(const run_error *fault, size_t step_index, verification *seen) {
    finding_set(&seen->found, (finding_kind)fault->kind, NO_MOVE, "%s", fault->detail);
    seen->found.step = step_index;
    free(seen->printed);
    seen->printed = fault->printed[0] ? text_copy(fault->printed) : NULL;
    if (fault->kind == RUN_ERROR_DECLINED) return VERIFIED_DECLINED;
    return fault->kind == RUN_ERROR_NOT_RUN ? VERIFIED_NOT_RUN : VERIFIED_WRONG;
}

verify_result verify_not_run(const gb_error *error, verification *seen) {
    finding_set(&seen->found, FINDING_NOT_RUN, NO_MOVE, "%s", error->message);
    return VERIFIED_NOT_RUN;
}

bool verify_answer(const candidate *solver, const gb_world *world, gb_query query,
                   const runner_answer *answer, double optimum, double *cost, finding *found) {
    gb_path path = {.cells = (gb_cell *)answer->cells, .length = answer->length, .cost = answer->cost};
    double bound = candidate_bound(solver, world);
    if (solver->conventions & GB_CONVENTION_FLOAT32)
        return judge_float32_path(world, query, &path, optimum, bound, cost, found);
    return judge_path(world, query, &path, optimum, bound, cost, found);
}

bool verify_distances(const candidate *solver, const gb_world *world, const double *distances,
                      const double *expected, finding *found) {
    if (solver->conventions & GB_CONVENTION_FLOAT32)
        return judge_float32_field(world, distances, expected, found);
    return judge_field(world, distances, expected, found);
}

typedef struct {
    runner *run;
    const candidate *solver;
    const gb_world *world;
    const step_list *steps;
    const double *optima;
    verification *seen;
} step_verifier;

static bool judge_answer(const step_verifier *verifier, size_t index, const runner_answer *answer) {
    verification *seen = verifier->seen;
    verified_answer *verified = &seen->answers[index];
    *verified =
        (verified_answer){answer->length, INFINITY, answer->cost, answer->declined, answer->given_length};
    if (answer->declined) return true;

    if (verify_answer(verifier->solver, verifier->world, verifier->steps->items[index].query, answer,
                      verifier->optima[index], &verified->cost, &seen->found)) {
        seen->judged++;
        return true;
    }
    seen->found.step = index;
    for (size_t move = 0; move < answer->length; move++) LIST_PUSH(&seen->path, answer->cells[move]);
    return false;
}

/* Asks a batch of the queries from *next on, and moves *next past them. */
static verify_result verify_batch(const step_verifier *verifier, size_t *next) {
    const step *steps = verifier->steps->items;
    size_t most =
        verifier->solver->started_per_query ? 1 : 1 + CELLS_IN_A_BATCH / gb_cell_count(verifier->world);
    gb_query queries[MAX_IN_A_BATCH];
    size_t first = *next, count = 0;
    while (count < most && count < MAX_IN_A_BATCH && *next < verifier->steps->count &&
           steps[*next].kind == STEP_QUERY)
        queries[count++] = steps[(*next)++].query;

    const runner_answer *answers = NULL;
    run_error fault;
    bool answered = runner_solve(verifier->run, queries, count, &answers, &fault);
    size_t good = answered ? count : fault.step < count ? fault.step : 0;
    for (size_t index = 0; index < good; index++)
        if (!judge_answer(verifier, first + index, &answers[index])) return VERIFIED_WRONG;
    if (answered) return VERIFIED_RIGHT;
    return verify_run_error(&fault, fault.step < count ? first + good : *next - 1, verifier->seen);
}

static verify_result verify_edit(const step_verifier *verifier, gb_world *edited, size_t index) {
    gb_edit edit = verifier->steps->items[index].edit;
    verifier->seen->answers[index] = (verified_answer){0};
    gb_error error;
    run_error fault;
    if (gb_world_edit(edited, edit, &error) != GB_OK) return verify_not_run(&error, verifier->seen);
    return runner_edit(verifier->run, edit, &fault) ? VERIFIED_RIGHT
                                                    : verify_run_error(&fault, index, verifier->seen);
}

verify_result verify_steps(runner *run, const candidate *solver, const problem *instance,
                           const double *optima, verification *seen) {
    verification_reset(seen);
    seen->answers = must_resize(seen->answers, instance->steps.count + 1, sizeof *seen->answers);
    gb_world *edited = NULL;
    gb_error error;
    if (problem_count_steps(instance, STEP_EDIT) > 0 &&
        gb_world_clone(instance->world, &edited, &error) != GB_OK)
        return verify_not_run(&error, seen);

    step_verifier verifier = {run, solver, edited ? edited : instance->world, &instance->steps, optima, seen};
    verify_result result = VERIFIED_RIGHT;
    for (size_t next = 0; next < instance->steps.count && result == VERIFIED_RIGHT;)
        result = instance->steps.items[next].kind == STEP_EDIT ? verify_edit(&verifier, edited, next++)
                                                               : verify_batch(&verifier, &next);
    gb_world_destroy(edited);
    return result;
}

verify_result verify_problem(runner *run, const candidate *solver, const problem *instance,
                             const double *optima, verification *seen) {
    verification_reset(seen);
    run_error fault;
    if (!runner_load(run, instance->world, GB_TASK_PATHS, NULL, &fault))
        return verify_run_error(&fault, 0, seen);
    verify_result result = verify_steps(run, solver, instance, optima, seen);
    bool unloaded = runner_unload(run, &fault);
    if (unloaded || result != VERIFIED_RIGHT) return result;
    return verify_run_error(&fault, instance->steps.count > 0 ? instance->steps.count - 1 : 0, seen);
}

verify_result verify_field(runner *run, const gb_world *world, const gb_field_query *query,
                           const double *expected, verification *seen) {
    const double *distances = NULL;
    run_error fault;
    if (!runner_field(run, query, &distances, NULL, &fault)) return verify_run_error(&fault, 0, seen);
    if (verify_distances(runner_candidate(run), world, distances, expected, &seen->found)) {
        seen->judged++;
        return VERIFIED_RIGHT;
    }
    free(seen->distances);
    seen->distances = must_copy(distances, gb_cell_count(world), sizeof *distances);
    seen->found.step = 0;
    return VERIFIED_WRONG;
}

bool verify_timed(const verified_answer *verified, const runner_answer *timed, size_t count, finding *found) {
    for (size_t index = 0; index < count; index++) {
        const verified_answer *before = &verified[index];
        const runner_answer *now = &timed[index];
        found->step = index;
        if (now->given_length != before->given_length)
            return reject(found, FINDING_TIMED_DIFFERS, NO_MOVE,
                          "the timed path has %zu cells, but the checked one had %zu", now->given_length,
                          before->given_length);
        /* In single precision, the cost that was accepted need not be the replayed one. */
        bool is_same_cost = now->cost == before->claimed || costs_equal(now->cost, before->cost);
        if (now->given_length > 0 && !isnan(now->cost) && !is_same_cost)
            return reject(found, FINDING_TIMED_DIFFERS, NO_MOVE,
                          "the timed path costs %.12g, but the checked one cost %.12g", now->cost,
                          before->cost);
    }
    return true;
}
