#include "check/cases/suites.h"

static case_shape between(int32_t least, int32_t most, size_t queries, rng *random) {
    int32_t rows = rng_between(random, least, most);
    return (case_shape){rows, rng_between(random, least, most), layout_any, .queries = queries};
}

static case_shape maybe_transposed(case_shape shape, rng *random) {
    case_shape transposed = shape;
    transposed.rows = shape.cols;
    transposed.cols = shape.rows;
    return rng_chance(random, 0.5) ? transposed : shape;
}

static case_shape tiny(rng *random) { return between(1, 5, 16, random); }
static case_shape small(rng *random) { return between(3, 10, 40, random); }
static case_shape medium(rng *random) { return between(8, 32, 20, random); }

static case_shape thin(rng *random) {
    int32_t width = rng_between(random, 1, 4);
    case_shape shape = {width, rng_between(random, 6, 80), layout_sparse, .queries = 12};
    if (width > 1 && rng_chance(random, 0.5)) shape.walls = layout_any;
    return maybe_transposed(shape, random);
}

/* Around the width of a byte, a word or a tile, with or without a border of padding. */
static int32_t near_a_boundary(rng *random) {
    static const int32_t boundaries[] = {8, 16, 32, 64, 64, 64, 128, 192, 256, 512};
    int32_t boundary = ANY_OF(boundaries, random);
    return boundary + rng_between(random, -2, 2);
}

static case_shape word_edges(rng *random) {
    case_shape shape = {near_a_boundary(random), 0, layout_any, .queries = 10};
    shape.cols = near_a_boundary(random);
    if (shape.rows * shape.cols > 4500) shape.cols = rng_between(random, 1, 10);
    if (rng_chance(random, 0.5)) shape.walls = layout_sparse;
    return maybe_transposed(shape, random);
}

static case_shape large(rng *random) {
    case_shape shape = between(40, rng_chance(random, 0.75) ? 140 : 280, 4, random);
    if (rng_chance(random, 0.8)) shape.unwanted = GB_LAYERED;
    return shape;
}

static case_shape mixed(rng *random) {
    static case_shape (*const shapes[])(rng *) = {tiny,  tiny,  tiny, small,  small,
                                                  small, small, thin, medium, word_edges};
    case_shape shape = ANY_OF(shapes, random)(random);
    shape.queries = 5;
    return shape;
}

static case_shape edited(rng *random) {
    case_shape shape = mixed(random);
    shape.edits = true;
    return shape;
}

static case_shape sometimes_edited(rng *random) {
    return rng_chance(random, 0.25) ? edited(random) : mixed(random);
}

static case_shape long_sequence(rng *random) {
    case_shape shape = between(4, 14, 600, random);
    shape.unwanted = GB_LAYERED;
    return shape;
}

const suite suites[] = {
    {"tiny grids", tiny, TRIAL_PATHS, 200, 30},
    {"small grids", small, TRIAL_PATHS, 100, 45},
    {"thin grids", thin, TRIAL_PATHS, 30, 12},
    {"medium grids", medium, TRIAL_PATHS, 20, 45},
    {"small grids", small, TRIAL_PATHS, 100, 45},
    {"sides at word edges", word_edges, TRIAL_PATHS, 16, 12},
    {"edits between queries", edited, TRIAL_PATHS, 30, 0},
    {"long sequences of queries", long_sequence, TRIAL_PATHS, 2, 0},
    {"observed searches", sometimes_edited, TRIAL_OBSERVED, 20, 0},
    {"fields", sometimes_edited, TRIAL_FIELDS, 30, 0},
    {"roomy grids", large, TRIAL_PATHS, 2, 4},
};
const size_t suite_count = COUNT_OF(suites);

static case_shape tangled(rng *random) {
    case_shape shape = between(12, 48, 4, random);
    shape.walls = layout_tangled;
    return shape;
}

const suite tangled_grids = {"tangled grids", tangled, TRIAL_PATHS, 0, 24};

const suite brief_suites[] = {
    {"tiny grids", tiny, TRIAL_PATHS, 80, 6},
    {"small grids", small, TRIAL_PATHS, 24, 4},
    {"edits between queries", sometimes_edited, TRIAL_PATHS, 24, 0},
    {"tangled grids", tangled, TRIAL_PATHS, 4, 4},
};
const size_t brief_suite_count = COUNT_OF(brief_suites);

/* Asks for these features and forbids the rest, bar the other movement, in case the solver has only that. */
#define PLAIN(features) \
    .wanted = (features), .unwanted = KNOWN_FEATURES & ~(GB_FOUR_MOVES | GB_EIGHT_MOVES | (features))
#define FOUR PLAIN(GB_FOUR_MOVES)
#define EIGHT PLAIN(GB_EIGHT_MOVES)

/* A size past the solver's limits is cut down to them, so its largest legal grids are tried too. */
static const fixed_shape worst[] = {
    {DEPTH_QUICK, {1, 300, layout_open, FOUR, .queries = 8}},
    {DEPTH_QUICK, {300, 1, layout_open, FOUR, .queries = 8}},
    {DEPTH_QUICK, {WRAP_ROWS, WRAP_COLS, layout_open, FOUR, .wraps_at = 256}},
    {DEPTH_QUICK, {WRAP_ROWS, WRAP_COLS, layout_open, PLAIN(GB_EIGHT_MOVES | GB_COSTS), .wraps_at = 256}},
    {DEPTH_QUICK, {41, 41, layout_spiral, EIGHT, .queries = 4}},
    {DEPTH_QUICK, {63, 63, layout_fractal, FOUR, .queries = 4}},
    {DEPTH_QUICK, {3, 1030, layout_sparse, PLAIN(GB_EIGHT_MOVES | GB_COSTS), .queries = 4}},
    {DEPTH_QUICK, {1030, 3, layout_serpentine, FOUR, .queries = 4}},
    {DEPTH_STANDARD, {WRAP_ROWS, WRAP_COLS, layout_open, FOUR, .wraps_at = 65536}},
    {DEPTH_QUICK, {1, GB_MAX_SIDE, layout_open, FOUR, .queries = 2}},
    {DEPTH_STANDARD, {GB_MAX_SIDE, 1, layout_open, PLAIN(GB_EIGHT_MOVES | GB_COSTS), .queries = 2}},
    {DEPTH_STANDARD, {255, 255, layout_fractal, FOUR, .queries = 4}},
    {DEPTH_STANDARD, {255, 257, layout_sparse, FOUR, .queries = 2}},
    {DEPTH_STANDARD, {256, 256, layout_open, EIGHT, .queries = 2}},
    {DEPTH_QUICK, {257, 257, layout_sealed, FOUR}},
    {DEPTH_STANDARD, {260, 300, layout_sparse, PLAIN(GB_EIGHT_MOVES | GB_COSTS), .queries = 2}},
    {DEPTH_STANDARD, {GB_MAX_SIDE, 2, layout_open, FOUR, .queries = 1}},
    {DEPTH_STANDARD, {2, GB_MAX_SIDE, layout_open, EIGHT, .queries = 1}},
    {DEPTH_QUICK, {371, 363, layout_serpentine, FOUR}},
    {DEPTH_STANDARD, {363, 371, layout_spiral, EIGHT, .queries = 1}},
    {DEPTH_THOROUGH, {365, 365, layout_serpentine, PLAIN(GB_FOUR_MOVES | GB_COSTS), .queries = 1}},
    {DEPTH_THOROUGH, {511, 511, layout_fractal, FOUR, .queries = 4}},
    {DEPTH_THOROUGH, {512, 511, layout_fractal, EIGHT, .queries = 2}},
    {DEPTH_THOROUGH, {513, 513, layout_maze, EIGHT, .queries = 1}},
    {DEPTH_THOROUGH, {1030, 1030, layout_serpentine, FOUR}},
    {DEPTH_THOROUGH, {1030, 1030, layout_open, FOUR}},
    {DEPTH_THOROUGH, {1030, 1030, layout_sealed, EIGHT}},
    {DEPTH_THOROUGH, {1030, 1030, layout_sparse, EIGHT}},
    {DEPTH_THOROUGH, {1030, 1030, layout_spiral, FOUR}},
};
const shape_series worst_shapes = {"worst shapes", worst, COUNT_OF(worst)};

#define NEAR_TIE(diagonals) \
    { (diagonals) + 1, (diagonals) + 3, layout_near_tie, EIGHT }

/* Each sets straight steps against diagonals in a ratio that is closer to the square root of 2. */
static const fixed_shape ties[] = {
    {DEPTH_QUICK, NEAR_TIE(3)},      /* 4 / 3 = 1.333 */
    {DEPTH_QUICK, NEAR_TIE(7)},      /* 10 / 7 = 1.429 */
    {DEPTH_QUICK, NEAR_TIE(17)},     /* 24 / 17 = 1.4118 */
    {DEPTH_QUICK, NEAR_TIE(41)},     /* 58 / 41 = 1.4146 */
    {DEPTH_QUICK, NEAR_TIE(99)},     /* 140 / 99 = 1.41414 */
    {DEPTH_STANDARD, NEAR_TIE(239)}, /* 338 / 239 = 1.414226 */
    {DEPTH_THOROUGH, NEAR_TIE(577)}, /* 816 / 577 = 1.414211 */
};
const shape_series near_ties = {"near ties", ties, COUNT_OF(ties)};

static const fixed_shape rooms[] = {
    {DEPTH_QUICK, {64, 64, layout_open, FOUR}},
    {DEPTH_QUICK, {64, 64, layout_sealed, EIGHT}},
};
const shape_series open_rooms = {"open rooms", rooms, COUNT_OF(rooms)};
