/* Families made of independent cells or of a repeated pattern. */
#include <stdlib.h>

#include "workload/generate/canvas.h"

bool paint_open(map_canvas *canvas) {
    canvas->start = (gb_cell){0, 0};
    canvas->goal = (gb_cell){canvas->recipe.rows - 1, canvas->recipe.cols - 1};
    canvas->has_markers = true;
    return true;
}

bool paint_random(map_canvas *canvas) {
    rng random = canvas->random;
    uint8_t *tiles = canvas->tiles;
    double density = canvas->recipe.density;
    for (size_t index = 0, cells = gb_cell_count(canvas->world); index < cells; index++)
        tiles[index] = rng_chance(&random, density) ? GB_TILE_WALL : GB_TILE_OPEN;
    canvas->random = random;
    return true;
}

/* Whole shelves only, with an aisle on every side. */
bool paint_warehouse(map_canvas *canvas) {
    enum { SHELF_DEPTH = 2 };
    int32_t aisle = canvas->recipe.corridor, length = canvas->recipe.room;
    for (int32_t top = aisle; top + SHELF_DEPTH + aisle <= canvas->recipe.rows; top += SHELF_DEPTH + aisle)
        for (int32_t left = aisle; left + length + aisle <= canvas->recipe.cols; left += length + aisle)
            canvas_fill(canvas, (rectangle){top, left, top + SHELF_DEPTH, left + length}, GB_TILE_WALL);
    return true;
}

bool paint_serpentine(map_canvas *canvas) {
    int32_t width = canvas->recipe.corridor, cols = canvas->recipe.cols;
    bool gap_on_right = true;
    for (int32_t row = width; row < canvas->recipe.rows; row += width + 1) {
        int32_t left = gap_on_right ? 0 : width;
        canvas_fill(canvas, (rectangle){row, left, row + 1, left + cols - width}, GB_TILE_WALL);
        gap_on_right = !gap_on_right;
    }
    return true;
}

/* Every third diagonal is a wall, with a gap at one end and then at the other. */
bool paint_staircase(map_canvas *canvas) {
    int32_t rows = canvas->recipe.rows, cols = canvas->recipe.cols;
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t col = 2 - row % 3; col < cols; col += 3) {
            bool gap_at_top = (row + col) / 3 % 2;
            bool is_gap = gap_at_top ? row == 0 || col == cols - 1 : col == 0 || row == rows - 1;
            if (!is_gap) *canvas_at(canvas, (gb_cell){row, col}) = GB_TILE_WALL;
        }
    }
    return true;
}

static void place_refill(map_canvas *canvas, gb_cell cell) {
    bool is_marker = gb_same_cell(cell, canvas->start) || gb_same_cell(cell, canvas->goal);
    if (!is_marker && *canvas_at(canvas, cell) == GB_TILE_OPEN) *canvas_at(canvas, cell) = GB_TILE_REFILL;
}

/* Scattered refills, and a chain of them that makes sure that the goal can be reached. */
bool paint_energy(map_canvas *canvas) {
    paint_random(canvas);
    canvas_place_markers(canvas);

    /* A full tank covers about 2 * tank^2 cells, so a few refills are usually in range. */
    int32_t tank = canvas->recipe.energy;
    double share = 3.0 / ((double)tank * tank + 8);
    for (size_t index = 0; index < gb_cell_count(canvas->world); index++)
        if (rng_chance(&canvas->random, share)) place_refill(canvas, gb_cell_at(canvas->world, index));

    uint8_t *came_from = canvas_routes_from_start(canvas);
    gb_cell cell = canvas->goal;
    for (int32_t moves = 1; !gb_same_cell(cell, canvas->start); moves++) {
        cell = cell_towards(cell, came_from[gb_index(canvas->world, cell)]);
        if (moves % tank == 0) place_refill(canvas, cell);
    }
    free(came_from);
    return true;
}
