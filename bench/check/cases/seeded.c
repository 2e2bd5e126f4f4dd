/* A seeded check is a first round of every suite, then the worst shapes, then more rounds. */
#include "check/cases/cases.h"
#include "check/cases/suites.h"

static const size_t rounds_at_depth[] = {[DEPTH_QUICK] = 1, [DEPTH_STANDARD] = 4, [DEPTH_THOROUGH] = 60};

/* Layers multiply the work of a search, so a case with many gets fewer queries, or is drawn again. */
enum { STATES_FOR_ALL_QUERIES = 4000, MAX_LAYERED_STATES = 100000, MAX_DRAWS = 24 };

/* A solver that is started for each world gets a third of the worlds, with three times the queries. */
enum { FEWER_WORLDS = 3 };

static check_depth depth_of(const case_source *source) {
    return source->options->seconds > 0 ? DEPTH_THOROUGH : source->options->depth;
}

static size_t groups_at(check_depth depth) {
    return rounds_at_depth[depth] * suite_count + worst_shape_count;
}

static size_t seeded_group_count(const case_source *source) {
    return source->options->seconds > 0 ? SIZE_MAX : groups_at(depth_of(source));
}

static const worst_shape *worst_shape_of(size_t number) {
    bool is_worst_shape = number >= suite_count && number < suite_count + worst_shape_count;
    return is_worst_shape ? &worst_shapes[number - suite_count] : NULL;
}

static const suite *suite_of(size_t number) {
    return &suites[(number < suite_count ? number : number - worst_shape_count) % suite_count];
}

static case_group seeded_group_at(const case_source *source, size_t number) {
    const candidate *solver = source->solver;
    const worst_shape *worst = worst_shape_of(number);
    if (worst) {
        bool is_tried =
            worst->depth <= depth_of(source) && !(worst->shape.wraps_at && solver->started_per_query);
        return (case_group){worst->shape.wraps_at ? "long sequences of queries" : "worst shapes", is_tried,
                            GROUP_ESSENTIAL};
    }
    const suite *family = suite_of(number);
    bool has_hook = trial_mode_applies(family->mode, solver);
    size_t cases = solver->started_per_query ? family->program_cases : family->cases;
    if (solver->started_per_world) cases = (cases + FEWER_WORLDS - 1) / FEWER_WORLDS;
    group_priority priority = number < groups_at(DEPTH_QUICK)      ? GROUP_ESSENTIAL
                              : number < groups_at(DEPTH_STANDARD) ? GROUP_USUAL
                                                                   : GROUP_EXTRA;
    return (case_group){family->name, has_hook ? cases : 0, priority};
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

static void add_steps(const case_source *source, const case_shape *shape, gb_query layout_query,
                      uint32_t features, raw_problem *raw, rng *random) {
    bool is_large = raw_cells(raw) > 20000 || shape->wanted;
    if (shape->wraps_at && raw->rows == WRAP_ROWS && raw->cols == WRAP_COLS) {
        add_wrapping_queries(raw, shape->wraps_at);
    } else if (source->solver->started_per_query && !is_large) {
        add_detour_query(raw, random);
    } else if (source->solver->started_per_query) {
        raw_add_query(raw, rng_chance(random, 0.5) ? layout_query
                                                   : (gb_query){layout_query.goal, layout_query.start});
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

static bool draw_case(const case_source *source, case_shape shape, rng *random, trial *made, gb_error *why) {
    fit_to_limits(source, &shape);
    uint32_t wanted = source_wanted_features(source);
    uint32_t allowed = source_allowed_features(source) & ~(shape.unwanted & ~wanted);
    wanted |= wanted & (GB_FOUR_MOVES | GB_EIGHT_MOVES) ? shape.wanted & GB_COSTS : shape.wanted;
    uint32_t features = choose_features(allowed, wanted, random);

    raw_problem raw = raw_create(shape.rows, shape.cols, gb_default_rules());
    gb_query layout_query = shape.walls(&raw, random);
    add_features(&raw, features, random);
    add_steps(source, &shape, layout_query, features, &raw, random);
    bool built = source_build(source, &raw, made, why) && limit_layered_steps(made);
    if (built) vary_heuristic(source, made->problem.world, random);
    raw_free(&raw);
    return built;
}

static bool seeded_case(const case_source *source, size_t group, size_t place, trial *made, gb_error *why) {
    rng random = rng_create(source->options->seed, (uint64_t)group << 20 | place);
    *made = (trial){.guard_front = group % 2 == 1};
    const worst_shape *worst = worst_shape_of(group);
    if (worst) {
        case_shape without_costs = worst->shape;
        without_costs.unwanted |= GB_COSTS;
        return draw_case(source, worst->shape, &random, made, why) ||
               draw_case(source, without_costs, &random, made, why);
    }
    const suite *family = suite_of(group);
    made->mode = family->mode;
    for (int draws = 0; draws < MAX_DRAWS; draws++)
        if (draw_case(source, family->shape(&random), &random, made, why)) return true;
    return false;
}

const case_generator seeded_cases = {seeded_group_count, seeded_group_at, seeded_case};
