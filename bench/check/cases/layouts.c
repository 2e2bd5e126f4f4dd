#include "check/cases/parts.h"

#include <string.h>

#include "workload/generate/generate.h"

/* Ignores a cell that is off the map. */
static void paint(raw_problem *raw, int32_t row, int32_t col, uint8_t tile) {
    gb_cell cell = {row, col};
    if (raw_contains(raw, cell)) raw->tiles[raw_index(raw, cell)] = tile;
}

static void paint_run(raw_problem *raw, gb_cell from, gb_cell stride, int32_t length, uint8_t tile) {
    for (int32_t done = 0; done < length; done++)
        paint(raw, from.row + done * stride.row, from.col + done * stride.col, tile);
}

static gb_query corner_to_corner(raw_problem *raw) {
    gb_query corners = {{0, 0}, {raw->rows - 1, raw->cols - 1}};
    paint(raw, 0, 0, GB_TILE_OPEN);
    paint(raw, corners.goal.row, corners.goal.col, GB_TILE_OPEN);
    return corners;
}

static void scatter(raw_problem *raw, double density, uint8_t tile, rng *random) {
    for (size_t index = 0; index < raw_cells(raw); index++)
        if (rng_chance(random, density)) raw->tiles[index] = tile;
}

static int32_t shorter_side(const raw_problem *raw) { return raw->rows < raw->cols ? raw->rows : raw->cols; }

gb_query layout_open(raw_problem *raw, rng *random) {
    (void)random;
    return corner_to_corner(raw);
}

gb_query layout_scattered(raw_problem *raw, rng *random) {
    double density = 0.2 * rng_unit(random);
    density += 0.04 + 0.24 * rng_unit(random);
    scatter(raw, rng_chance(random, 0.04) ? 2 * density : density, GB_TILE_WALL, random);
    return random_query(raw, random);
}

gb_query layout_sparse(raw_problem *raw, rng *random) {
    int32_t width = shorter_side(raw);
    if (width > 1) scatter(raw, (width < 12 ? 0.015 * width : 0.25) * rng_unit(random), GB_TILE_WALL, random);
    return corner_to_corner(raw);
}

gb_query layout_bars(raw_problem *raw, rng *random) {
    static const gb_cell strides[] = {{0, 1}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int32_t longest = rng_between(random, 2, shorter_side(raw) + 1);
    int32_t bars = rng_between(random, 1, 1 + (int32_t)(raw_cells(raw) / 2 / (size_t)longest));
    while (bars-- > 0) {
        gb_cell from = random_cell(raw, random), stride = ANY_OF(strides, random);
        int32_t length = rng_between(random, 2, longest);
        from = (gb_cell){from.row - stride.row * length / 2, from.col - stride.col * length / 2};
        paint_run(raw, from, stride, length, GB_TILE_WALL);
    }
    return random_query(raw, random);
}

gb_query layout_blocks(raw_problem *raw, rng *random) {
    int32_t largest = 2 + shorter_side(raw) / 2;
    int32_t blocks =
        rng_between(random, 1, 1 + (int32_t)(raw_cells(raw) / (size_t)largest / (size_t)largest));
    while (blocks-- > 0) {
        gb_cell corner = random_cell(raw, random);
        int32_t height = rng_between(random, 1, largest), width = rng_between(random, 1, largest);
        for (int32_t row = 0; row < height; row++)
            paint_run(raw, (gb_cell){corner.row + row, corner.col}, (gb_cell){0, 1}, width, GB_TILE_WALL);
        /* Every second block is hollowed out, often with one side open, as a trap for a heuristic. */
        gb_cell inside = {corner.row + 1, corner.col + 1};
        *(rng_chance(random, 0.5) ? &inside.row : &inside.col) += rng_between(random, -1, 1);
        for (int32_t row = 0; row < height - 2 && blocks % 2 == 0; row++)
            paint_run(raw, (gb_cell){inside.row + row, inside.col}, (gb_cell){0, 1}, width - 2, GB_TILE_OPEN);
    }
    return random_query(raw, random);
}

gb_query layout_pillars(raw_problem *raw, rng *random) {
    int32_t period = rng_between(random, 2, 4), slant = rng_between(random, 0, period - 1);
    for (int32_t row = 0; row < raw->rows; row++)
        for (int32_t col = 0; col < raw->cols && (slant > 0 || row % 2 == 1); col++)
            if ((col + row * slant) % period == 1) paint(raw, row, col, GB_TILE_WALL);
    scatter(raw, 0.3 * rng_unit(random), GB_TILE_OPEN, random);
    scatter(raw, 0.1 * rng_unit(random), GB_TILE_WALL, random);
    return random_query(raw, random);
}

/* The family of `gen`, transposed for half of the cases. The query follows the whole corridor. */
gb_query layout_serpentine(raw_problem *raw, rng *random) {
    bool upright = rng_chance(random, 0.5);
    int32_t lines = upright ? raw->cols : raw->rows, length = upright ? raw->rows : raw->cols;
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.family = "serpentine";
    recipe.rows = lines;
    recipe.cols = length;
    generated_map map;
    if (!generate_map(&recipe, &map, NULL)) return layout_open(raw, random);
    for (size_t index = 0; index < raw_cells(raw); index++) {
        gb_cell at = gb_cell_at(map.world, index);
        paint(raw, upright ? at.col : at.row, upright ? at.row : at.col, map.world->tiles[index]);
    }
    gb_world_destroy(map.world);
    int32_t last = (lines - 1) / 2 * 2, end = last % 4 == 0 ? length - 1 : 0;
    return (gb_query){{0, 0}, upright ? (gb_cell){end, last} : (gb_cell){last, end}};
}

gb_query layout_spiral(raw_problem *raw, rng *random) {
    (void)random;
    memset(raw->tiles, GB_TILE_WALL, raw_cells(raw));
    gb_cell at = {0, 0}, stride = {0, 1};
    int32_t lengths[2] = {raw->cols - 1, raw->rows - 1};
    paint(raw, 0, 0, GB_TILE_OPEN);
    for (int leg = 0; lengths[leg % 2] > 0; leg++) {
        int32_t length = lengths[leg % 2];
        paint_run(raw, at, stride, length + 1, GB_TILE_OPEN);
        at = (gb_cell){at.row + stride.row * length, at.col + stride.col * length};
        stride = (gb_cell){stride.col, -stride.row};
        if (leg > 0) lengths[leg % 2] -= 2;
    }
    return (gb_query){{0, 0}, at};
}

gb_query layout_sealed(raw_problem *raw, rng *random) {
    gb_query query = {{raw->rows / 2, raw->cols / 2}, random_cell(raw, random)};
    for (int32_t row = -1; row <= 1; row++)
        paint_run(raw, (gb_cell){query.goal.row + row, query.goal.col - 1}, (gb_cell){0, 1}, 3, GB_TILE_WALL);
    paint(raw, query.goal.row, query.goal.col, GB_TILE_OPEN);
    return query;
}

static void carve_h(raw_problem *raw, gb_cell centre, int32_t arm) {
    if (arm < 2) return;
    paint_run(raw, (gb_cell){centre.row, centre.col - arm}, (gb_cell){0, 1}, 2 * arm + 1, GB_TILE_OPEN);
    for (int32_t col = centre.col - arm; col <= centre.col + arm; col += 2 * arm) {
        paint_run(raw, (gb_cell){centre.row - arm, col}, (gb_cell){1, 0}, 2 * arm + 1, GB_TILE_OPEN);
        carve_h(raw, (gb_cell){centre.row - arm, col}, arm / 2);
        carve_h(raw, (gb_cell){centre.row + arm, col}, arm / 2);
    }
}

gb_query layout_fractal(raw_problem *raw, rng *random) {
    if (shorter_side(raw) < 7) return layout_open(raw, random);
    int32_t arm = 2;
    while (8 * arm - 1 <= shorter_side(raw)) arm *= 2;
    memset(raw->tiles, GB_TILE_WALL, raw_cells(raw));
    gb_cell centre = {2 * arm - 1, 2 * arm - 1};
    carve_h(raw, centre, arm);
    int32_t row = 1 + 4 * rng_between(random, 0, arm - 1);
    return (gb_query){centre, {row, 1 + 4 * rng_between(random, 0, arm - 1)}};
}

gb_query layout_tangled(raw_problem *raw, rng *random) {
    scatter(raw, 0.22 + 0.12 * rng_unit(random), GB_TILE_WALL, random);
    return random_query(raw, random);
}

/* More would trip a solver that adds in single precision, which small maps with costs show far better. */
enum { MAX_DIAGONALS_FIRST = 256 };

/* The start is beside a wall with a gap at each end, and the goal is in the top right corner:
 *
 *     ......G     Through the top gap, the route is straight. Through the bottom one, it has 4 more
 *     .#.....     diagonals and 6 fewer straight steps: two for each row above the start. That holds
 *     .#.....     under every corner rule. So a solver chooses wrongly if 6 / 4 lies between its cost
 *     S#.....     of a diagonal and the true one.
 *     .......
 */
gb_query layout_near_tie(raw_problem *raw, rng *random) {
    int32_t diagonals = raw->rows < raw->cols - 2 ? raw->rows - 1 : raw->cols - 3;
    if (diagonals < 3) return layout_open(raw, random);
    paint_run(raw, (gb_cell){1, 1}, (gb_cell){1, 0}, diagonals - 1, GB_TILE_WALL);
    gb_cell goal = {0, raw->cols - 1};
    /* The last row from which the top gap is better, and the first from which it is not. */
    int32_t row = (int32_t)ceil(diagonals * gb_rules_diagonal_cost(&raw->rules) / 2) - 1;
    raw_add_query(raw, (gb_query){{row, 0}, goal});
    /* A right heuristic hides a wrong cost in the diagonals that come last, so they come first as well. */
    if (diagonals <= MAX_DIAGONALS_FIRST) {
        raw_add_query(raw, (gb_query){goal, {row, 0}});
        raw_add_query(raw, (gb_query){goal, {row + 1, 0}});
    }
    return (gb_query){{row + 1, 0}, goal};
}

static gb_query copy_family(raw_problem *raw, const char *family, rng *random) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.family = family;
    recipe.rows = raw->rows;
    recipe.cols = raw->cols;
    recipe.seed = rng_next(random);
    recipe.corridor = rng_chance(random, 0.6) ? 1 : rng_between(random, 2, 3);
    recipe.loops = 0.3 * rng_unit(random);
    recipe.room = rng_between(random, 2, 8);
    generated_map map;
    if (!generate_map(&recipe, &map, NULL)) return layout_scattered(raw, random);
    memcpy(raw->tiles, map.world->tiles, raw_cells(raw));
    gb_world_destroy(map.world);
    return (gb_query){map.start, map.goal};
}

gb_query layout_maze(raw_problem *raw, rng *random) { return copy_family(raw, "maze", random); }

gb_query layout_family(raw_problem *raw, rng *random) {
    static const char *const families[] = {"maze", "maze", "rooms", "caves", "warehouse"};
    return copy_family(raw, ANY_OF(families, random), random);
}

gb_query layout_any(raw_problem *raw, rng *random) {
    static layout *const irregular[] = {
        layout_scattered, layout_scattered, layout_scattered, layout_scattered, layout_bars, layout_bars,
        layout_bars,      layout_blocks,    layout_sparse,    layout_pillars,   layout_open};
    static layout *const winding[] = {layout_family, layout_family,     layout_family,  layout_family,
                                      layout_spiral, layout_serpentine, layout_fractal, layout_sealed};
    if (shorter_side(raw) < 5 || rng_chance(random, 0.75)) return ANY_OF(irregular, random)(raw, random);
    gb_query query = ANY_OF(winding, random)(raw, random);
    /* A few holes in the walls add other routes, so that the solver has to choose. */
    if (rng_chance(random, 0.5)) scatter(raw, 0.15 * rng_unit(random), GB_TILE_OPEN, random);
    return query;
}
