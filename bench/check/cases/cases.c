#include "check/cases/cases.h"

#include "check/cases/source.h"

size_t batch_count(const case_source *source) {
    return source->options->exhaustive ? exhaustive_batch_count(source) : seeded_batch_count(source);
}

batch batch_at(const case_source *source, size_t number) {
    return source->options->exhaustive ? exhaustive_batch_at(source, number)
                                       : seeded_batch_at(source, number);
}

bool case_make(const case_source *source, size_t batch_number, size_t place, trial *made, gb_error *why) {
    *made = (trial){0};
    if (source->options->exhaustive) return exhaustive_case(source, batch_number, place, made, why);
    return seeded_case(source, batch_number, place, made, why);
}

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
    return source->solver->features &
           (source->options->features ? source->options->features : GB_EVERY_FEATURE);
}

size_t source_max_cells(const case_source *source) {
    uint32_t asked = source->options->max_cells, declared = source->solver->max_cells;
    return asked != 0 && asked < declared ? asked : declared;
}

bool source_build(const case_source *source, const sketch *draft, trial *made, gb_error *why) {
    problem *instance = &made->problem;
    if (!sketch_build(draft, instance)) return false;
    if (rule_choices_apply(&source->options->rules, instance->world, why) &&
        trial_fit(made, source->solver, why))
        return true;
    problem_free(instance);
    return false;
}
