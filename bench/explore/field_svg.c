#include <sys/param.h>

#include "explore/heat_map.h"

enum { MAX_SQUARES = 160 }; /* along each side */
/* In the picture's own units. */
enum { MAP_SIDE = 800, LARGEST_SQUARE = 24, MARGIN = 12, LEGEND_WIDTH = 340, LEGEND_HEIGHT = 72 };

static unsigned hex(colour fill_colour) {
    return (unsigned)fill_colour.red << 16 | (unsigned)fill_colour.green << 8 | fill_colour.blue;
}

static void write_definitions(FILE *out) {
    fputs("<defs>\n"
          "<path id=\"arrow\" d=\"M-.3 0H.3M.08-.2L.3 0L.08 .2\" fill=\"none\" stroke-width=\".08\"/>\n"
          "<circle id=\"source\" r=\".17\" fill=\"none\" stroke-width=\".34\"/>\n"
          "<circle id=\"teleport\" r=\".28\" fill=\"none\" stroke-width=\".08\"/>\n"
          "<linearGradient id=\"scale\">",
          out);
    for (int percent = 0; percent <= 100; percent += 25)
        fprintf(out, "<stop offset=\"%d%%\" stop-color=\"#%06x\"/>", percent,
                hex(level_colour(percent / 100.0)));
    fputs("</linearGradient>\n</defs>\n", out);
}

static void write_square(FILE *out, heat_square square, int32_t row, int32_t col) {
    static const char *const shapes[] = {
        [MARK_ARROW] = "arrow", [MARK_SOURCE] = "source", [MARK_TELEPORT] = "teleport"};
    if (square.kind == SQUARE_WALL) return; /* the background is wall */
    fprintf(out, "<path d=\"M%d %dh1v1h-1z\" fill=\"#%06x\" shape-rendering=\"crispEdges\"/>", col, row,
            hex(square_colour(square)));
    if (square.mark.kind != MARK_NONE)
        fprintf(out, "<use href=\"#%s\" transform=\"translate(%d.5 %d.5)rotate(%.0f)\" stroke=\"#%06x\"/>",
                shapes[square.mark.kind], col, row,
                atan2(square.mark.heading.row, square.mark.heading.col) * 180 / M_PI,
                hex(mark_colour(square)));
    fputc('\n', out);
}

static void write_legend(FILE *out, const heat_map *map, int top) {
    fprintf(out, "<g transform=\"translate(%d %d)\" font-family=\"sans-serif\" font-size=\"12\">\n", MARGIN,
            top);
    fprintf(out, "<rect width=\"%d\" height=\"12\" fill=\"url(#scale)\"/>\n<text y=\"26\">0</text>\n",
            LEGEND_WIDTH);
    fprintf(out, "<text x=\"%d\" y=\"26\" text-anchor=\"middle\">distance %s the nearest source</text>\n",
            LEGEND_WIDTH / 2, map->field->request.query.direction == GB_TO_SOURCES ? "to" : "from");
    fprintf(out, "<text x=\"%d\" y=\"26\" text-anchor=\"end\">%.6g</text>\n", LEGEND_WIDTH,
            map->field->greatest);
    fputs("<text y=\"44\">Dot: a source. Black: wall. Grey: not reached.</text>\n", out);
    if (heat_map_arrow_meaning(map))
        fprintf(out, "<text y=\"60\">Arrow: %s.</text>\n", heat_map_arrow_meaning(map));
    if (map->window.block_rows > 1)
        fprintf(out, "<text y=\"60\">A square stands for %d x %d cells.</text>\n", map->window.block_rows,
                map->window.block_cols);
    fputs("</g>\n", out);
}

void field_write_svg(FILE *out, const distance_field *field) {
    heat_map map = heat_map_within(field, MAX_SQUARES, MAX_SQUARES);
    int side = MIN(MAP_SIDE / MAX(map.rows, map.cols), LARGEST_SQUARE);
    int width = MAX(map.cols * side, LEGEND_WIDTH) + 2 * MARGIN;
    int legend_top = map.rows * side + 2 * MARGIN, height = legend_top + LEGEND_HEIGHT;

    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
            width, height, width, height);
    fputs("<title>Distance field</title>\n", out);
    write_definitions(out);
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", out);
    fprintf(
        out,
        "<g transform=\"translate(%d %d)scale(%d)\">\n<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
        MARGIN, MARGIN, side, map.cols, map.rows, hex(square_colour((heat_square){.kind = SQUARE_WALL})));
    for (int32_t row = 0; row < map.rows; row++)
        for (int32_t col = 0; col < map.cols; col++)
            write_square(out, heat_map_square(&map, row, col), row, col);
    fputs("</g>\n", out);
    write_legend(out, &map, legend_top);
    fputs("</svg>\n", out);
}
