/* A field as coloured squares with arrows: what the terminal, SVG and PNG pictures have in common. */
#pragma once

#include "explore/field.h"
#include "workload/window.h"

typedef struct {
    uint8_t red, green, blue;
} colour;

typedef enum { MARK_NONE, MARK_ARROW, MARK_SOURCE, MARK_TELEPORT } mark_kind;

typedef struct {
    mark_kind kind;
    gb_cell heading; /* of an arrow: the direction of travel, from -1 to 1 on each axis */
} heat_mark;

typedef enum { SQUARE_REACHED, SQUARE_UNREACHED, SQUARE_WALL } square_kind;

typedef struct {
    square_kind kind;
    double level; /* from 0 at a source to 1 at the greatest distance */
    heat_mark mark;
} heat_square;

/* On a large map, a square stands for a block of cells, and has no arrow. */
typedef struct {
    const distance_field *field;
    map_window window;
    int32_t rows, cols; /* in squares */
} heat_map;

heat_map heat_map_within(const distance_field *field, int32_t max_rows, int32_t max_cols);
heat_square heat_map_square(const heat_map *map, int32_t row, int32_t col);
/* What the arrows mean, in a phrase; NULL if there are none. */
const char *heat_map_arrow_meaning(const heat_map *map);

/* `links` is the field's flow or its parents. Either way, an arrow points in the direction of travel. */
heat_mark link_mark(const distance_field *field, const uint32_t *links, gb_cell cell);

/* Lightness falls steadily with distance, so the scale survives colour blindness and grey print. */
colour level_colour(double level);
colour square_colour(heat_square square);
/* For the square's mark: black or white, whichever is easier to see. */
colour mark_colour(heat_square square);
