/* A seeded check is a first round of every suite, then the landmarks, then more rounds. */
#include "check/cases/furnish.h"
#include "check/cases/questions.h"
#include "check/cases/suites.h"

static const size_t rounds_at_depth[] = {[DEPTH_QUICK] = 1, [DEPTH_STANDARD] = 4, [DEPTH_THOROUGH] = 60};

/* Layers multiply the work of a search, so a case with many gets fewer queries, or is drawn again. */
enum { STATES_FOR_ALL_QUERIES = 4000, MAX_LAYERED_STATES = 100000, MAX_DRAWS = 24 };

/* Where each world costs a process, there are this many times fewer, with that many times the queries. */
enum { FEWER_WORLDS = 3 };

static check_depth depth_of(const case_source *source) {
    return source->options->seconds > 0 ? DEPTH_THOROUGH : source->options->depth;
}

static size_t batches_at(check_depth depth) {
    return rounds_at_depth[depth] * suite_count() + landmark_count();
}

size_t seeded_batch_count(const case_source *source) {
    return source->options->seconds > 0 ? SIZE_MAX : batches_at(depth_of(source));
}

static const landmark *landmark_of(size_t number) {
    bool is_landmark = number >= suite_count() && number < suite_count() + landmark_count();
    return is_landmark ? landmark_at(number - suite_count()) : NULL;
}

static const suite *suite_of(size_t number) {
    return suite_at((number < suite_count() ? number : number - landmark_count()) % suite_count());
}

batch seeded_batch_at(const case_source *source, size_t number) {
    const candidate *solver = source->solver;
    const landmark *mark = landmark_of(number);
    if (mark) {
        bool is_tried =
            mark->depth <= depth_of(source) && !(mark->shape.wraps_at && solver->started_per_query);
        return (batch){mark->shape.wraps_at ? "long sequences of queries" : "worst shapes", is_tried,
                       BATCH_ESSENTIAL};
    }
    const suite *family = suite_of(number);
    bool has_hook = trial_mode_applies(family->mode, solver);
    size_t cases = solver->started_per_query ? family->program_cases : family->cases;
    if (solver->started_per_world) cases = (cases + FEWER_WORLDS - 1) / FEWER_WORLDS;
    batch_priority priority = number < batches_at(DEPTH_QUICK)      ? BATCH_ESSENTIAL
                              : number < batches_at(DEPTH_STANDARD) ? BATCH_USUAL
                                                                    : BATCH_EXTRA;
    return (batch){family->name, has_hook ? cases : 0, priority};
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

static void add_steps(const case_source *source, const case_shape *shape, gb_query own, uint32_t features,
                      sketch *draft, rng *random) {
    bool is_large = sketch_cells(draft) > 20000 || shape->wanted;
    if (shape->wraps_at && draft->rows == WRAP_ROWS && draft->cols == WRAP_COLS) {
        add_wrapping_queries(draft, shape->wraps_at);
    } else if (source->solver->started_per_query && !is_large) {
        add_telling_query(draft, random);
    } else if (source->solver->started_per_query) {
        sketch_add_query(draft, rng_chance(random, 0.5) ? own : (gb_query){own.goal, own.start});
    } else if (shape->edits && !source->solver->started_per_world) {
        add_queries_and_edits(draft, shape->queries, features, random);
    } else {
        sketch_add_query(draft, own);
        add_queries(draft,
                    shape->queries * (source->solver->started_per_world && !is_large ? FEWER_WORLDS : 1),
                    random);
    }
}

/* The solver's promise must not lapse, so only a heuristic that is admissible here is asked for. */
static void vary_heuristic(const case_source *source, gb_world *world, rng *random) {
    if (!(source->solver->flags & GB_FOLLOWS_HEURISTIC) || source->options->rules.given[RULE_HEURISTIC])
        return;
    gb_rules rules = world->rules;
    rules.heuristic = (gb_heuristic)rng_between(random, GB_HEURISTIC_ZERO, GB_HEURISTIC_EUCLIDEAN);
    if (rng_chance(random, 0.25) && gb_heuristic_is_admissible(world, rules.heuristic))
        gb_world_set_rules(world, &rules, NULL);
}

static bool ration_steps(trial *made) {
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

    sketch draft = sketch_create(shape.rows, shape.cols, gb_default_rules());
    gb_query own = shape.walls(&draft, random);
    add_features(&draft, features, random);
    add_steps(source, &shape, own, features, &draft, random);
    bool built = source_build(source, &draft, made, why) && ration_steps(made);
    if (built) vary_heuristic(source, made->problem.world, random);
    sketch_free(&draft);
    return built;
}

bool seeded_case(const case_source *source, size_t batch_number, size_t place, trial *made, gb_error *why) {
    rng random = rng_create(source->options->seed, (uint64_t)batch_number << 20 | place);
    made->guard_front = batch_number % 2 == 1;
    const landmark *mark = landmark_of(batch_number);
    if (mark) {
        case_shape without_costs = mark->shape;
        without_costs.unwanted |= GB_COSTS;
        return draw_case(source, mark->shape, &random, made, why) ||
               draw_case(source, without_costs, &random, made, why);
    }
    const suite *family = suite_of(batch_number);
    made->mode = family->mode;
    for (int draws = 0; draws < MAX_DRAWS; draws++)
        if (draw_case(source, family->shape(&random), &random, made, why)) return true;
    return false;
}
