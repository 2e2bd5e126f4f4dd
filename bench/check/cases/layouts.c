#include "check/cases/layouts.h"

#include <string.h>

#include "workload/generate/generate.h"

/* Whatever falls off the map is left out. */
static void paint(sketch *draft, int32_t row, int32_t col, uint8_t tile) {
    gb_cell cell = {row, col};
    if (sketch_contains(draft, cell)) draft->tiles[sketch_index(draft, cell)] = tile;
}

static void paint_run(sketch *draft, gb_cell from, gb_cell stride, int32_t length, uint8_t tile) {
    for (int32_t done = 0; done < length; done++)
        paint(draft, from.row + done * stride.row, from.col + done * stride.col, tile);
}

static gb_query across(sketch *draft) {
    gb_query corners = {{0, 0}, {draft->rows - 1, draft->cols - 1}};
    paint(draft, 0, 0, GB_TILE_OPEN);
    paint(draft, corners.goal.row, corners.goal.col, GB_TILE_OPEN);
    return corners;
}

static gb_query anywhere(const sketch *draft, rng *random) {
    gb_cell start = random_open_cell(draft, random);
    return (gb_query){start, random_open_cell(draft, random)};
}

static void scatter(sketch *draft, double density, uint8_t tile, rng *random) {
    for (size_t index = 0; index < sketch_cells(draft); index++)
        if (rng_chance(random, density)) draft->tiles[index] = tile;
}

static int32_t shorter_side(const sketch *draft) {
    return draft->rows < draft->cols ? draft->rows : draft->cols;
}

gb_query layout_open(sketch *draft, rng *random) {
    (void)random;
    return across(draft);
}

gb_query layout_scattered(sketch *draft, rng *random) {
    double density = 0.2 * rng_unit(random);
    density += 0.04 + 0.24 * rng_unit(random);
    scatter(draft, rng_chance(random, 0.04) ? 2 * density : density, GB_TILE_WALL, random);
    return anywhere(draft, random);
}

gb_query layout_sparse(sketch *draft, rng *random) {
    int32_t width = shorter_side(draft);
    if (width > 1)
        scatter(draft, (width < 12 ? 0.015 * width : 0.25) * rng_unit(random), GB_TILE_WALL, random);
    return across(draft);
}

gb_query layout_bars(sketch *draft, rng *random) {
    static const gb_cell strides[] = {{0, 1}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int32_t longest = rng_between(random, 2, shorter_side(draft) + 1);
    int32_t bars = rng_between(random, 1, 1 + (int32_t)(sketch_cells(draft) / 2 / (size_t)longest));
    while (bars-- > 0) {
        gb_cell from = random_cell(draft, random), stride = ANY_OF(strides, random);
        int32_t length = rng_between(random, 2, longest);
        from = (gb_cell){from.row - stride.row * length / 2, from.col - stride.col * length / 2};
        paint_run(draft, from, stride, length, GB_TILE_WALL);
    }
    return anywhere(draft, random);
}

gb_query layout_blocks(sketch *draft, rng *random) {
    int32_t largest = 2 + shorter_side(draft) / 2;
    int32_t blocks =
        rng_between(random, 1, 1 + (int32_t)(sketch_cells(draft) / (size_t)largest / (size_t)largest));
    while (blocks-- > 0) {
        gb_cell corner = random_cell(draft, random);
        int32_t height = rng_between(random, 1, largest), width = rng_between(random, 1, largest);
        for (int32_t row = 0; row < height; row++)
            paint_run(draft, (gb_cell){corner.row + row, corner.col}, (gb_cell){0, 1}, width, GB_TILE_WALL);
        /* Hollow, with one side missing, it is a trap for a heuristic. */
        gb_cell inside = {corner.row + 1, corner.col + 1};
        *(rng_chance(random, 0.5) ? &inside.row : &inside.col) += rng_between(random, -1, 1);
        for (int32_t row = 0; row < height - 2 && blocks % 2 == 0; row++)
            paint_run(draft, (gb_cell){inside.row + row, inside.col}, (gb_cell){0, 1}, width - 2,
                      GB_TILE_OPEN);
    }
    return anywhere(draft, random);
}

gb_query layout_pillars(sketch *draft, rng *random) {
    int32_t period = rng_between(random, 2, 4), slant = rng_between(random, 0, period - 1);
    for (int32_t row = 0; row < draft->rows; row++)
        for (int32_t col = 0; col < draft->cols && (slant > 0 || row % 2 == 1); col++)
            if ((col + row * slant) % period == 1) paint(draft, row, col, GB_TILE_WALL);
    scatter(draft, 0.3 * rng_unit(random), GB_TILE_OPEN, random);
    scatter(draft, 0.1 * rng_unit(random), GB_TILE_WALL, random);
    return anywhere(draft, random);
}

gb_query layout_serpentine(sketch *draft, rng *random) {
    bool upright = rng_chance(random, 0.5);
    int32_t lines = upright ? draft->cols : draft->rows, length = upright ? draft->rows : draft->cols;
    for (int32_t line = 1; line < lines; line += 2) {
        int32_t first = line % 4 == 1 ? 0 : 1;
        paint_run(draft, upright ? (gb_cell){first, line} : (gb_cell){line, first},
                  (gb_cell){upright, !upright}, length - 1, GB_TILE_WALL);
    }
    int32_t last = (lines - 1) / 2 * 2, end = last % 4 == 0 ? length - 1 : 0;
    return (gb_query){{0, 0}, upright ? (gb_cell){end, last} : (gb_cell){last, end}};
}

gb_query layout_spiral(sketch *draft, rng *random) {
    (void)random;
    memset(draft->tiles, GB_TILE_WALL, sketch_cells(draft));
    gb_cell at = {0, 0}, stride = {0, 1};
    int32_t lengths[2] = {draft->cols - 1, draft->rows - 1};
    paint(draft, 0, 0, GB_TILE_OPEN);
    for (int leg = 0; lengths[leg % 2] > 0; leg++) {
        int32_t length = lengths[leg % 2];
        paint_run(draft, at, stride, length + 1, GB_TILE_OPEN);
        at = (gb_cell){at.row + stride.row * length, at.col + stride.col * length};
        stride = (gb_cell){stride.col, -stride.row};
        if (leg > 0) lengths[leg % 2] -= 2;
    }
    return (gb_query){{0, 0}, at};
}

gb_query layout_sealed(sketch *draft, rng *random) {
    gb_query query = {{draft->rows / 2, draft->cols / 2}, random_cell(draft, random)};
    for (int32_t row = -1; row <= 1; row++)
        paint_run(draft, (gb_cell){query.goal.row + row, query.goal.col - 1}, (gb_cell){0, 1}, 3,
                  GB_TILE_WALL);
    paint(draft, query.goal.row, query.goal.col, GB_TILE_OPEN);
    return query;
}

static void carve_h(sketch *draft, gb_cell centre, int32_t arm) {
    if (arm < 2) return;
    paint_run(draft, (gb_cell){centre.row, centre.col - arm}, (gb_cell){0, 1}, 2 * arm + 1, GB_TILE_OPEN);
    for (int32_t col = centre.col - arm; col <= centre.col + arm; col += 2 * arm) {
        paint_run(draft, (gb_cell){centre.row - arm, col}, (gb_cell){1, 0}, 2 * arm + 1, GB_TILE_OPEN);
        carve_h(draft, (gb_cell){centre.row - arm, col}, arm / 2);
        carve_h(draft, (gb_cell){centre.row + arm, col}, arm / 2);
    }
}

gb_query layout_fractal(sketch *draft, rng *random) {
    if (shorter_side(draft) < 7) return layout_open(draft, random);
    int32_t arm = 2;
    while (8 * arm - 1 <= shorter_side(draft)) arm *= 2;
    memset(draft->tiles, GB_TILE_WALL, sketch_cells(draft));
    gb_cell centre = {2 * arm - 1, 2 * arm - 1};
    carve_h(draft, centre, arm);
    int32_t row = 1 + 4 * rng_between(random, 0, arm - 1);
    return (gb_query){centre, {row, 1 + 4 * rng_between(random, 0, arm - 1)}};
}

static gb_query copy_family(sketch *draft, const char *family, rng *random) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.family = family;
    recipe.rows = draft->rows;
    recipe.cols = draft->cols;
    recipe.seed = rng_next(random);
    recipe.corridor = rng_chance(random, 0.6) ? 1 : rng_between(random, 2, 3);
    recipe.loops = 0.3 * rng_unit(random);
    recipe.room = rng_between(random, 2, 8);
    generated_map map;
    if (!generate_map(&recipe, &map, NULL)) return layout_scattered(draft, random);
    memcpy(draft->tiles, map.world->tiles, sketch_cells(draft));
    gb_world_destroy(map.world);
    return (gb_query){map.start, map.goal};
}

gb_query layout_maze(sketch *draft, rng *random) { return copy_family(draft, "maze", random); }

gb_query layout_family(sketch *draft, rng *random) {
    static const char *const families[] = {"maze", "maze", "rooms", "caves", "warehouse"};
    return copy_family(draft, ANY_OF(families, random), random);
}

gb_query layout_any(sketch *draft, rng *random) {
    static layout *const irregular[] = {
        layout_scattered, layout_scattered, layout_scattered, layout_scattered, layout_bars, layout_bars,
        layout_bars,      layout_blocks,    layout_sparse,    layout_pillars,   layout_open};
    static layout *const winding[] = {layout_family, layout_family,     layout_family,  layout_family,
                                      layout_spiral, layout_serpentine, layout_fractal, layout_sealed};
    if (shorter_side(draft) < 5 || rng_chance(random, 0.75)) return ANY_OF(irregular, random)(draft, random);
    gb_query query = ANY_OF(winding, random)(draft, random);
    /* A few holes turn the one long way into a choice. */
    if (rng_chance(random, 0.5)) scatter(draft, 0.15 * rng_unit(random), GB_TILE_OPEN, random);
    return query;
}
