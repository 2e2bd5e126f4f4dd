#include "explore/field_output.h"
#include "explore/heat.h"

/* In the picture's own units. */
enum {
    MAX_SPOTS = 160,
    MAP_SIDE = 800,
    LARGEST_SPOT = 24,
    MARGIN = 12,
    LEGEND_WIDTH = 340,
    LEGEND_HEIGHT = 72
};

static unsigned hex(colour tint) { return (unsigned)tint.red << 16 | (unsigned)tint.green << 8 | tint.blue; }

static void write_definitions(FILE *out) {
    fputs("<defs>\n"
          "<path id=\"arrow\" d=\"M-.3 0H.3M.08-.2L.3 0L.08 .2\" fill=\"none\" stroke-width=\".08\"/>\n"
          "<circle id=\"source\" r=\".17\" fill=\"none\" stroke-width=\".34\"/>\n"
          "<circle id=\"teleport\" r=\".28\" fill=\"none\" stroke-width=\".08\"/>\n"
          "<linearGradient id=\"scale\">",
          out);
    for (int percent = 0; percent <= 100; percent += 25)
        fprintf(out, "<stop offset=\"%d%%\" stop-color=\"#%06x\"/>", percent,
                hex(heat_colour(percent / 100.0)));
    fputs("</linearGradient>\n</defs>\n", out);
}

static void write_spot(FILE *out, spot place, int32_t row, int32_t col) {
    static const char *const shapes[] = {
        [MARK_ARROW] = "arrow", [MARK_SOURCE] = "source", [MARK_TELEPORT] = "teleport"};
    if (place.kind == SPOT_WALL) return; /* the background is wall */
    fprintf(out, "<path d=\"M%d %dh1v1h-1z\" fill=\"#%06x\" shape-rendering=\"crispEdges\"/>", col, row,
            hex(spot_colour(place)));
    if (place.sign.kind != MARK_NONE)
        fprintf(out, "<use href=\"#%s\" transform=\"translate(%d.5 %d.5)rotate(%.0f)\" stroke=\"#%06x\"/>",
                shapes[place.sign.kind], col, row,
                atan2(place.sign.heading.row, place.sign.heading.col) * 180 / M_PI, hex(spot_ink(place)));
    fputc('\n', out);
}

static void write_legend(FILE *out, const heat_map *map, int top) {
    fprintf(out, "<g transform=\"translate(%d %d)\" font-family=\"sans-serif\" font-size=\"12\">\n", MARGIN,
            top);
    fprintf(out, "<rect width=\"%d\" height=\"12\" fill=\"url(#scale)\"/>\n<text y=\"26\">0</text>\n",
            LEGEND_WIDTH);
    fprintf(out, "<text x=\"%d\" y=\"26\" text-anchor=\"middle\">distance %s the nearest source</text>\n",
            LEGEND_WIDTH / 2, map->shown->request.query.direction == GB_TO_SOURCES ? "to" : "from");
    fprintf(out, "<text x=\"%d\" y=\"26\" text-anchor=\"end\">%.6g</text>\n", LEGEND_WIDTH,
            map->shown->greatest);
    fputs("<text y=\"44\">Dot: a source. Black: wall. Grey: not reached.</text>\n", out);
    if (heat_arrow_meaning(map)) fprintf(out, "<text y=\"60\">Arrow: %s.</text>\n", heat_arrow_meaning(map));
    if (map->block > 1)
        fprintf(out, "<text y=\"60\">A square stands for %d x %d cells.</text>\n", map->block, map->block);
    fputs("</g>\n", out);
}

void field_write_svg(FILE *out, const field *shown) {
    heat_map map = heat_map_within(shown, MAX_SPOTS, MAX_SPOTS);
    int side = MAP_SIDE / (map.rows > map.cols ? map.rows : map.cols);
    if (side > LARGEST_SPOT) side = LARGEST_SPOT;
    int width = (map.cols * side > LEGEND_WIDTH ? map.cols * side : LEGEND_WIDTH) + 2 * MARGIN;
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
        MARGIN, MARGIN, side, map.cols, map.rows, hex(spot_colour((spot){.kind = SPOT_WALL})));
    for (int32_t row = 0; row < map.rows; row++)
        for (int32_t col = 0; col < map.cols; col++) write_spot(out, heat_spot(&map, row, col), row, col);
    fputs("</g>\n", out);
    write_legend(out, &map, legend_top);
    fputs("</svg>\n", out);
}
