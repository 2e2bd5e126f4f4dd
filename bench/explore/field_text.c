/* A field on a terminal. */
#include <string.h>

#include "explore/heat_map.h"
#include "support/terminal.h"
#include "workload/draw.h"

static label distance_label(const distance_field *field, size_t index) {
    double distance = field->distances[index];
    label result = {"-"};
    if (field->world->tiles[index] == GB_TILE_WALL) result.text[0] = '#';
    if (!isfinite(distance)) return result;
    bool is_whole = distance == floor(distance) && distance < 1e15;
    snprintf(result.text, sizeof result.text,
             is_whole          ? "%.0f"
             : distance < 1000 ? "%.4g"
                               : "%.6g",
             distance);
    return result;
}

static int column_width(const distance_field *field) {
    size_t widest = 1;
    for (size_t index = 0; index < gb_cell_count(field->world); index++) {
        size_t width = strlen(distance_label(field, index).text);
        if (width > widest) widest = width;
    }
    return (int)widest;
}

bool field_table_fits(FILE *out, const distance_field *field) {
    return drawing_fits(out, field->world) &&
           field->world->cols * (column_width(field) + 1) <= drawing_width(out);
}

static const char *mark_text(heat_mark mark, const char *none) {
    static const char *const arrows[3][3] = {{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}};
    switch (mark.kind) {
    case MARK_ARROW: return arrows[mark.heading.row + 1][mark.heading.col + 1];
    case MARK_SOURCE: return "*";
    case MARK_TELEPORT: return "T";
    default: return none;
    }
}

static void print_arrows(FILE *out, const distance_field *field, const uint32_t *links, const char *title) {
    if (!links) return;
    fprintf(out, "\n%s (* source, T teleport)\n", title);
    for (gb_cell cell = {0, 0}; cell.row < field->world->rows; cell.row++)
        for (cell.col = 0; cell.col < field->world->cols; cell.col++)
            fprintf(out, "%s%c",
                    mark_text(link_mark(field, links, cell), gb_is_open(field->world, cell) ? "-" : "#"),
                    cell.col + 1 < field->world->cols ? ' ' : '\n');
}

void field_print_table(FILE *out, const distance_field *field) {
    int width = column_width(field);
    size_t cols = (size_t)field->world->cols;
    for (size_t index = 0; index < gb_cell_count(field->world); index++)
        fprintf(out, "%*s%c", width, distance_label(field, index).text, (index + 1) % cols ? ' ' : '\n');
    print_arrows(out, field, field->flow, "Flow: the next step to the nearest source");
    print_arrows(out, field, field->parents, "Search tree: the step by which a cell was reached");
}

/* The nearest of the 6 x 6 x 6 colours that every terminal has. */
static int terminal_colour(colour wanted) {
    const uint8_t channels[] = {wanted.red, wanted.green, wanted.blue};
    int code = 0;
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        code = 6 * code + (channels[i] < 48 ? 0 : channels[i] < 115 ? 1 : (channels[i] - 35) / 40);
    return 16 + code;
}

/* Two characters: the level in tenths, which can be read without colour, and then the arrow. */
static void print_square(FILE *out, heat_square square, bool in_colour) {
    if (in_colour)
        fprintf(out, "\033[48;5;%d;38;5;%dm", terminal_colour(square_colour(square)),
                terminal_colour(mark_colour(square)));
    if (square.kind == SQUARE_REACHED)
        fprintf(out, "%d%s", square.level < 1 ? (int)(square.level * 10) : 9, mark_text(square.mark, " "));
    else
        fputs(square.kind == SQUARE_WALL ? "##" : "- ", out);
}

void field_print_heat_map(FILE *out, const distance_field *field) {
    heat_map map = heat_map_within(field, DRAWING_MAX_LINES, drawing_width(out) / 2);
    const char *plain = style_code(out, STYLE_PLAIN);
    for (int32_t row = 0; row < map.rows; row++) {
        for (int32_t col = 0; col < map.cols; col++)
            print_square(out, heat_map_square(&map, row, col), *plain);
        fprintf(out, "%s\n", plain);
    }
    fprintf(out, "\nDigits are tenths of the greatest distance; * is a source, and - is not reached.\n");
    if (heat_map_arrow_meaning(&map)) fprintf(out, "An arrow is %s.\n", heat_map_arrow_meaning(&map));
    if (map.window.block_rows > 1)
        fprintf(out, "Scaled down: a digit stands for %d x %d cells.\n", map.window.block_rows,
                map.window.block_cols);
}

void field_print_summary(FILE *out, const distance_field *field) {
    size_t open = 0;
    for (size_t index = 0; index < gb_cell_count(field->world); index++)
        open += field->world->tiles[index] != GB_TILE_WALL;
    fprintf(out, "%s of %s open cells %s a source", label_count(field->reached).text, label_count(open).text,
            field->request.query.direction == GB_TO_SOURCES ? "can reach" : "are reached from");
    if (field->reached > 0)
        fprintf(out, "; the farthest is %d,%d, at %.10g", field->farthest.row, field->farthest.col,
                field->greatest);
    fputc('\n', out);
    if (field->request.blocked_count > 0)
        fprintf(out, "blocking cut off %s and left %s farther away, by at most %.10g\n",
                label_count(field->change.cut_off).text, label_count(field->change.farther).text,
                field->change.greatest_increase);
    fprintf(out, "%s took %s\n", field->solver, label_duration((double)field->ns).text);
}
