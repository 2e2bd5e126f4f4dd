/* A world on a terminal, one character for each cell. Colour is added, but the symbols are enough. */
#pragma once

#include <stdio.h>

#include "workload/window.h"

/* Only `world` is required. The cells need not be legal, or even on the map. */
typedef struct {
    const gb_world *world;
    const char *title;
    const gb_query *query; /* S and G, or s and g on a wall */
    const gb_cell *path;   /* '*', or '!' on a wall */
    size_t path_length;
    const gb_cell *marks; /* 'X': cells to point at, such as the first illegal move */
    size_t mark_count;
} drawing;

/* A map too large for the terminal is cropped to the path and the marks, or else scaled down, and a
 * line under it says which. */
void draw_world(FILE *out, const drawing *picture);
/* Side by side if they fit, or else one above the other. */
void draw_pair(FILE *out, const drawing *left, const drawing *right);
/* Every cell, however large the map. */
void draw_world_in_full(FILE *out, const drawing *picture);

enum { DRAWING_MAX_LINES = 100 }; /* in a drawing that was not asked for in full */

/* How many characters fit on a line: the terminal's width, or a generous one for a file. */
int drawing_width(FILE *out);
/* Whether draw_world would show every cell. */
bool drawing_fits(FILE *out, const gb_world *world);

/* A window as characters, one line after another. The caller frees `symbols`. */
typedef struct {
    map_window window;
    int32_t lines, width;
    char *symbols;
} text_map;

/* Starts with the map's own symbols. */
text_map text_map_create(const gb_world *world, map_window window);
/* Ignores a cell outside the window. */
void text_map_put(text_map *text, gb_cell cell, char symbol);
