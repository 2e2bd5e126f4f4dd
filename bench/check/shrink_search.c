/* A failure that depends on tie-breaks is brittle: no row or column can go, though smaller grids do
 * fail. Two searches find those. One draws fresh small grids from the materials of the failing one.
 * The other wanders among failing grids of the same size, until it meets one that can lose a line. */
#include "check/reference.h"
#include "check/shrinker.h"
#include "support/random.h"

enum {
    ROUNDS_WHEN_CLOSE = 4,
    FRESH_GRIDS = 1500,
    PLAINER_GRIDS = 50,
    WANDERING_STEPS = 1200,
    LARGEST_TO_WANDER = 400,
    QUERIES_IF_CHEAP = 96
};

static gb_query any_query(const sketch *draft, rng *random) {
    gb_cell start = random_open_cell(draft, random);
    return (gb_query){start, random_open_cell(draft, random)};
}

/* With one query to spend, a long route has the most room for a mistake. */
static gb_query long_query(const sketch *draft, rng *random) {
    gb_query best = any_query(draft, random);
    problem built;
    if (!sketch_build(draft, &built)) return best;
    reference *search = reference_create(built.world);
    double longest = 0;
    for (int tries = rng_between(random, 1, 12); tries > 0; tries--) {
        gb_query query = any_query(draft, random);
        double cost = reference_cost(search, query);
        if (isfinite(cost) && cost > longest) best = query, longest = cost;
    }
    reference_destroy(search);
    problem_free(&built);
    return best;
}

/* Gives a cell a wall, nothing, or what some cell of the model holds. */
static void repaint(sketch *draft, size_t index, const sketch *model, double walls, rng *random) {
    size_t source = rng_below(random, sketch_cells(model));
    uint8_t tile = model->tiles[source];
    bool is_plain = tile == GB_TILE_WALL || rng_chance(random, 0.2);
    draft->tiles[index] = rng_chance(random, walls) ? GB_TILE_WALL : is_plain ? GB_TILE_OPEN : tile;
    double cost = is_plain ? 1 : sketch_cost(model, source);
    if (model->costs && rng_chance(random, 0.25)) cost = rng_between(random, 1, 9);
    sketch_set_cost(draft, index, cost);
}

static sketch fresh_grid(const shrinker *work, const sketch *model, size_t max_cells, rng *random) {
    int32_t shorter = rng_between(random, 2, (int32_t)sqrt((double)max_cells));
    int32_t longer = (int32_t)max_cells / shorter;
    bool is_tall = rng_chance(random, 0.5);
    sketch grid = sketch_create(is_tall ? longer : shorter, is_tall ? shorter : longer, model->rules);

    double walls = 0.35 * rng_unit(random);
    for (size_t index = 0; index < sketch_cells(&grid); index++) repaint(&grid, index, model, walls, random);
    /* A narrow range of costs makes the near ties that a wide one lacks. */
    double ceiling = model->costs && rng_chance(random, 0.6) ? (double)rng_between(random, 2, 5) : HUGE_VAL;
    for (size_t index = 0; index < sketch_cells(&grid); index++)
        if (sketch_cost(&grid, index) > ceiling)
            sketch_set_cost(&grid, index, rng_between(random, 1, (int32_t)ceiling));
    for (size_t link = 0; link < model->teleporters.count; link++) {
        gb_query ends = any_query(&grid, random);
        LIST_PUSH(&grid.teleporters,
                  (gb_teleporter){ends.start, ends.goal, model->teleporters.items[link].price});
    }
    if (!work->plan->cheap_queries) sketch_add_query(&grid, long_query(&grid, random));
    for (int count = 0; work->plan->cheap_queries && count < QUERIES_IF_CHEAP; count++)
        sketch_add_query(&grid, any_query(&grid, random));
    return grid;
}

static bool try_fresh_grids(shrinker *work, size_t max_cells, rng *random) {
    int attempts = sketch_cells(&work->best) > LARGEST_TO_WANDER ? FRESH_GRIDS / 10 : FRESH_GRIDS;
    for (; attempts > 0 && !work->out_of_time; attempts--)
        if (shrinker_try(work, fresh_grid(work, &work->best, max_cells, random))) return true;
    return false;
}

static void nudge(const sketch *draft, gb_cell *cell, rng *random) {
    gb_cell moved = *cell;
    moved.row += rng_between(random, -1, 1);
    moved.col += rng_between(random, -1, 1);
    if (sketch_contains(draft, moved) && draft->tiles[sketch_index(draft, moved)] != GB_TILE_WALL)
        *cell = moved;
}

static void mutate(sketch *draft, const sketch *model, rng *random) {
    for (int changes = rng_between(random, 1, 2); changes > 0 && draft->steps.count > 0; changes--) {
        step *some = &draft->steps.items[rng_below(random, draft->steps.count)];
        gb_cell cell = random_cell(draft, random), beside = cell;
        size_t index = sketch_index(draft, cell);
        if (some->kind == STEP_QUERY && rng_chance(random, 0.3)) {
            nudge(draft, rng_chance(random, 0.5) ? &some->query.start : &some->query.goal, random);
        } else if (draft->tiles[index] != GB_TILE_WALL) {
            repaint(draft, index, model, model->costs ? 0.3 : 1, random);
        } else {
            nudge(draft, &beside, random);
            if (rng_chance(random, 0.5)) draft->tiles[sketch_index(draft, beside)] = GB_TILE_WALL;
            draft->tiles[index] = GB_TILE_OPEN;
        }
    }
}

static bool try_losing_a_line(shrinker *work, rng *random) {
    int32_t line = rng_between(random, 0, work->best.rows + work->best.cols - 1);
    axis along = line < work->best.rows ? AXIS_ROWS : AXIS_COLS;
    if (sketch_side(&work->best, along) < 2) return false;
    sketch attempt =
        sketch_without_lines(&work->best, along, along == AXIS_ROWS ? line : line - work->best.rows, 1);
    if (rng_chance(random, 0.5)) mutate(&attempt, &work->best, random);
    for (int count = 0; work->plan->cheap_queries && count < QUERIES_IF_CHEAP; count++)
        sketch_add_query(&attempt, any_query(&attempt, random));
    return shrinker_try(work, attempt);
}

static bool wander(shrinker *work, rng *random) {
    for (int steps = 0; steps < WANDERING_STEPS && !work->out_of_time; steps++) {
        if (try_losing_a_line(work, random)) return true;
        sketch attempt = sketch_clone(&work->best);
        mutate(&attempt, &work->best, random);
        shrinker_try(work, attempt);
    }
    return false;
}

/* A failure that needs a long side may need nothing else. */
static bool try_bare_line(shrinker *work, axis along, bool backward) {
    int32_t length = sketch_side(&work->best, along);
    if ((size_t)length == sketch_cells(&work->best)) return false;
    sketch line =
        sketch_create(along == AXIS_ROWS ? length : 1, along == AXIS_COLS ? length : 1, work->best.rules);
    gb_cell ends[2] = {{0, 0}, {line.rows - 1, line.cols - 1}};
    sketch_add_query(&line, (gb_query){ends[backward], ends[!backward]});
    return shrinker_try(work, line);
}

/* Small grids with walls, and at most diagonals and costs from 1 to 9. */
static bool try_basic_grids(shrinker *work, uint32_t features, int attempts, rng *random) {
    if (features & ~work->allowed_features) return false;
    sketch model = sketch_create(1, 9, gb_default_rules());
    if (features & GB_EIGHT_MOVES) model.rules.moves = 8, model.rules.corners = work->best.rules.corners;
    for (int digit = 1; digit <= 9 && features & GB_COSTS; digit++)
        sketch_set_cost(&model, (size_t)digit - 1, digit);
    bool found = false;
    for (; attempts > 0 && !found && !work->out_of_time; attempts--)
        found = shrinker_try(work, fresh_grid(work, &model, SMALL_ENOUGH, random));
    sketch_free(&model);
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
    size_t cells = sketch_cells(&work->best);
    if (work->best.steps.count > QUERIES_IF_CHEAP) return false;
    for (int way = 0; way < 4; way++)
        if (try_bare_line(work, way / 2 ? AXIS_COLS : AXIS_ROWS, way % 2)) return true;
    rng random = rng_create(cells, 0);
    bool is_long_line = cells > 3 * (size_t)SMALL_ENOUGH && (work->best.rows == 1 || work->best.cols == 1);
    if (is_long_line) return try_basic_grids(work, 0, PLAINER_GRIDS, &random);
    if (cells > LARGEST_TO_WANDER)
        return try_fresh_grids(work, SMALL_ENOUGH, &random) || try_fresh_grids(work, 100, &random);
    for (int rounds = cells <= 3 * (size_t)SMALL_ENOUGH ? ROUNDS_WHEN_CLOSE : 1; rounds > 0; rounds--)
        if (wander(work, &random) || try_fresh_grids(work, SMALL_ENOUGH, &random) ||
            try_richer_grids(work, &random) || try_fresh_grids(work, cells - 1, &random))
            return true;
    return false;
}

bool shrink_to_plainer_rules(shrinker *work) {
    const gb_world *world = work->failing->world;
    uint32_t present = world->features & ~(uint32_t)(GB_FOUR_MOVES | GB_ANY_CORNERS);
    rng random = rng_create(present, 1);
    bool has_dear_cell = world->greatest_cost > 9;
    for (size_t choice = 0; choice < COUNT_OF(basic_features) && !work->plan->keep_rules; choice++) {
        uint32_t features = basic_features[choice];
        bool is_plainer = (features & ~present) == 0 && (features != present || has_dear_cell);
        if (is_plainer && try_basic_grids(work, features, PLAINER_GRIDS, &random)) return true;
    }
    return false;
}
