#include "check/faults.h"

#include <string.h>

#include "workload/generate/raw_problem.h"

static bool is_about_optimality(const failure *failed) {
    return finding_is_in(&failed->seen.found, FINDING_KINDS(FINDING_TOO_LONG, FINDING_OVER_BOUND));
}

/* Shrinking never tries 8 moves in place of 4, so a case with 4 may or may not need them. */
static bool needs_four_moves(const candidate *solver, const check_options *options, const failure *failed) {
    /* Which route is best changes with the moves, so there a pass with 8 would show nothing. */
    if (is_about_optimality(failed)) return false;
    if (failed->earlier.count > 0 || !failed->repeatable) return false;
    trial changed = trial_clone(&failed->asked);
    gb_rules rules = changed.problem.world->rules;
    rules.moves = 8;
    case_checker checker = {.solver = solver, .options = options->running, .jobs = 1};
    bool passes = gb_world_set_rules(changed.problem.world, &rules, NULL) == GB_OK &&
                  checker_run(&checker, &changed) == VERIFIED_RIGHT;
    checker_free(&checker);
    problem_free(&changed.problem);
    return passes;
}

symptom failure_symptom(const candidate *solver, const check_options *options, const failure *failed) {
    symptom shrunk = symptom_of(&failed->asked, &failed->seen.found);
    if (shrunk.rules & GB_FOUR_MOVES && !needs_four_moves(solver, options, failed))
        shrunk.rules &= ~(uint32_t)GB_FOUR_MOVES;
    return shrunk;
}

/* Whether a rule that is left in the case may be there by chance. A path that is too long often rests on
 * tie-breaks, which any change of rules upsets. */
static bool may_have_idle_rules(const failure *failed, bool was_shrunk) {
    return !was_shrunk || failed->out_of_time || is_about_optimality(failed);
}

static size_t find_plainer(const symptom_list *symptoms, size_t index) {
    for (size_t later = symptoms->count - 1; later > index; later--)
        if (symptom_accounts_for(&symptoms->items[later], &symptoms->items[index])) return later;
    return index;
}

/* The failing case, with a wall on every cell that is not on one best path. */
static bool leave_only_best_path(const failure *failed, trial *made) {
    const problem *instance = &failed->asked.problem;
    reference *search = reference_create(instance->world);
    route best = {0};
    reference_route(search, instance->steps.items[0].query, &best);
    raw_problem raw = raw_from_problem(instance);
    memset(raw.tiles, GB_TILE_WALL, raw_cells(&raw));
    for (size_t move = 0; move < best.count; move++) {
        size_t index = raw_index(&raw, best.items[move]);
        raw.tiles[index] = instance->world->tiles[index];
    }
    *made = (trial){0};
    bool built = raw_build(&raw, &made->problem);
    raw_free(&raw);
    LIST_FREE(&best);
    reference_destroy(search);
    return built;
}

/* A solver that overlooks a route takes a longer one if it can, and otherwise says that there is none. */
static size_t find_missed_route(const candidate *solver, const check_options *options, const failure *failed,
                                const symptom_list *symptoms, size_t index) {
    bool is_one_query = failed->asked.problem.steps.count == 1 && failed->earlier.count == 0;
    trial narrowed;
    if (!is_about_optimality(failed) || !is_one_query || !leave_only_best_path(failed, &narrowed))
        return index;
    case_checker checker = {.solver = solver, .options = options->running, .jobs = 1};
    const finding *found = &checker.seen.found;
    if (checker_run(&checker, &narrowed) == VERIFIED_WRONG && found->kind == FINDING_MISSED_ROUTE) {
        symptom seen = symptom_of(&narrowed, found);
        const symptom *known = symptom_find(symptoms, &seen);
        if (known) index = (size_t)(known - symptoms->items);
    }
    checker_free(&checker);
    problem_free(&narrowed.problem);
    return index;
}

static bool has_missed_route(const symptom_list *symptoms) {
    for (size_t index = 0; index < symptoms->count; index++)
        if (symptoms->items[index].kind == FINDING_MISSED_ROUTE) return true;
    return false;
}

static size_t example_of(const size_t *shown_as, size_t index) {
    while (shown_as[index] != index) index = shown_as[index];
    return index;
}

void group_by_fault(const candidate *solver, const check_options *options, failure *const *failures,
                    const symptom_list *symptoms, size_t *shown_as) {
    for (size_t index = 0; index < symptoms->count; index++) {
        bool is_doubtful = may_have_idle_rules(failures[index], options->shrink_seconds > 0);
        shown_as[index] = is_doubtful ? find_plainer(symptoms, index) : index;
        for (size_t earlier = 0; earlier < index && shown_as[index] == index; earlier++)
            if (shown_as[earlier] == earlier &&
                symptoms_share_a_fault(&symptoms->items[earlier], &symptoms->items[index]))
                shown_as[index] = earlier;
    }
    for (size_t index = 0; index < symptoms->count && has_missed_route(symptoms); index++) {
        if (shown_as[index] != index) continue;
        size_t other = find_missed_route(solver, options, failures[index], symptoms, index);
        shown_as[index] = example_of(shown_as, other);
    }
    for (size_t index = 0; index < symptoms->count; index++) shown_as[index] = example_of(shown_as, index);
}

bool have_same_suggestion(const failure *a, const failure *b) {
    const text_list *first = &a->suggested_options, *second = &b->suggested_options;
    if (first->count == 0 || first->count != second->count) return false;
    for (size_t index = 0; index < first->count; index++)
        if (strcmp(first->items[index], second->items[index]) != 0) return false;
    return true;
}
