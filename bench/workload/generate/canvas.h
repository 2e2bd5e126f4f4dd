/* A canvas is a map while it is generated, and a painter is the function that gives one family its
 * walls. A painter's order of random draws is part of what a seed means: add a family rather than change one.
 */
#pragma once

#include "support/random.h"
#include "workload/generate/recipe.h"

/* Starts with every cell open. */
struct map_canvas {
    map_recipe recipe; /* after recipe_completed */
    gb_world *world;
    uint8_t *tiles;
    rng random;
    bool has_markers; /* a painter may choose them; otherwise canvas_place_markers does */
    gb_cell start, goal;
};

/* Rows from `top` and columns from `left`, up to but not including `bottom` and `right`. */
typedef struct {
    int32_t top, left, bottom, right;
} rectangle;

static inline uint8_t *canvas_at(const map_canvas *canvas, gb_cell cell) {
    return &canvas->tiles[gb_index(canvas->world, cell)];
}

/* Clipped to the map. */
void canvas_fill(map_canvas *canvas, rectangle area, uint8_t tile);

/* The start is the first cell of the largest region, and the goal is the farthest cell from it. */
void canvas_place_markers(map_canvas *canvas);
/* For each cell that the start reaches by straight moves, the direction (from 1) of the cell before
 * it on a shortest route. The caller frees it. */
uint8_t *canvas_routes_from_start(const map_canvas *canvas);

/* Up, down, left and right, from 1 so that 0 can mean none. */
enum { NO_DIRECTION, UP, DOWN, LEFT, RIGHT };

static inline gb_cell cell_towards(gb_cell cell, int direction) {
    return (gb_cell){cell.row + (direction == DOWN) - (direction == UP),
                     cell.col + (direction == RIGHT) - (direction == LEFT)};
}

static inline int opposite(int direction) { return direction % 2 ? direction + 1 : direction - 1; }

/* Each is false only if there is no memory for the costs. */
typedef bool painter(map_canvas *canvas);
painter paint_open, paint_random, paint_warehouse, paint_serpentine, paint_staircase,
    paint_energy;                                   /* simple.c */
painter paint_maze, paint_rooms, paint_keys;        /* mazes.c */
painter paint_caves, paint_terrain, paint_plateaus; /* landscapes.c */
