#include "check/cases/furnish.h"

#include "check/cases/layouts.h"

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

/* Costs are least, least + grain, least + 2 * grain, and so on for this many steps. */
typedef struct {
    double least, grain;
    int32_t steps;
} palette;

static palette choose_palette(uint32_t features, rng *random) {
    static const palette digits[] = {{1, 1, 1}, {1, 1, 2}, {1, 1, 4}, {1, 1, 8},
                                     {1, 1, 8}, {2, 1, 3}, {1, 1, 40}};
    /* Either side of what 8, 16 and 32 bits hold, and of the whole numbers that a float can tell apart. */
    static const palette dear[] = {{1, 1, 254},   {250, 1, 10},    {1, 1, 1000},     {1, 1, 70000},
                                   {20000, 1, 3}, {1, 1, 1000000}, {16777216, 1, 3}, {1, 1e9, 3}};
    static const palette fractions[] = {{0.1, 0.1, 9}, {0.1, 0.1, 29}, {0.25, 0.25, 7}, {0.01, 0.01, 399},
                                        {1, 0.5, 4},   {1, 0.01, 99},  {1, 1e-6, 9},    {0.001, 0.001, 9}};
    if (features & GB_FRACTIONAL_COSTS) return ANY_OF(fractions, random);
    return rng_chance(random, 0.75) ? ANY_OF(digits, random) : ANY_OF(dear, random);
}

static double draw_cost(palette range, rng *random) {
    double cost = range.least + range.grain * rng_between(random, 0, range.steps);
    return round(cost * 1e6) / 1e6;
}

static void paint_patch(sketch *draft, int32_t height, int32_t width, double cost, rng *random) {
    gb_cell centre = random_cell(draft, random);
    for (int32_t row = centre.row - height / 2; row < centre.row + (height + 1) / 2; row++)
        for (int32_t col = centre.col - width / 2; col < centre.col + (width + 1) / 2; col++)
            if (sketch_contains(draft, (gb_cell){row, col}))
                sketch_set_cost(draft, sketch_index(draft, (gb_cell){row, col}), cost);
}

/* Roads, plateaus and hills. */
static void paint_patches(sketch *draft, palette range, rng *random) {
    for (int patches = rng_between(random, 1, 6); patches > 0; patches--) {
        int shape = rng_between(random, 0, 2);
        int32_t height = shape == 0 ? 1 : rng_between(random, 1, shape == 1 ? 2 * draft->rows : draft->rows);
        int32_t width = shape == 1 ? 1 : rng_between(random, 1, shape == 0 ? 2 * draft->cols : draft->cols);
        paint_patch(draft, height, width, draw_cost(range, random), random);
    }
}

static void sprinkle_costs(sketch *draft, palette range, double share, rng *random) {
    for (size_t index = 0; index < sketch_cells(draft); index++)
        if (rng_chance(random, share)) sketch_set_cost(draft, index, draw_cost(range, random));
}

static void add_costs(sketch *draft, uint32_t features, rng *random) {
    palette range = choose_palette(features, random);
    int style = rng_between(random, 0, 9);
    if (style < 5) sprinkle_costs(draft, range, 1, random);
    if (style == 5 || style == 6) sprinkle_costs(draft, range, 0.05 + 0.45 * rng_unit(random), random);
    if (style >= 8) sprinkle_costs(draft, (palette){draw_cost(range, random), 0, 0}, 1, random);
    if (style == 7 || style == 8) paint_patches(draft, range, random);

    palette free_of_charge = {0, 0, 0};
    if (!(features & GB_ZERO_COSTS)) return;
    if (rng_chance(random, 0.5))
        paint_patches(draft, free_of_charge, random);
    else
        sprinkle_costs(draft, free_of_charge, 1.1 * rng_unit(random), random);
}

double random_cost(const sketch *draft, uint32_t features, rng *random) {
    if (!(features & GB_COSTS)) return 1;
    if (features & GB_ZERO_COSTS && rng_chance(random, 0.2)) return 0;
    if (rng_chance(random, 0.6)) return sketch_cost(draft, rng_below(random, sketch_cells(draft)));
    return draw_cost(choose_palette(features, random), random);
}

/* ---- Things on the map -------------------------------------------------------------------- */

static void place(sketch *draft, gb_cell cell, int tile) {
    draft->tiles[sketch_index(draft, cell)] = (uint8_t)tile;
}

static void add_keys(sketch *draft, rng *random) {
    int kinds = rng_chance(random, 0.9) ? rng_between(random, 1, 3) : rng_between(random, 4, GB_KEY_KINDS);
    if (sketch_cells(draft) > 150 && kinds > 2) kinds = 2;
    int first = rng_chance(random, 0.5) ? 0 : rng_between(random, 0, GB_KEY_KINDS - 1);
    for (int count = 0; count < kinds; count++) {
        int kind = (first + count) % GB_KEY_KINDS;
        int32_t doors = rng_between(random, 1, 1 + (int32_t)(sketch_cells(draft) / 5) / kinds);
        while (doors-- > 0) place(draft, random_cell(draft, random), GB_TILE_DOOR + kind);
        for (int keys = rng_chance(random, 0.75) ? 1 : rng_between(random, 0, 3); keys > 0; keys--)
            place(draft, random_open_cell(draft, random), GB_TILE_KEY + kind);
    }
}

static void add_energy(sketch *draft, rng *random) {
    int32_t span = draft->rows + draft->cols;
    int32_t energy = rng_between(random, 0, rng_chance(random, 0.5) ? span : 2 + span / 4);
    draft->rules.energy = energy;
    int32_t refills = rng_between(random, 0, 1 + (int32_t)(sketch_cells(draft) / (size_t)(2 + energy)));
    while (refills-- > 0) place(draft, random_open_cell(draft, random), GB_TILE_REFILL);
}

static void add_teleporters(sketch *draft, rng *random) {
    static const double prices[] = {1, 1, 1, 0, 0.5, 2, 3, 7.25};
    int count = rng_chance(random, 0.9) ? rng_between(random, 1, 3) : rng_between(random, 4, 20);
    for (gb_cell from = random_open_cell(draft, random); count > 0; count--) {
        gb_cell to = random_cell(draft, random);
        double price = ANY_OF(prices, random);
        if (!gb_same_cell(from, to)) LIST_PUSH(&draft->teleporters, (gb_teleporter){from, to, price});
        int next = rng_between(random, 0, 4); /* a chain, a hub, or somewhere else */
        if (next > 0) from = next == 1 ? to : random_open_cell(draft, random);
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

void add_features(sketch *draft, uint32_t features, rng *random) {
    gb_rules *rules = &draft->rules;
    if (features & GB_EIGHT_MOVES) rules->moves = 8;
    if (features & GB_CUT_ONE_CORNER) rules->corners = GB_CORNERS_ONE;
    if (features & GB_CUT_ALL_CORNERS) rules->corners = GB_CORNERS_ALWAYS;
    if (features & GB_FEWEST_MOVES) rules->objective = GB_MINIMIZE_MOVES;
    if (features & GB_FEWEST_TURNS) rules->objective = GB_MINIMIZE_TURNS;
    if (features & GB_TORUS) rules->torus = true;
    if (features & GB_BREAKS) rules->breaks = rng_between(random, 1, rng_chance(random, 0.9) ? 3 : 9);
    if (rng_chance(random, 0.2)) shuffle_order(rules, random);

    if (features & GB_COSTS) add_costs(draft, features, random);
    if (features & GB_ENERGY) add_energy(draft, random);
    if (features & GB_KEYS) add_keys(draft, random);
    if (features & GB_TELEPORTERS) add_teleporters(draft, random);
}
