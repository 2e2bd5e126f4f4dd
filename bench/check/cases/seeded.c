/* The core of a seeded check is its first rounds of every suite, and its fixed shapes. */
#include "check/cases/cases.h"
#include "check/cases/suites.h"

static const size_t rounds_at_depth[] = {[DEPTH_QUICK] = 1, [DEPTH_STANDARD] = 4, [DEPTH_THOROUGH] = 60};
enum { CORE_ROUNDS = 4, BRIEF_CELLS = 2000 };

/* Layers multiply the work of a search, so a case with many gets fewer queries, or is drawn again. */
enum { STATES_FOR_ALL_QUERIES = 4000, MAX_LAYERED_STATES = 100000, MAX_DRAWS = 24 };

/* A solver that is started for each world gets a third of the worlds, with three times the queries. */
enum { FEWER_WORLDS = 3 };

/* What a group's cases are made from: a suite, or some of the shapes of a series. */
typedef struct {
    const suite *family;
    const shape_series *series;
    size_t first, count;
    size_t round;    /* from 0 */
    uint64_t stream; /* of random numbers; with the seed, it fixes the cases wherever the group stands */
} group_recipe;

/* The rounds and the worst shapes take the streams from 0 up. */
#define OTHER_STREAMS (UINT64_C(1) << 40)
enum { TANGLED, ROOMS, TIES, SHORT_GROUPS };

static group_recipe round_group(size_t round, size_t index) {
    uint64_t stream = round * suite_count + index + (round > 0 ? worst_shapes.count : 0);
    return (group_recipe){&suites[index], .round = round, .stream = stream};
}

static group_recipe short_group(size_t index) {
    const group_recipe groups[SHORT_GROUPS] = {[TANGLED] = {.family = &tangled_grids},
                                               [ROOMS] = {.series = &open_rooms, .count = open_rooms.count},
                                               [TIES] = {.series = &near_ties, .count = near_ties.count}};
    group_recipe chosen = groups[index];
    chosen.stream = OTHER_STREAMS + index;
    return chosen;
}

static group_recipe brief_group(size_t number) {
    if (number < brief_suite_count)
        return (group_recipe){&brief_suites[number], .stream = OTHER_STREAMS + SHORT_GROUPS + number};
    if (number == brief_suite_count) return short_group(TIES);
    size_t later = number - brief_suite_count - 1;
    return round_group(1 + later / suite_count, later % suite_count);
}

static group_recipe recipe_of(const case_source *source, size_t number) {
    if (source->options->depth == DEPTH_BRIEF) return brief_group(number);
    if (number == 0) return round_group(0, 0);
    /* A solver whose time explodes would crawl through the small grids, just within its limit. */
    if (number == 1) return short_group(ROOMS);
    size_t later = number - 1;
    /* When each query costs a process, a round is long and the fixed shapes tell more, so they go early. */
    size_t opening = source->solver->started_per_query ? 1 : suite_count;
    if (later < opening) return round_group(0, later);
    later -= opening;
    if (later < 2) return short_group(later == 0 ? TANGLED : TIES);
    later -= 2;
    if (later < worst_shapes.count)
        return (group_recipe){.series = &worst_shapes, later, 1, .stream = suite_count + later};
    later = later - worst_shapes.count + opening;
    return round_group(later / suite_count, later % suite_count);
}

static size_t seeded_group_count(const case_source *source) {
    const check_options *options = source->options;
    if (options->seconds > 0) return SIZE_MAX;
    if (options->depth == DEPTH_BRIEF) return brief_suite_count + 1;
    return rounds_at_depth[options->depth] * suite_count + SHORT_GROUPS + worst_shapes.count;
}

static size_t core_rounds(const case_source *source) {
    check_depth depth = source->options->depth;
    bool starts_often = source->solver->started_per_query || source->solver->started_per_world;
    return starts_often || depth == DEPTH_QUICK || depth == DEPTH_BRIEF ? 1 : CORE_ROUNDS;
}

static bool is_tried(const case_source *source, const fixed_shape *fixed) {
    const case_shape *shape = &fixed->shape;
    if (shape->wraps_at && source->solver->started_per_query) return false;
    if (shape->walls == layout_near_tie && !(source_allowed_features(source) & GB_EIGHT_MOVES)) return false;
    if (source->options->depth == DEPTH_BRIEF) return shape->rows * shape->cols <= BRIEF_CELLS;
    return fixed->depth <= source->options->depth;
}

static case_group seeded_group_at(const case_source *source, size_t number) {
    const candidate *solver = source->solver;
    group_recipe recipe = recipe_of(source, number);
    if (recipe.series) {
        const fixed_shape *shapes = recipe.series->shapes + recipe.first;
        size_t tried = 0;
        while (tried < recipe.count && is_tried(source, &shapes[tried])) tried++;
        const char *name = shapes->shape.wraps_at ? "long sequences of queries" : recipe.series->name;
        return (case_group){name, tried, .is_core = true};
    }
    const suite *family = recipe.family;
    bool has_hook = trial_mode_applies(family->mode, solver);
    size_t cases = solver->started_per_query ? family->program_cases : family->cases;
    if (solver->started_per_world) cases = (cases + FEWER_WORLDS - 1) / FEWER_WORLDS;
    return (case_group){family->name, has_hook ? cases : 0, .is_core = recipe.round < core_rounds(source)};
}

static void fit_to_limits(const case_source *source, case_shape *shape) {
    int32_t longest = (int32_t)source->solver->max_side;
    size_t most = source_max_cells(source);
    if (shape->rows > longest) shape->rows = longest;
    if (shape->cols > longest) shape->cols = longest;
    double excess = (double)shape->rows * shape->cols / (double)most;
    if (excess <= 1) return;
    int32_t *shorter = shape->rows < shape->cols ? &shape->rows : &shape->cols;
    int32_t *longer = shape->rows < shape->cols ? &shape->cols : &shape->rows;
    *shorter = (int32_t)fmax(1, round(*shorter / sqrt(excess)));
    *longer = (int32_t)fmin(longest, floor((double)most / *shorter));
}

/* A program may search from either end, and two of the layouts are hard from only one. */
static void add_one_way_or_both(const case_shape *shape, gb_query query, raw_problem *raw, rng *random) {
    bool is_lopsided = shape->walls == layout_fractal || shape->walls == layout_sealed;
    bool goes_forward = rng_chance(random, 0.5);
    if (is_lopsided || goes_forward) raw_add_query(raw, query);
    if (is_lopsided || !goes_forward) raw_add_query(raw, (gb_query){query.goal, query.start});
}

static void add_steps(const case_source *source, const case_shape *shape, gb_query layout_query,
                      uint32_t features, raw_problem *raw, rng *random) {
    bool is_large = raw_cells(raw) > 20000 || shape->wanted;
    if (shape->wraps_at && raw->rows == WRAP_ROWS && raw->cols == WRAP_COLS) {
        add_wrapping_queries(raw, shape->wraps_at);
    } else if (source->solver->started_per_query && !is_large) {
        add_detour_query(raw, random);
    } else if (source->solver->started_per_query) {
        add_one_way_or_both(shape, layout_query, raw, random);
    } else if (shape->edits && !source->solver->started_per_world) {
        add_queries_and_edits(raw, shape->queries, features, random);
    } else {
        raw_add_query(raw, layout_query);
        add_queries(raw, shape->queries * (source->solver->started_per_world && !is_large ? FEWER_WORLDS : 1),
                    random);
    }
}

/* Picks only heuristics that are admissible here: under any other, the solver need not be optimal. */
static void vary_heuristic(const case_source *source, gb_world *world, rng *random) {
    if (!(source->solver->flags & GB_FOLLOWS_HEURISTIC) || source->options->rules.given[RULE_HEURISTIC])
        return;
    gb_rules rules = world->rules;
    rules.heuristic = (gb_heuristic)rng_between(random, GB_HEURISTIC_ZERO, GB_HEURISTIC_EUCLIDEAN);
    if (rng_chance(random, 0.25) && gb_heuristic_is_admissible(world, rules.heuristic))
        gb_world_set_rules(world, &rules, NULL);
}

/* False, with the problem freed, if it has too many states for even a few queries. */
static bool limit_layered_steps(trial *made) {
    const gb_world *world = made->problem.world;
    uint64_t states = gb_world_state_count(world);
    if (states == gb_cell_count(world) || states <= STATES_FOR_ALL_QUERIES) return true;
    size_t allowed = 2 + made->problem.steps.count * STATES_FOR_ALL_QUERIES / states;
    if (allowed < made->problem.steps.count) made->problem.steps.count = allowed;
    if (states <= MAX_LAYERED_STATES) return true;
    problem_free(&made->problem);
    return false;
}

/* A solver may have only a rule that cuts corners. */
static uint32_t with_own_corner_rule(const case_source *source, uint32_t features) {
    if (!(features & GB_EIGHT_MOVES) || features & GB_ANY_CORNERS) return features;
    if (source_allows_corners(source, GB_CORNERS_NEVER)) return features;
    uint32_t allowed = source_allowed_features(source) & GB_ANY_CORNERS;
    return features | (allowed & -allowed);
}

static bool draw_case(const case_source *source, case_shape shape, rng *random, trial *made, gb_error *why) {
    fit_to_limits(source, &shape);
    uint32_t wanted = source_wanted_features(source);
    uint32_t allowed = source_allowed_features(source) & ~(shape.unwanted & ~wanted);
    wanted |= wanted & (GB_FOUR_MOVES | GB_EIGHT_MOVES) ? shape.wanted & GB_COSTS : shape.wanted;
    uint32_t features = with_own_corner_rule(source, choose_features(allowed, wanted, random));
    /* The only query of a sealed map has no route, so the map would go unasked. */
    if (shape.walls == layout_sealed && source->solver->conventions & GB_CONVENTION_REACHABLE_ONLY)
        shape.walls = layout_open;

    raw_problem raw = raw_create(shape.rows, shape.cols, gb_default_rules());
    gb_rules chosen = rule_choices_over(&source->options->rules, raw.rules);
    gb_rules_set_diagonal_cost(&raw.rules, gb_rules_diagonal_cost(&chosen)); /* for a near tie */
    gb_query layout_query = shape.walls(&raw, random);
    add_features(&raw, features, random);
    add_steps(source, &shape, layout_query, features, &raw, random);
    add_price_rules(&raw.rules, allowed, random);
    bool built = source_build(source, &raw, made, why) && limit_layered_steps(made);
    if (built) vary_heuristic(source, made->problem.world, random);
    raw_free(&raw);
    return built;
}

static bool seeded_case(const case_source *source, size_t group, size_t place, trial *made, gb_error *why) {
    group_recipe recipe = recipe_of(source, group);
    rng random = rng_create(source->options->seed, recipe.stream << 20 | place);
    *made = (trial){.guard_front = recipe.stream % 2 == 1};
    if (recipe.series) {
        case_shape shape = recipe.series->shapes[recipe.first + place].shape, without_costs = shape;
        without_costs.unwanted |= GB_COSTS;
        return draw_case(source, shape, &random, made, why) ||
               draw_case(source, without_costs, &random, made, why);
    }
    const suite *family = recipe.family;
    made->mode = family->mode;
    for (int draws = 0; draws < MAX_DRAWS; draws++)
        if (draw_case(source, family->shape(&random), &random, made, why)) return true;
    return false;
}

const case_generator seeded_cases = {seeded_group_count, seeded_group_at, seeded_case};
