/* A user's own cases. Each group asks all of them in one way: a mode, and an end for the guard pages. */
#include "check/cases/cases.h"

static trial way_of(size_t group) {
    return (trial){.mode = (trial_mode)(group / 2), .guard_front = group % 2 == 1};
}

static size_t given_group_count(const case_source *source) {
    (void)source;
    return (size_t)2 * TRIAL_MODES;
}

static case_group given_group_at(const case_source *source, size_t number) {
    const candidate *solver = source->solver;
    trial way = way_of(number);
    bool has_guards = solver->kind == CANDIDATE_PLUGIN || solver->kind == CANDIDATE_BUILT_IN;
    bool applies = trial_mode_applies(way.mode, solver) && (has_guards || !way.guard_front);
    return (case_group){"a given case", applies ? source->problem_count : 0, .is_core = true,
                        .is_repeat = number > 0};
}

static bool given_case(const case_source *source, size_t group, size_t place, trial *made, gb_error *why) {
    trial borrowed = way_of(group);
    borrowed.problem = source->problems[place];
    *made = trial_clone(&borrowed);
    if (trial_fit(made, source->solver, why)) return true;
    problem_free(&made->problem);
    return false;
}

const case_generator given_cases = {given_group_count, given_group_at, given_case};
