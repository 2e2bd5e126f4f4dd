#include "workload/window.h"

#include <sys/param.h>

enum { MARGIN = 4 };

map_window window_whole(const gb_world *world) {
    return (map_window){{0, 0}, world->rows, world->cols, 1, 1};
}

/* The part of a rectangle that is on the map. */
static map_window clipped(const gb_world *world, int32_t top, int32_t left, int32_t bottom, int32_t right) {
    gb_cell corner = {MAX(top, 0), MAX(left, 0)};
    return (map_window){corner, MIN(bottom + 1, world->rows) - corner.row,
                        MIN(right + 1, world->cols) - corner.col, 1, 1};
}

map_window window_cropped(const gb_world *world, gb_cell top_left, gb_cell bottom_right) {
    return clipped(world, top_left.row - MARGIN, top_left.col - MARGIN, bottom_right.row + MARGIN,
                   bottom_right.col + MARGIN);
}

/* The window moves by half its length at a time, so that the map does not shake as the focus moves. */
static int32_t start_near(int32_t focus, int32_t length, int32_t map_length) {
    int32_t stride = length / 2 + 1;
    int32_t start = focus / stride * stride - (length - stride) / 2;
    return MAX(0, MIN(start, map_length - length));
}

map_window window_following(const gb_world *world, gb_cell focus, int32_t max_rows, int32_t max_cols) {
    int32_t rows = MAX(1, MIN(max_rows, world->rows)), cols = MAX(1, MIN(max_cols, world->cols));
    gb_cell corner = {start_near(focus.row, rows, world->rows), start_near(focus.col, cols, world->cols)};
    return (map_window){corner, rows, cols, 1, 1};
}

map_window window_scaled(map_window window, int32_t max_lines, int32_t max_columns, int32_t aspect) {
    window.block_cols = MAX(divide_up(window.rows, max_lines), divide_up(window.cols, max_columns));
    window.block_rows = window.block_cols > 1 ? aspect * window.block_cols : 1;
    return window;
}

map_window window_block(const gb_world *world, map_window window, int32_t line, int32_t column) {
    int32_t top = window.corner.row + line * window.block_rows;
    int32_t left = window.corner.col + column * window.block_cols;
    return clipped(world, top, left, top + window.block_rows - 1, left + window.block_cols - 1);
}

int32_t window_count_walls(const gb_world *world, map_window window) {
    int32_t walls = 0;
    for (int32_t row = window.corner.row; row < window.corner.row + window.rows; row++)
        for (int32_t col = window.corner.col; col < window.corner.col + window.cols; col++)
            walls += world->tiles[gb_index(world, (gb_cell){row, col})] == GB_TILE_WALL;
    return walls;
}
