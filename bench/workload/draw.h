/* A world on a terminal, a character a cell. Colour is added on a terminal, and nothing depends on it. */
#pragma once

#include <stdio.h>

#include <gridbench/solver.h>

/* Only `world` is required. The cells need not be legal, or even on the map. */
typedef struct {
    const gb_world *world;
    const char *title;
    const gb_query *query; /* S and G */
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

static inline int32_t divide_up(int32_t count, int32_t share) { return (count + share - 1) / share; }

/* How many characters fit on a line: the terminal's width, or a generous one for a file. */
int drawing_width(FILE *out);
