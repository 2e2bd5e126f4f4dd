/* A field as spots of colour with arrows: what the terminal, SVG and PNG pictures have in common. */
#pragma once

#include "explore/field.h"

typedef struct {
    uint8_t red, green, blue;
} colour;

typedef enum { MARK_NONE, MARK_ARROW, MARK_SOURCE, MARK_TELEPORT } mark_kind;

typedef struct {
    mark_kind kind;
    gb_cell heading; /* of an arrow: the way of travel, from -1 to 1 on each axis */
} mark;

typedef enum { SPOT_REACHED, SPOT_UNREACHED, SPOT_WALL } spot_kind;

typedef struct {
    spot_kind kind;
    double heat; /* from 0 at a source to 1 at the greatest distance */
    mark sign;
} spot;

/* On a large map, a spot stands for a square block of cells, and has no arrow. */
typedef struct {
    const field *shown;
    int32_t block;
    int32_t rows, cols; /* in spots */
} heat_map;

heat_map heat_map_within(const field *shown, int32_t max_rows, int32_t max_cols);
spot heat_spot(const heat_map *map, int32_t row, int32_t col);
/* What the arrows mean, in a phrase; NULL if there are none. */
const char *heat_arrow_meaning(const heat_map *map);

/* From the flow or from the parents. An arrow always points the way that a traveller goes. */
mark link_mark(const field *shown, const uint32_t *links, gb_cell cell);

/* Lightness falls steadily with distance, so the scale survives colour blindness and grey print. */
colour heat_colour(double heat);
colour spot_colour(spot place);
/* Black or white, whichever shows on that spot. */
colour spot_ink(spot place);
