#include "check/cases/cases.h"

uint32_t source_wanted_features(const case_source *source) {
    const rule_choices *chosen = &source->options->rules;
    gb_rules rules = rule_choices_over(chosen, gb_default_rules());
    uint32_t wanted = 0;
    if (chosen->given[RULE_MOVES]) wanted |= rules.moves == 8 ? GB_EIGHT_MOVES : GB_FOUR_MOVES;
    if (chosen->given[RULE_CUT_CORNERS] && !chosen->given[RULE_MOVES]) wanted |= GB_EIGHT_MOVES;
    if (rules.corners == GB_CORNERS_ONE) wanted |= GB_CUT_ONE_CORNER;
    if (rules.corners == GB_CORNERS_ALWAYS) wanted |= GB_CUT_ALL_CORNERS;
    if (rules.torus) wanted |= GB_TORUS;
    if (rules.breaks > 0) wanted |= GB_BREAKS;
    if (rules.energy != GB_UNLIMITED_ENERGY) wanted |= GB_ENERGY;
    if (rules.objective == GB_MINIMIZE_MOVES) wanted |= GB_FEWEST_MOVES;
    if (rules.objective == GB_MINIMIZE_TURNS) wanted |= GB_FEWEST_TURNS;
    if (chosen->teleporters.count > 0) wanted |= GB_TELEPORTERS;
    return wanted;
}

uint32_t source_allowed_features(const case_source *source) {
    const candidate *solver = source->solver;
    uint32_t claimed = solver->features;
    /* A foreign solver is judged by any price rule that the user gives, but offered only those it claims. */
    if (solver->is_foreign) claimed &= ~(uint32_t)GB_PRICE_RULES | solver->claimed_price_rules;
    return claimed & (source->options->features ? source->options->features : KNOWN_FEATURES);
}

bool source_allows_corners(const case_source *source, gb_corners corners) {
    return source->solver->corner_rules == 0 || source->solver->corner_rules >> corners & 1;
}

size_t source_max_cells(const case_source *source) {
    uint32_t asked = source->options->max_cells, declared = source->solver->max_cells;
    return asked != 0 && asked < declared ? asked : declared;
}

bool source_build(const case_source *source, const raw_problem *raw, trial *made, gb_error *why) {
    problem *instance = &made->problem;
    if (!raw_build(raw, instance)) return false;
    bool is_taken = rule_choices_apply(&source->options->rules, instance->world, why) &&
                    trial_fit(made, source->solver, why);
    if (!is_taken) problem_free(instance);
    return is_taken;
}
