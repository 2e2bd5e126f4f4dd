#include <string.h>
#include <sys/param.h>

#include "explore/heat_map.h"
#include "workload/write.h"

/* In pixels. */
enum { MAX_SQUARES = 2048, MAP_SIDE = 1024, LARGEST_SQUARE = 28, SMALLEST_ARROW = 8, SMALLEST_DOT = 12 };
enum { MARGIN = 12, SCALE_WIDTH = 256, SCALE_HEIGHT = 14, GLYPH_DOT = 3, GLYPH_ADVANCE = 4 * GLYPH_DOT };

typedef struct {
    int width, height;
    colour *pixels;
} picture;
_Static_assert(sizeof(colour) == PIXELS_RGB, "a colour is a pixel");

static void fill(picture *image, int top, int left, int height, int width, colour fill_colour) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++) image->pixels[y * image->width + x] = fill_colour;
}

/* How far a point is outside a mark, both in units of a square and measured from its centre. */
static double outside_mark(heat_mark mark, double x, double y) {
    const double half_stroke = 0.04, half_shaft = 0.3, barb = 0.2;
    if (mark.kind == MARK_SOURCE) return hypot(x, y) - 0.34;
    if (mark.kind == MARK_TELEPORT) return fabs(hypot(x, y) - 0.28) - half_stroke;
    double length = hypot(mark.heading.row, mark.heading.col);
    double along = (x * mark.heading.col + y * mark.heading.row) / length;
    double aside = fabs(x * mark.heading.row - y * mark.heading.col) / length;
    double from_shaft = hypot(fmax(fabs(along) - half_shaft, 0), aside);
    double on_barb = fmin(fmax((half_shaft - along + aside) / 2, 0), barb);
    return fmin(from_shaft, hypot(half_shaft - on_barb - along, on_barb - aside)) - half_stroke;
}

static uint8_t blend(uint8_t under, uint8_t over, double share) {
    return (uint8_t)(under + (over - under) * share);
}

static void paint_mark(picture *image, heat_square square, int top, int left, int side) {
    colour foreground = mark_colour(square);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            double outside = outside_mark(square.mark, (x + 0.5) / side - 0.5, (y + 0.5) / side - 0.5);
            double share = fmin(fmax(0.5 - outside * side, 0), 1);
            colour *pixel = &image->pixels[(top + y) * image->width + left + x];
            *pixel = (colour){blend(pixel->red, foreground.red, share),
                              blend(pixel->green, foreground.green, share),
                              blend(pixel->blue, foreground.blue, share)};
        }
    }
}

/* Glyphs are 3 x 5 dots, an octal digit to a row. */
static void paint_number(picture *image, const char *text, int top, int left) {
    static const char symbols[] = "0123456789.e+-";
    static const unsigned glyphs[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757,
                                      071111, 075757, 075717, 000002, 074747, 002720, 000700};
    for (; *text; text++, left += GLYPH_ADVANCE) {
        const char *symbol = strchr(symbols, *text);
        for (int dot = 0; symbol && dot < 15; dot++)
            if (glyphs[symbol - symbols] >> (14 - dot) & 1)
                fill(image, top + dot / 3 * GLYPH_DOT, left + dot % 3 * GLYPH_DOT, GLYPH_DOT, GLYPH_DOT,
                     (colour){0, 0, 0});
    }
}

static void paint_scale(picture *image, double greatest, int top) {
    for (int x = 0; x < SCALE_WIDTH; x++)
        fill(image, top, MARGIN + x, SCALE_HEIGHT, 1, level_colour(x / (SCALE_WIDTH - 1.0)));
    char text[24];
    int length = snprintf(text, sizeof text, "%.6g", greatest), text_top = top + SCALE_HEIGHT + 2 * GLYPH_DOT;
    paint_number(image, "0", text_top, MARGIN);
    paint_number(image, text, text_top, MARGIN + SCALE_WIDTH + GLYPH_DOT - length * GLYPH_ADVANCE);
}

static void paint_squares(picture *image, const heat_map *map, int side) {
    for (int32_t row = 0; row < map->rows; row++) {
        for (int32_t col = 0; col < map->cols; col++) {
            heat_square square = heat_map_square(map, row, col);
            int top = MARGIN + row * side, left = MARGIN + col * side;
            fill(image, top, left, side, side, square_colour(square));
            if (square.mark.kind != MARK_NONE && side >= SMALLEST_ARROW)
                paint_mark(image, square, top, left, side);
        }
    }
}

/* Where squares are too small for marks, the sources get dots that spill over their neighbours. */
static void paint_large_sources(picture *image, const heat_map *map, int side) {
    const gb_field_query *query = &map->field->request.query;
    int offset = MARGIN + (side - SMALLEST_DOT) / 2;
    for (size_t i = 0; i < query->source_count; i++) {
        gb_cell source = query->sources[i];
        if (!gb_is_open(map->field->world, source)) continue;
        int top = offset + source.row / map->window.block_rows * side,
            left = offset + source.col / map->window.block_cols * side;
        fill(image, top, left, SMALLEST_DOT, SMALLEST_DOT, level_colour(0)); /* to stand out from walls */
        paint_mark(image, (heat_square){.mark.kind = MARK_SOURCE}, top, left, SMALLEST_DOT);
    }
}

bool field_write_png(FILE *out, const distance_field *field, gb_error *error) {
    heat_map map = heat_map_within(field, MAX_SQUARES, MAX_SQUARES);
    int side = MAX(1, MIN(MAP_SIDE / MAX(map.rows, map.cols), LARGEST_SQUARE));
    int scale_top = map.rows * side + 2 * MARGIN;
    picture image = {.width = MAX(map.cols * side, SCALE_WIDTH) + 2 * MARGIN,
                     .height = scale_top + SCALE_HEIGHT + 7 * GLYPH_DOT + MARGIN};
    image.pixels = must_allocate((size_t)image.width * (size_t)image.height, sizeof(colour));
    fill(&image, 0, 0, image.height, image.width, (colour){255, 255, 255});
    paint_squares(&image, &map, side);
    if (side < SMALLEST_ARROW) paint_large_sources(&image, &map, side);
    paint_scale(&image, field->greatest, scale_top);
    bool written =
        image_write_png(out, (const uint8_t *)image.pixels, PIXELS_RGB, image.width, image.height, error);
    free(image.pixels);
    return written;
}
