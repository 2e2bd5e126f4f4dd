/* A failure that depends on tie-breaks may vanish when any row or column goes, though smaller grids do
 * fail. Two searches find those. One draws fresh small grids from the tiles and costs of the failing
 * one. The other is a random walk among failing grids of the same size, until one can lose a line. */
#include "check/reference.h"
#include "check/shrinker.h"

enum {
    ROUNDS_WHEN_CLOSE = 4,
    FRESH_GRIDS = 1500,
    PLAINER_GRIDS = 50,
    RANDOM_WALK_STEPS = 1200,
    MAX_CELLS_TO_WALK = 400,
    QUERIES_IF_CHEAP = 96
};

/* The longest of a few random queries, since a long route is the likeliest to show a mistake. */
static gb_query long_query(const raw_problem *raw, rng *random) {
    gb_query best = random_query(raw, random);
    problem built;
    if (!raw_build(raw, &built)) return best;
    reference *search = reference_create(built.world);
    double longest = 0;
    for (int tries = rng_between(random, 1, 12); tries > 0; tries--) {
        gb_query query = random_query(raw, random);
        double cost = reference_cost(search, query);
        if (isinf(cost) || cost <= longest) continue;
        best = query;
        longest = cost;
    }
    reference_destroy(search);
    problem_free(&built);
    return best;
}

/* Makes a cell a wall, plain floor, or a copy of a random cell of the model. */
static void randomize_cell(raw_problem *raw, size_t index, const raw_problem *model, double walls,
                           rng *random) {
    size_t source = rng_below(random, raw_cells(model));
    uint8_t tile = model->tiles[source];
    bool is_plain = tile == GB_TILE_WALL || rng_chance(random, 0.2);
    raw->tiles[index] = rng_chance(random, walls) ? GB_TILE_WALL : is_plain ? GB_TILE_OPEN : tile;
    double cost = is_plain ? 1 : raw_cost(model, source);
    if (model->costs && rng_chance(random, 0.25)) cost = rng_between(random, 1, 9);
    raw_set_cost(raw, index, cost);
}

static void add_random_queries(raw_problem *raw, rng *random) {
    for (int count = 0; count < QUERIES_IF_CHEAP; count++) raw_add_query(raw, random_query(raw, random));
}

static raw_problem fresh_grid(const shrinker *work, const raw_problem *model, size_t max_cells, rng *random) {
    int32_t shorter = rng_between(random, 2, (int32_t)sqrt((double)max_cells));
    int32_t longer = (int32_t)max_cells / shorter;
    bool is_tall = rng_chance(random, 0.5);
    raw_problem grid = raw_create(is_tall ? longer : shorter, is_tall ? shorter : longer, model->rules);

    double walls = 0.35 * rng_unit(random);
    for (size_t index = 0; index < raw_cells(&grid); index++)
        randomize_cell(&grid, index, model, walls, random);
    /* Costs are often capped, since a narrow range gives more near ties between routes. */
    double ceiling = model->costs && rng_chance(random, 0.6) ? (double)rng_between(random, 2, 5) : HUGE_VAL;
    for (size_t index = 0; index < raw_cells(&grid); index++)
        if (raw_cost(&grid, index) > ceiling)
            raw_set_cost(&grid, index, rng_between(random, 1, (int32_t)ceiling));
    for (size_t link = 0; link < model->teleporters.count; link++) {
        gb_query ends = random_query(&grid, random);
        LIST_PUSH(&grid.teleporters,
                  (gb_teleporter){ends.start, ends.goal, model->teleporters.items[link].price});
    }
    if (work->plan->cheap_queries)
        add_random_queries(&grid, random);
    else
        raw_add_query(&grid, long_query(&grid, random));
    return grid;
}

static bool try_fresh_grids(shrinker *work, size_t max_cells, rng *random) {
    int attempts = raw_cells(&work->best) > MAX_CELLS_TO_WALK ? FRESH_GRIDS / 10 : FRESH_GRIDS;
    for (; attempts > 0 && !work->out_of_time; attempts--)
        if (shrinker_try(work, fresh_grid(work, &work->best, max_cells, random))) return true;
    return false;
}

static void nudge(const raw_problem *raw, gb_cell *cell, rng *random) {
    gb_cell moved = *cell;
    moved.row += rng_between(random, -1, 1);
    moved.col += rng_between(random, -1, 1);
    if (raw_contains(raw, moved) && raw->tiles[raw_index(raw, moved)] != GB_TILE_WALL) *cell = moved;
}

static void mutate(raw_problem *raw, const raw_problem *model, rng *random) {
    for (int changes = rng_between(random, 1, 2); changes > 0 && raw->steps.count > 0; changes--) {
        step *some = &raw->steps.items[rng_below(random, raw->steps.count)];
        gb_cell cell = random_cell(raw, random), beside = cell;
        size_t index = raw_index(raw, cell);
        if (some->kind == STEP_QUERY && rng_chance(random, 0.3)) {
            nudge(raw, rng_chance(random, 0.5) ? &some->query.start : &some->query.goal, random);
        } else if (raw->tiles[index] != GB_TILE_WALL) {
            randomize_cell(raw, index, model, model->costs ? 0.3 : 1, random);
        } else {
            nudge(raw, &beside, random);
            if (rng_chance(random, 0.5)) raw->tiles[raw_index(raw, beside)] = GB_TILE_WALL;
            raw->tiles[index] = GB_TILE_OPEN;
        }
    }
}

static bool try_losing_a_line(shrinker *work, rng *random) {
    int32_t line = rng_between(random, 0, work->best.rows + work->best.cols - 1);
    axis along = line < work->best.rows ? AXIS_ROWS : AXIS_COLS;
    if (lines_along(&work->best, along) < 2) return false;
    raw_problem attempt =
        copy_without_lines(&work->best, along, along == AXIS_ROWS ? line : line - work->best.rows, 1);
    if (rng_chance(random, 0.5)) mutate(&attempt, &work->best, random);
    if (work->plan->cheap_queries) add_random_queries(&attempt, random);
    return shrinker_try(work, attempt);
}

static bool random_walk(shrinker *work, rng *random) {
    for (int steps = 0; steps < RANDOM_WALK_STEPS && !work->out_of_time; steps++) {
        if (try_losing_a_line(work, random)) return true;
        raw_problem attempt = raw_clone(&work->best);
        mutate(&attempt, &work->best, random);
        shrinker_try(work, attempt);
    }
    return false;
}

/* Tries one open row or column of the same length, in case the length alone causes the failure. */
static bool try_bare_line(shrinker *work, axis along, bool backward) {
    int32_t length = lines_along(&work->best, along);
    if ((size_t)length == raw_cells(&work->best)) return false;
    raw_problem line =
        raw_create(along == AXIS_ROWS ? length : 1, along == AXIS_COLS ? length : 1, work->best.rules);
    gb_cell ends[2] = {{0, 0}, {line.rows - 1, line.cols - 1}};
    raw_add_query(&line, (gb_query){ends[backward], ends[!backward]});
    return shrinker_try(work, line);
}

/* Small grids with walls, and at most diagonals and costs from 1 to 9. */
static bool try_basic_grids(shrinker *work, uint32_t features, int attempts, rng *random) {
    if (features & ~work->allowed_features) return false;
    raw_problem model = raw_create(1, 9, gb_default_rules());
    if (features & GB_EIGHT_MOVES) {
        model.rules.moves = 8;
        model.rules.corners = work->best.rules.corners;
    }
    for (int digit = 1; digit <= 9 && features & GB_COSTS; digit++)
        raw_set_cost(&model, (size_t)digit - 1, digit);
    bool found = false;
    for (; attempts > 0 && !found && !work->out_of_time; attempts--)
        found = shrinker_try(work, fresh_grid(work, &model, SMALL_ENOUGH, random));
    raw_free(&model);
    return found;
}

static const uint32_t basic_features[] = {0, GB_EIGHT_MOVES, GB_COSTS, GB_EIGHT_MOVES | GB_COSTS};

/* Costs and diagonals give a mistake more ways to show in few cells. */
static bool try_richer_grids(shrinker *work, rng *random) {
    for (size_t choice = 1; choice < COUNT_OF(basic_features) && !work->plan->keep_rules; choice++)
        if (try_basic_grids(work, basic_features[choice], FRESH_GRIDS / 3, random)) return true;
    return false;
}

bool shrink_by_search(shrinker *work) {
    size_t cells = raw_cells(&work->best);
    if (work->best.steps.count > QUERIES_IF_CHEAP) return false;
    for (int way = 0; way < 4; way++)
        if (try_bare_line(work, way / 2 ? AXIS_COLS : AXIS_ROWS, way % 2)) return true;
    rng random = rng_create(cells, 0);
    bool is_long_line = cells > 3 * (size_t)SMALL_ENOUGH && (work->best.rows == 1 || work->best.cols == 1);
    if (is_long_line) return try_basic_grids(work, 0, PLAINER_GRIDS, &random);
    if (cells > MAX_CELLS_TO_WALK)
        return try_fresh_grids(work, SMALL_ENOUGH, &random) || try_fresh_grids(work, 100, &random);
    for (int rounds = cells <= 3 * (size_t)SMALL_ENOUGH ? ROUNDS_WHEN_CLOSE : 1; rounds > 0; rounds--)
        if (random_walk(work, &random) || try_fresh_grids(work, SMALL_ENOUGH, &random) ||
            try_richer_grids(work, &random) || try_fresh_grids(work, cells - 1, &random))
            return true;
    return false;
}

bool shrink_to_plainer_rules(shrinker *work) {
    const gb_world *world = work->failing->world;
    uint32_t present = world->features & ~(uint32_t)(GB_FOUR_MOVES | GB_ANY_CORNERS);
    rng random = rng_create(present, 1);
    bool has_expensive_cell = world->greatest_cost > 9;
    for (size_t choice = 0; choice < COUNT_OF(basic_features) && !work->plan->keep_rules; choice++) {
        uint32_t features = basic_features[choice];
        bool is_plainer = (features & ~present) == 0 && (features != present || has_expensive_cell);
        if (is_plainer && try_basic_grids(work, features, PLAINER_GRIDS, &random)) return true;
    }
    return false;
}
