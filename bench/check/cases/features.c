#include "check/cases/parts.h"

/* Of two features that exclude each other, keeps the one that is wanted, or else either. */
static uint32_t keep_one(uint32_t chosen, uint32_t first, uint32_t second, uint32_t wanted, rng *random) {
    if (!(chosen & first) || !(chosen & second)) return chosen;
    bool keeps_first = wanted & (first | second) ? wanted & first : rng_chance(random, 0.5);
    return chosen & ~(keeps_first ? second : first);
}

uint32_t choose_features(uint32_t allowed, uint32_t wanted, rng *random) {
    static const double shares[] = {0, 0.08, 0.15, 0.25, 0.5};
    double share = ANY_OF(shares, random);
    uint32_t chosen = wanted | GB_FOUR_MOVES | GB_EIGHT_MOVES;
    for (uint32_t feature = 1; feature & GB_EVERY_FEATURE; feature <<= 1) {
        double chance = feature == GB_COSTS ? 0.55 : feature & (GB_ANY_CORNERS | GB_ANY_COSTS) ? 0.3 : share;
        if (rng_chance(random, chance)) chosen |= feature;
    }
    chosen &= allowed;
    chosen = keep_one(chosen, GB_FOUR_MOVES, GB_EIGHT_MOVES, wanted, random);
    chosen = keep_one(chosen, GB_CUT_ONE_CORNER, GB_CUT_ALL_CORNERS, wanted, random);
    chosen = keep_one(chosen, GB_FEWEST_MOVES, GB_FEWEST_TURNS, wanted, random);
    chosen = keep_one(chosen, GB_TELEPORTERS, GB_FEWEST_TURNS, wanted, random);
    if (!(chosen & GB_EIGHT_MOVES)) chosen &= ~(uint32_t)GB_ANY_CORNERS;
    if (!(chosen & GB_COSTS)) chosen &= ~(uint32_t)GB_ANY_COSTS;
    return chosen;
}

/* ---- Costs -------------------------------------------------------------------------------- */

/* The costs from `least` to `least + steps * spacing`. */
typedef struct {
    double least, spacing;
    int32_t steps;
} cost_range;

static cost_range choose_cost_range(uint32_t features, rng *random) {
    static const cost_range digits[] = {{1, 1, 1}, {1, 1, 2}, {1, 1, 4}, {1, 1, 8},
                                        {1, 1, 8}, {2, 1, 3}, {1, 1, 40}};
    /* Either side of what 8, 16 and 32 bits hold, and of the whole numbers that a float can tell apart. */
    static const cost_range expensive[] = {{1, 1, 254},   {250, 1, 10},    {1, 1, 1000},     {1, 1, 70000},
                                           {20000, 1, 3}, {1, 1, 1000000}, {16777216, 1, 3}, {1, 1e9, 3}};
    static const cost_range fractions[] = {{0.1, 0.1, 9}, {0.1, 0.1, 29}, {0.25, 0.25, 7}, {0.01, 0.01, 399},
                                           {1, 0.5, 4},   {1, 0.01, 99},  {1, 1e-6, 9},    {0.001, 0.001, 9}};
    if (features & GB_FRACTIONAL_COSTS) return ANY_OF(fractions, random);
    return rng_chance(random, 0.75) ? ANY_OF(digits, random) : ANY_OF(expensive, random);
}

static double draw_cost(cost_range range, rng *random) {
    double cost = range.least + range.spacing * rng_between(random, 0, range.steps);
    return round(cost * 1e6) / 1e6;
}

static void paint_patch(raw_problem *raw, int32_t height, int32_t width, double cost, rng *random) {
    gb_cell centre = random_cell(raw, random);
    for (int32_t row = centre.row - height / 2; row < centre.row + (height + 1) / 2; row++)
        for (int32_t col = centre.col - width / 2; col < centre.col + (width + 1) / 2; col++)
            if (raw_contains(raw, (gb_cell){row, col}))
                raw_set_cost(raw, raw_index(raw, (gb_cell){row, col}), cost);
}

/* Each patch is a part of a row, a part of a column, or a rectangle, at one cost. */
static void paint_patches(raw_problem *raw, cost_range range, rng *random) {
    for (int patches = rng_between(random, 1, 6); patches > 0; patches--) {
        int shape = rng_between(random, 0, 2);
        int32_t height = shape == 0 ? 1 : rng_between(random, 1, shape == 1 ? 2 * raw->rows : raw->rows);
        int32_t width = shape == 1 ? 1 : rng_between(random, 1, shape == 0 ? 2 * raw->cols : raw->cols);
        paint_patch(raw, height, width, draw_cost(range, random), random);
    }
}

static void sprinkle_costs(raw_problem *raw, cost_range range, double share, rng *random) {
    for (size_t index = 0; index < raw_cells(raw); index++)
        if (rng_chance(random, share)) raw_set_cost(raw, index, draw_cost(range, random));
}

static void add_costs(raw_problem *raw, uint32_t features, rng *random) {
    cost_range range = choose_cost_range(features, random);
    int style = rng_between(random, 0, 9);
    if (style < 5) sprinkle_costs(raw, range, 1, random);
    if (style == 5 || style == 6) sprinkle_costs(raw, range, 0.05 + 0.45 * rng_unit(random), random);
    if (style >= 8) sprinkle_costs(raw, (cost_range){draw_cost(range, random), 0, 0}, 1, random);
    if (style == 7 || style == 8) paint_patches(raw, range, random);

    cost_range zero = {0, 0, 0};
    if (!(features & GB_ZERO_COSTS)) return;
    if (rng_chance(random, 0.5))
        paint_patches(raw, zero, random);
    else
        sprinkle_costs(raw, zero, 1.1 * rng_unit(random), random);
}

double random_cost(const raw_problem *raw, uint32_t features, rng *random) {
    if (!(features & GB_COSTS)) return 1;
    if (features & GB_ZERO_COSTS && rng_chance(random, 0.2)) return 0;
    if (rng_chance(random, 0.6)) return raw_cost(raw, rng_below(random, raw_cells(raw)));
    return draw_cost(choose_cost_range(features, random), random);
}

/* ---- Things on the map -------------------------------------------------------------------- */

static void place(raw_problem *raw, gb_cell cell, int tile) {
    raw->tiles[raw_index(raw, cell)] = (uint8_t)tile;
}

static void add_keys(raw_problem *raw, rng *random) {
    int kinds = rng_chance(random, 0.9) ? rng_between(random, 1, 3) : rng_between(random, 4, GB_KEY_KINDS);
    if (raw_cells(raw) > 150 && kinds > 2) kinds = 2;
    int first = rng_chance(random, 0.5) ? 0 : rng_between(random, 0, GB_KEY_KINDS - 1);
    for (int count = 0; count < kinds; count++) {
        int kind = (first + count) % GB_KEY_KINDS;
        int32_t doors = rng_between(random, 1, 1 + (int32_t)(raw_cells(raw) / 5) / kinds);
        while (doors-- > 0) place(raw, random_cell(raw, random), GB_TILE_DOOR + kind);
        for (int keys = rng_chance(random, 0.75) ? 1 : rng_between(random, 0, 3); keys > 0; keys--)
            place(raw, random_open_cell(raw, random), GB_TILE_KEY + kind);
    }
}

static void add_energy(raw_problem *raw, rng *random) {
    int32_t span = raw->rows + raw->cols;
    int32_t energy = rng_between(random, 0, rng_chance(random, 0.5) ? span : 2 + span / 4);
    raw->rules.energy = energy;
    int32_t refills = rng_between(random, 0, 1 + (int32_t)(raw_cells(raw) / (size_t)(2 + energy)));
    while (refills-- > 0) place(raw, random_open_cell(raw, random), GB_TILE_REFILL);
}

static void add_teleporters(raw_problem *raw, rng *random) {
    static const double prices[] = {1, 1, 1, 0, 0.5, 2, 3, 7.25};
    int count = rng_chance(random, 0.9) ? rng_between(random, 1, 3) : rng_between(random, 4, 20);
    for (gb_cell from = random_open_cell(raw, random); count > 0; count--) {
        gb_cell to = random_cell(raw, random);
        double price = ANY_OF(prices, random);
        if (!gb_same_cell(from, to)) LIST_PUSH(&raw->teleporters, (gb_teleporter){from, to, price});
        int next = rng_between(random, 0, 4); /* a chain, a hub, or somewhere else */
        if (next > 0) from = next == 1 ? to : random_open_cell(raw, random);
    }
}

static void shuffle_order(gb_rules *rules, rng *random) {
    for (int last = 3; last > 0; last--) {
        int other = rng_between(random, 0, last);
        char kept = rules->order[last];
        rules->order[last] = rules->order[other];
        rules->order[other] = kept;
    }
}

void add_features(raw_problem *raw, uint32_t features, rng *random) {
    gb_rules *rules = &raw->rules;
    if (features & GB_EIGHT_MOVES) rules->moves = 8;
    if (features & GB_CUT_ONE_CORNER) rules->corners = GB_CORNERS_ONE;
    if (features & GB_CUT_ALL_CORNERS) rules->corners = GB_CORNERS_ALWAYS;
    if (features & GB_FEWEST_MOVES) rules->objective = GB_MINIMIZE_MOVES;
    if (features & GB_FEWEST_TURNS) rules->objective = GB_MINIMIZE_TURNS;
    if (features & GB_TORUS) rules->torus = true;
    if (features & GB_BREAKS) rules->breaks = rng_between(random, 1, rng_chance(random, 0.9) ? 3 : 9);
    if (rng_chance(random, 0.2)) shuffle_order(rules, random);

    if (features & GB_COSTS) add_costs(raw, features, random);
    if (features & GB_ENERGY) add_energy(raw, random);
    if (features & GB_KEYS) add_keys(raw, random);
    if (features & GB_TELEPORTERS) add_teleporters(raw, random);
}

void add_price_rules(gb_rules *rules, uint32_t allowed, rng *random) {
    static const double diagonals[] = {1, 1, 1.001, 1.2, 1.4, 1.5, 1.5, 1.9, 2};
    if (allowed & GB_DIAGONAL_COST && rules->moves == 8 && rng_chance(random, 0.25))
        gb_rules_set_diagonal_cost(rules, ANY_OF(diagonals, random));
    if (allowed & GB_PRICING && rng_chance(random, 0.25))
        rules->pricing = (gb_pricing)rng_between(random, GB_PRICING_LEAVE, GB_PRICING_AREA);
}
