/* Which part of a map is shown where there is no room for all of it, and at what scale. */
#pragma once

#include <gridbench/solver.h>

/* A rectangle of the map, shown as lines and columns. Each position shows one block of cells. */
typedef struct {
    gb_cell corner;                 /* the top left cell */
    int32_t rows, cols;             /* in cells */
    int32_t block_rows, block_cols; /* both 1 unless it is scaled down */
} map_window;

static inline int32_t divide_up(int32_t count, int32_t divisor) { return (count + divisor - 1) / divisor; }
static inline int32_t window_lines(map_window window) { return divide_up(window.rows, window.block_rows); }
static inline int32_t window_columns(map_window window) { return divide_up(window.cols, window.block_cols); }

map_window window_whole(const gb_world *world);
/* The rectangle between two corners, and a margin of a few cells. */
map_window window_cropped(const gb_world *world, gb_cell top_left, gb_cell bottom_right);
/* At most this many cells, and at least one, with the focus among them. */
map_window window_following(const gb_world *world, gb_cell focus, int32_t max_rows, int32_t max_cols);
/* The same rectangle, in blocks large enough to fit. A block is `aspect` times as tall as it is wide. */
map_window window_scaled(map_window window, int32_t max_lines, int32_t max_columns, int32_t aspect);

/* The cells that one position shows. */
map_window window_block(const gb_world *world, map_window window, int32_t line, int32_t column);
int32_t window_count_walls(const gb_world *world, map_window window);
