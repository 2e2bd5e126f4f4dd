/* Every pattern of walls and every pair of endpoints, on every grid up to a size, under each rule for
 * moves and corners that the solver claims. Smaller grids come first. */
#include "check/cases/cases.h"

enum { PATTERNS_IN_A_GROUP = 1024, PATTERNS_FOR_A_PROGRAM = 8, SMALL_TANK = 4 };

static const struct {
    int32_t rows, cols;
} sizes[] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 2}, {1, 4}, {4, 1},
             {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}, {3, 4}, {4, 3}, {4, 4}};

static const struct {
    uint32_t features;
    int32_t moves;
    gb_corners corners;
} movements[] = {
    {GB_FOUR_MOVES, 4, GB_CORNERS_NEVER},
    {GB_EIGHT_MOVES, 8, GB_CORNERS_NEVER},
    {GB_EIGHT_MOVES | GB_CUT_ONE_CORNER, 8, GB_CORNERS_ONE},
    {GB_EIGHT_MOVES | GB_CUT_ALL_CORNERS, 8, GB_CORNERS_ALWAYS},
};

/* A pattern is a number whose bits are the walls. */
typedef struct {
    int32_t rows, cols;
    gb_rules rules;
    size_t first_pattern, patterns;
} pattern_range;

static bool is_tried(const case_source *source, size_t size, size_t movement) {
    int32_t longest = source->solver->started_per_query ? 3 : 4;
    const rule_choices *chosen = &source->options->rules;
    if (sizes[size].rows > longest || sizes[size].cols > longest) return false;
    if ((size_t)sizes[size].rows * (size_t)sizes[size].cols > source_max_cells(source)) return false;
    if (chosen->given[RULE_MOVES] && chosen->values.moves != movements[movement].moves) return false;
    if (chosen->given[RULE_CUT_CORNERS] && movement > 0 &&
        chosen->values.corners != movements[movement].corners)
        return false;
    if (movement > 0 && !source_allows_corners(source, movements[movement].corners)) return false;
    return (movements[movement].features & ~source_allowed_features(source)) == 0;
}

/* Finds the patterns of the group with this number. Returns how many groups there are in all. */
static size_t find_patterns(const case_source *source, size_t number, pattern_range *found) {
    size_t most = source->solver->started_per_query ? PATTERNS_FOR_A_PROGRAM : PATTERNS_IN_A_GROUP;
    size_t before = 0;
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (size_t movement = 0; movement < COUNT_OF(movements); movement++) {
            if (!is_tried(source, size, movement)) continue;
            size_t patterns = (size_t)1 << (sizes[size].rows * sizes[size].cols);
            size_t groups = (patterns + most - 1) / most;
            if (number >= before && number - before < groups) {
                *found = (pattern_range){sizes[size].rows, sizes[size].cols, gb_default_rules(),
                                         (number - before) * most, patterns < most ? patterns : most};
                found->rules.moves = movements[movement].moves;
                found->rules.corners = movements[movement].corners;
            }
            before += groups;
        }
    return before;
}

static size_t exhaustive_group_count(const case_source *source) {
    return find_patterns(source, 0, &(pattern_range){0});
}

static case_group exhaustive_group_at(const case_source *source, size_t number) {
    pattern_range found = {0};
    find_patterns(source, number, &found);
    return (case_group){"all small grids", found.patterns, .is_core = source->options->seconds == 0};
}

/* Some built-in solvers take no plain grid. They get it as a torus, or else with a small tank. */
static bool build_with_a_rule(const case_source *source, raw_problem *raw, trial *made) {
    if (source->solver->kind != CANDIDATE_BUILT_IN) return false;
    gb_error why;
    uint32_t allowed = source_allowed_features(source);
    raw->rules.torus = true;
    if ((allowed & GB_TORUS) && source_build(source, raw, made, &why)) return true;
    raw->rules.torus = false;
    raw->rules.energy = SMALL_TANK;
    return (allowed & GB_ENERGY) && source_build(source, raw, made, &why);
}

static bool exhaustive_case(const case_source *source, size_t group, size_t place, trial *made,
                            gb_error *why) {
    pattern_range found = {0};
    find_patterns(source, group, &found);
    raw_problem raw = raw_create(found.rows, found.cols, found.rules);
    int32_t cells = found.rows * found.cols;
    for (int32_t start = 0; start < cells; start++) {
        if ((found.first_pattern + place) >> start & 1) raw.tiles[start] = GB_TILE_WALL;
        for (int32_t goal = 0; goal < cells; goal++)
            raw_add_query(&raw, (gb_query){{start / found.cols, start % found.cols},
                                           {goal / found.cols, goal % found.cols}});
    }
    *made = (trial){.guard_front = group % 2 == 1};
    bool built = source_build(source, &raw, made, why) || build_with_a_rule(source, &raw, made);
    raw_free(&raw);
    return built;
}

const case_generator exhaustive_cases = {exhaustive_group_count, exhaustive_group_at, exhaustive_case};
