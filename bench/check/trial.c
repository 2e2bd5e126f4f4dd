#include "check/trial.h"

#include <stdio.h>
#include <string.h>

#include "check/judge.h"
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
    trial copy = trial_clone(asked);
    gb_world *world = copy.problem.world;
    for (size_t index = 0; index < step_index && index < asked->problem.steps.count; index++)
        if (asked->problem.steps.items[index].kind == STEP_EDIT)
            gb_world_edit(world, asked->problem.steps.items[index].edit, NULL);
    copy.problem.world = NULL;
    problem_free(&copy.problem);
    return world;
}

/* ---- Running ------------------------------------------------------------------------------ */

static verify_result compare_with_twin(examiner *desk, const gb_world *world, gb_query query) {
    const runner_answer *answer = NULL;
    run_error fault;
    if (!runner_solve(desk->run, &query, 1, &answer, &fault)) return verify_run_error(&fault, 0, &desk->seen);
    route plain = {0};
    for (size_t move = 0; move < answer->length; move++) LIST_PUSH(&plain, answer->cells[move]);

    verify_result result = VERIFIED_RIGHT;
    runner_observation watched;
    /* A solver may go another way when nobody listens to its events. */
    size_t events = gb_index(world, query.start) % 2 ? MAX_EVENTS : 0;
    if (!runner_observe(desk->run, query, events, &watched, &fault)) {
        result = verify_run_error(&fault, 0, &desk->seen);
    } else if (watched.answer.length != plain.count ||
               (plain.count > 0 &&
                memcmp(watched.answer.cells, plain.items, plain.count * sizeof(gb_cell)) != 0)) {
        finding_set(&desk->seen.found, FINDING_OBSERVED_DIFFERS, NO_MOVE,
                    "when observed it gives another path, of %zu cells, than its usual one of %zu",
                    watched.answer.length, plain.count);
        for (size_t move = 0; move < watched.answer.length; move++)
            LIST_PUSH(&desk->seen.path, watched.answer.cells[move]);
        result = VERIFIED_WRONG;
    } else {
        desk->seen.judged++;
    }
    LIST_FREE(&plain);
    return result;
}

static verify_result check_fields(examiner *desk, const gb_world *world, const problem *instance,
                                  size_t index) {
    gb_cell sources[MAX_SOURCES];
    gb_field_query query = {sources, trial_sources(instance, index, sources), GB_FROM_SOURCES};
    bool both_ways = !(world->features & GB_LAYERED) ||
                     gb_cell_count(world) * gb_world_state_count(world) <= MAX_CELLS_TIMES_STATES;
    reference *search = reference_create(world);
    double *expected = must_allocate(gb_cell_count(world), sizeof *expected);
    verify_result result = VERIFIED_RIGHT;
    for (int way = 0; way < (both_ways ? 2 : 1) && result == VERIFIED_RIGHT; way++) {
        desk->direction = query.direction = way ? GB_TO_SOURCES : GB_FROM_SOURCES;
        reference_field(search, &query, expected);
        result = verify_field(desk->run, world, &query, expected, &desk->seen);
    }
    free(expected);
    reference_destroy(search);
    return result;
}

static verify_result run_step(examiner *desk, const trial *asked, gb_world *world, size_t index) {
    const step *next = &asked->problem.steps.items[index];
    if (next->kind == STEP_QUERY && asked->mode == TRIAL_FIELDS)
        return check_fields(desk, world, &asked->problem, index);
    if (next->kind == STEP_QUERY) return compare_with_twin(desk, world, next->query);
    run_error fault;
    gb_world_edit(world, next->edit, NULL);
    return runner_edit(desk->run, next->edit, &fault) ? VERIFIED_RIGHT
                                                      : verify_run_error(&fault, index, &desk->seen);
}

static verify_result run_step_by_step(examiner *desk, const trial *asked) {
    bool as_fields = asked->mode == TRIAL_FIELDS;
    run_error fault;
    if (!runner_load(desk->run, asked->problem.world, as_fields ? GB_TASK_FIELDS : GB_TASK_PATHS, NULL,
                     &fault))
        return verify_run_error(&fault, 0, &desk->seen);

    gb_world *world = trial_world_at(asked, 0);
    size_t most = as_fields ? MAX_FIELD_STEPS : MAX_OBSERVED_STEPS;
    verify_result result = VERIFIED_RIGHT;
    for (size_t index = 0; index < asked->problem.steps.count && index < most && result == VERIFIED_RIGHT;
         index++) {
        result = run_step(desk, asked, world, index);
        desk->seen.found.step = index;
    }
    gb_world_destroy(world);
    if (runner_unload(desk->run, &fault) || result != VERIFIED_RIGHT) return result;
    return verify_run_error(&fault, desk->seen.found.step, &desk->seen);
}

/* Enough for an interpreter on a busy machine, and little more: a hang waits it out twice, when it is
 * found and after it is shrunk. A CSES program needs only a breadth-first search. */
double examiner_time_limit(const examiner *desk, const gb_world *world) {
    bool is_program = desk->solver->kind == CANDIDATE_PROGRAM;
    bool may_be_slow = is_program || desk->solver->kind == CANDIDATE_PROTOCOL || desk->solver->sanitized;
    double for_each_state = is_program ? 4e-6 : may_be_slow ? 7e-6 : 3e-6;
    double for_size = (double)gb_world_state_count(world) * for_each_state;
    double usual = desk->options.seconds > 0 ? desk->options.seconds : (may_be_slow ? 3 : 2) + for_size;
    return desk->haste > 0 ? fmin(usual, desk->haste + for_size / 3) : usual;
}

verify_result examiner_run(examiner *desk, const trial *asked) {
    verification_reset(&desk->seen);
    gb_error error;
    double *optima = NULL;
    if (asked->mode == TRIAL_PATHS && !(optima = optima_compute(&asked->problem, desk->jobs, &error))) {
        finding_set(&desk->seen.found, FINDING_NOT_RUN, NO_MOVE, "%s", error.message);
        return VERIFIED_NOT_RUN;
    }
    if (!desk->run) desk->run = runner_create(desk->solver, &desk->options);
    runner_set_seconds(desk->run, examiner_time_limit(desk, asked->problem.world));
    runner_guard_front(desk->run, asked->guard_front);

    uint64_t started = clock_ns();
    verify_result result = optima
                               ? verify_problem(desk->run, desk->solver, &asked->problem, optima, &desk->seen)
                               : run_step_by_step(desk, asked);
    desk->seconds = seconds_since(started);
    free(optima);
    return result;
}

void examiner_restart(examiner *desk) {
    if (desk->run) runner_restart(desk->run);
}

void examiner_free(examiner *desk) {
    if (desk->run) runner_destroy(desk->run);
    desk->run = NULL;
    verification_free(&desk->seen);
}
