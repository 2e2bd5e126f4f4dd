#include "check/trial.h"

#include <stdio.h>
#include <string.h>

#include "check/judge.h"
#include "check/symptom.h"
#include "support/clock.h"

/* Observing and fields take a round trip each, so only the first steps of a long case get them. */
enum { MAX_OBSERVED_STEPS = 64, MAX_FIELD_STEPS = 24, MAX_EVENTS = 16 };
/* A layered field toward its sources takes the reference a search for each cell. */
enum { MAX_CELLS_TIMES_STATES = 50000 };

trial trial_clone(const trial *original) {
    trial copy = *original;
    gb_error error;
    if (problem_clone(&original->problem, &copy.problem, &error)) return copy;
    fprintf(stderr, "gridbench: %s\n", error.message);
    exit(2);
}

void trial_list_free(trial_list *trials) {
    for (size_t index = 0; index < trials->count; index++) problem_free(&trials->items[index].problem);
    LIST_FREE(trials);
}

bool trial_mode_applies(trial_mode mode, const candidate *solver) {
    if (mode == TRIAL_OBSERVED) return solver->observable;
    return mode == TRIAL_PATHS || solver->computes_fields;
}

bool trial_fit(trial *asked, const candidate *solver, gb_error *why) {
    const gb_world *world = asked->problem.world;
    if (!candidate_accepts(solver, world, asked->mode == TRIAL_FIELDS ? GB_TASK_FIELDS : GB_TASK_PATHS, why))
        return false;
    step_list *steps = &asked->problem.steps;
    if (!solver->started_per_query || problem_count_steps(&asked->problem, STEP_EDIT) > 0)
        return steps->count > 0;
    size_t kept = 0;
    for (size_t index = 0; index < steps->count; index++)
        if (candidate_takes_query(solver, world, steps->items[index].query))
            steps->items[kept++] = steps->items[index];
    steps->count = kept;
    return kept > 0;
}

size_t trial_sources(const problem *instance, size_t step_index, gb_cell sources[MAX_SOURCES]) {
    gb_query query = instance->steps.items[step_index].query;
    size_t count = 0;
    sources[count++] = query.start;
    if (gb_same_cell(query.start, query.goal)) return count;
    for (size_t index = step_index + 1; index-- > 0 && count < MAX_SOURCES;) {
        const step *earlier = &instance->steps.items[index];
        if (earlier->kind == STEP_EDIT) break;
        sources[count++] = earlier->query.goal;
    }
    return count;
}

gb_world *trial_world_at(const trial *asked, size_t step_index) {
    gb_error error;
    gb_world *world = problem_world_at(&asked->problem, step_index, &error);
    if (world) return world;
    fprintf(stderr, "gridbench: %s\n", error.message);
    exit(2);
}

/* ---- Running ------------------------------------------------------------------------------ */

static verify_result compare_observed(case_checker *checker, const gb_world *world, gb_query query) {
    const runner_answer *answer = NULL;
    run_error fault;
    if (!runner_solve(checker->run, &query, 1, &answer, &fault))
        return verify_run_error(&fault, 0, &checker->seen);
    if (answer->declined) return VERIFIED_RIGHT;
    route plain = {0};
    for (size_t move = 0; move < answer->length; move++) LIST_PUSH(&plain, answer->cells[move]);

    verify_result result = VERIFIED_RIGHT;
    runner_observation observed;
    /* Half of the queries ask for no events, since a solver may then run other code. */
    size_t events = gb_index(world, query.start) % 2 ? MAX_EVENTS : 0;
    if (!runner_observe(checker->run, query, events, &observed, &fault)) {
        result = verify_run_error(&fault, 0, &checker->seen);
    } else if (observed.answer.length != plain.count ||
               (plain.count > 0 &&
                memcmp(observed.answer.cells, plain.items, plain.count * sizeof(gb_cell)) != 0)) {
        finding_set(&checker->seen.found, FINDING_OBSERVED_DIFFERS, NO_MOVE,
                    "when observed it gives another path, of %zu cells, than its usual one of %zu",
                    observed.answer.length, plain.count);
        for (size_t move = 0; move < observed.answer.length; move++)
            LIST_PUSH(&checker->seen.path, observed.answer.cells[move]);
        result = VERIFIED_WRONG;
    } else {
        checker->seen.judged++;
    }
    LIST_FREE(&plain);
    return result;
}

static verify_result check_fields(case_checker *checker, const gb_world *world, const problem *instance,
                                  size_t index) {
    gb_cell sources[MAX_SOURCES];
    gb_field_query query = {sources, trial_sources(instance, index, sources), GB_FROM_SOURCES};
    bool both_ways = !(world->features & GB_LAYERED) ||
                     gb_cell_count(world) * gb_world_state_count(world) <= MAX_CELLS_TIMES_STATES;
    reference *search = reference_create(world);
    double *expected = must_allocate(gb_cell_count(world), sizeof *expected);
    verify_result result = VERIFIED_RIGHT;
    for (int way = 0; way < (both_ways ? 2 : 1) && result == VERIFIED_RIGHT; way++) {
        checker->direction = query.direction = way ? GB_TO_SOURCES : GB_FROM_SOURCES;
        reference_field(search, &query, expected);
        result = verify_field(checker->run, world, &query, expected, &checker->seen);
    }
    free(expected);
    reference_destroy(search);
    return result;
}

static verify_result run_step(case_checker *checker, const trial *asked, gb_world *world, size_t index) {
    const step *next = &asked->problem.steps.items[index];
    if (next->kind == STEP_QUERY && asked->mode == TRIAL_FIELDS)
        return check_fields(checker, world, &asked->problem, index);
    if (next->kind == STEP_QUERY) return compare_observed(checker, world, next->query);
    run_error fault;
    gb_world_edit(world, next->edit, NULL);
    return runner_edit(checker->run, next->edit, &fault) ? VERIFIED_RIGHT
                                                         : verify_run_error(&fault, index, &checker->seen);
}

static verify_result run_step_by_step(case_checker *checker, const trial *asked) {
    bool as_fields = asked->mode == TRIAL_FIELDS;
    run_error fault;
    if (!runner_load(checker->run, asked->problem.world, as_fields ? GB_TASK_FIELDS : GB_TASK_PATHS, NULL,
                     &fault))
        return verify_run_error(&fault, 0, &checker->seen);

    gb_world *world = trial_world_at(asked, 0);
    size_t most = as_fields ? MAX_FIELD_STEPS : MAX_OBSERVED_STEPS;
    verify_result result = VERIFIED_RIGHT;
    for (size_t index = 0; index < asked->problem.steps.count && index < most && result == VERIFIED_RIGHT;
         index++) {
        result = run_step(checker, asked, world, index);
        checker->seen.found.step = index;
    }
    gb_world_destroy(world);
    bool unloaded = runner_unload(checker->run, &fault);
    if (unloaded || result != VERIFIED_RIGHT) return result;
    return verify_run_error(&fault, checker->seen.found.step, &checker->seen);
}

/* The limit is just enough for an interpreter on a busy machine, because a hang uses it up twice: when it
 * is found, and after it is shrunk. A CSES program gets less for each cell, as it needs only BFS. */
double checker_time_limit(const case_checker *checker, const gb_world *world) {
    bool is_program = checker->solver->kind == CANDIDATE_PROGRAM;
    bool may_be_slow =
        is_program || checker->solver->kind == CANDIDATE_PROTOCOL || checker->solver->sanitized;
    double for_each_state = is_program ? 4e-6 : may_be_slow ? 7e-6 : 3e-6;
    double for_size = (double)gb_world_state_count(world) * for_each_state;
    double usual = checker->options.seconds > 0 ? checker->options.seconds : (may_be_slow ? 3 : 2) + for_size;
    if (checker->allowance.large_map_factor > 0 && gb_world_state_count(world) > ALWAYS_QUICK_STATES)
        usual *= checker->allowance.large_map_factor;
    usual += checker->allowance.start_seconds;
    return checker->short_limit > 0 ? fmin(usual, checker->short_limit + for_size / 3) : usual;
}

static bool is_ignored(const trial *asked, const finding *found) {
    if (!asked->ignored || asked->ignored->count == 0) return false;
    symptom seen = symptom_of(asked, found);
    return symptom_find(asked->ignored, &seen) != NULL;
}

verify_result checker_run(case_checker *checker, const trial *asked) {
    verification_reset(&checker->seen);
    gb_error error;
    double *optima = NULL;
    if (asked->mode == TRIAL_PATHS) {
        optima = optima_compute(&asked->problem, checker->jobs, &error);
        if (!optima) return verify_not_run(&error, &checker->seen);
    }
    if (!checker->run) checker->run = runner_create(checker->solver, &checker->options);
    runner_set_seconds(checker->run, checker_time_limit(checker, asked->problem.world));
    runner_guard_front(checker->run, asked->guard_front);

    uint64_t started = clock_ns();
    verify_result result =
        optima ? verify_problem(checker->run, checker->solver, &asked->problem, optima, &checker->seen)
               : run_step_by_step(checker, asked);
    checker->seconds = seconds_since(started);
    free(optima);
    return result == VERIFIED_WRONG && is_ignored(asked, &checker->seen.found) ? VERIFIED_DECLINED : result;
}

void checker_restart(case_checker *checker) {
    if (checker->run) runner_restart(checker->run);
}

void checker_free(case_checker *checker) {
    if (checker->run) runner_destroy(checker->run);
    checker->run = NULL;
    verification_free(&checker->seen);
}
