/* A field on a terminal. */
#include <string.h>

#include "explore/field_output.h"
#include "explore/heat.h"
#include "support/terminal.h"
#include "workload/draw.h"

static label distance_label(const field *shown, size_t index) {
    double distance = shown->distances[index];
    label result = {"-"};
    if (shown->world->tiles[index] == GB_TILE_WALL) result.text[0] = '#';
    if (!isfinite(distance)) return result;
    bool is_whole = distance == floor(distance) && distance < 1e15;
    snprintf(result.text, sizeof result.text,
             is_whole          ? "%.0f"
             : distance < 1000 ? "%.4g"
                               : "%.6g",
             distance);
    return result;
}

static int column_width(const field *shown) {
    size_t widest = 1;
    for (size_t index = 0; index < gb_cell_count(shown->world); index++) {
        size_t width = strlen(distance_label(shown, index).text);
        if (width > widest) widest = width;
    }
    return (int)widest;
}

bool field_table_fits(FILE *out, const field *shown) {
    int32_t cols = shown->world->cols, width = drawing_width(out);
    return shown->world->rows <= DRAWING_MAX_LINES && cols <= width &&
           cols * (column_width(shown) + 1) <= width;
}

static const char *mark_text(mark sign, const char *none) {
    static const char *const arrows[3][3] = {{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}};
    switch (sign.kind) {
    case MARK_ARROW: return arrows[sign.heading.row + 1][sign.heading.col + 1];
    case MARK_SOURCE: return "*";
    case MARK_TELEPORT: return "T";
    default: return none;
    }
}

static void print_arrows(FILE *out, const field *shown, const uint32_t *links, const char *title) {
    if (!links) return;
    fprintf(out, "\n%s (* source, T teleport)\n", title);
    for (gb_cell cell = {0, 0}; cell.row < shown->world->rows; cell.row++)
        for (cell.col = 0; cell.col < shown->world->cols; cell.col++)
            fprintf(out, "%s%c",
                    mark_text(link_mark(shown, links, cell), gb_is_open(shown->world, cell) ? "-" : "#"),
                    cell.col + 1 < shown->world->cols ? ' ' : '\n');
}

void field_print_table(FILE *out, const field *shown) {
    int width = column_width(shown);
    size_t cols = (size_t)shown->world->cols;
    for (size_t index = 0; index < gb_cell_count(shown->world); index++)
        fprintf(out, "%*s%c", width, distance_label(shown, index).text, (index + 1) % cols ? ' ' : '\n');
    print_arrows(out, shown, shown->flow, "Flow: the next step to the nearest source");
    print_arrows(out, shown, shown->parents, "Search tree: the step by which a cell was reached");
}

/* The nearest of the 6 x 6 x 6 colours that every terminal has. */
static int terminal_colour(colour wanted) {
    const uint8_t channels[] = {wanted.red, wanted.green, wanted.blue};
    int code = 0;
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        code = 6 * code + (channels[i] < 48 ? 0 : channels[i] < 115 ? 1 : (channels[i] - 35) / 40);
    return 16 + code;
}

/* Two characters: the heat in tenths, which needs no colour, and then the arrow. */
static void print_spot(FILE *out, spot place, bool in_colour) {
    if (in_colour)
        fprintf(out, "\033[48;5;%d;38;5;%dm", terminal_colour(spot_colour(place)),
                terminal_colour(spot_ink(place)));
    if (place.kind == SPOT_REACHED)
        fprintf(out, "%d%s", place.heat < 1 ? (int)(place.heat * 10) : 9, mark_text(place.sign, " "));
    else
        fputs(place.kind == SPOT_WALL ? "##" : "- ", out);
}

void field_print_heat_map(FILE *out, const field *shown) {
    heat_map map = heat_map_within(shown, DRAWING_MAX_LINES, drawing_width(out) / 2);
    const char *plain = style_code(out, STYLE_PLAIN);
    for (int32_t row = 0; row < map.rows; row++) {
        for (int32_t col = 0; col < map.cols; col++) print_spot(out, heat_spot(&map, row, col), *plain);
        fprintf(out, "%s\n", plain);
    }
    fprintf(out, "\nDigits are tenths of the greatest distance; * is a source, and - is not reached.\n");
    if (heat_arrow_meaning(&map)) fprintf(out, "An arrow is %s.\n", heat_arrow_meaning(&map));
    if (map.block > 1) fprintf(out, "Scaled down: a digit stands for %d x %d cells.\n", map.block, map.block);
}

void field_print_summary(FILE *out, const field *shown) {
    size_t open = 0;
    for (size_t index = 0; index < gb_cell_count(shown->world); index++)
        open += shown->world->tiles[index] != GB_TILE_WALL;
    fprintf(out, "%s of %s open cells %s a source", label_count(shown->reached).text, label_count(open).text,
            shown->request.query.direction == GB_TO_SOURCES ? "can reach" : "are reached from");
    if (shown->reached > 0)
        fprintf(out, "; the farthest is %d,%d, at %.10g", shown->farthest.row, shown->farthest.col,
                shown->greatest);
    fputc('\n', out);
    if (shown->request.blocked_count > 0)
        fprintf(out, "blocking cut off %s and left %s farther away, by at most %.10g\n",
                label_count(shown->change.cut_off).text, label_count(shown->change.farther).text,
                shown->change.greatest_increase);
    fprintf(out, "%s took %s\n", shown->solver, label_duration((double)shown->ns).text);
}
