#include "workload/draw.h"

#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "support/terminal.h"
#include "workload/problem.h"

enum { WIDTH_OF_FILES = 160, GAP = 4, CHARACTER_ASPECT = 2 /* its height over its width */ };

int drawing_width(FILE *out) {
    struct winsize size;
    bool known = isatty(fileno(out)) && ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col >= 20;
    return known ? size.ws_col : WIDTH_OF_FILES;
}

bool drawing_fits(FILE *out, const gb_world *world) {
    return world->rows <= DRAWING_MAX_LINES && world->cols <= drawing_width(out);
}

/* Cells of interest, as the least and the greatest of their rows and columns. */
typedef struct {
    gb_cell first, last;
} bounds;

static void include_cells(bounds *box, const gb_world *world, const gb_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!gb_contains(world, cells[i])) continue;
        box->first = (gb_cell){MIN(box->first.row, cells[i].row), MIN(box->first.col, cells[i].col)};
        box->last = (gb_cell){MAX(box->last.row, cells[i].row), MAX(box->last.col, cells[i].col)};
    }
}

static void include_drawing(bounds *box, const drawing *picture) {
    include_cells(box, picture->world, picture->path, picture->path_length);
    include_cells(box, picture->world, picture->marks, picture->mark_count);
    if (!picture->query) return;
    include_cells(box, picture->world, &picture->query->start, 1);
    include_cells(box, picture->world, &picture->query->goal, 1);
}

/* Crops to the paths and marks of both drawings, so that a pair lines up. */
static map_window choose_window(FILE *out, const drawing *picture, const drawing *partner) {
    map_window view = window_whole(picture->world);
    if (drawing_fits(out, picture->world)) return view;

    bounds box = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    include_drawing(&box, picture);
    if (partner->world->rows == view.rows && partner->world->cols == view.cols)
        include_drawing(&box, partner);
    if (box.last.row >= 0) view = window_cropped(picture->world, box.first, box.last);
    return window_scaled(view, DRAWING_MAX_LINES, drawing_width(out), CHARACTER_ASPECT);
}

/* One cell's own symbol, or for a block of cells, a shade that darkens with its share of walls. */
static char ground_symbol(const gb_world *world, map_window view, int32_t line, int32_t column) {
    map_window block = window_block(world, view, line, column);
    if (view.block_rows == 1) return world_symbol(world, block.corner);
    return ".:#"[3 * window_count_walls(world, block) / (block.rows * block.cols + 1)];
}

text_map text_map_create(const gb_world *world, map_window window) {
    text_map text = {.window = window, .lines = window_lines(window), .width = window_columns(window)};
    text.symbols = must_allocate((size_t)text.lines, (size_t)text.width);
    for (int32_t line = 0; line < text.lines; line++)
        for (int32_t column = 0; column < text.width; column++)
            text.symbols[line * text.width + column] = ground_symbol(world, window, line, column);
    return text;
}

void text_map_put(text_map *text, gb_cell cell, char symbol) {
    const map_window *view = &text->window;
    int64_t row = (int64_t)cell.row - view->corner.row, col = (int64_t)cell.col - view->corner.col;
    if (row >= 0 && row < view->rows && col >= 0 && col < view->cols)
        text->symbols[row / view->block_rows * text->width + col / view->block_cols] = symbol;
}

/* Keys, doors and refills are not covered by the path, since they explain its detours. */
static char path_symbol(const gb_world *world, const map_window *view, gb_cell cell) {
    uint8_t tile = world->tiles[gb_index(world, cell)];
    if (tile == GB_TILE_WALL) return '!';
    if (tile == GB_TILE_OPEN || view->block_rows > 1) return '*';
    return world_symbol(world, cell);
}

static bool is_on_wall(const gb_world *world, gb_cell cell) {
    return gb_contains(world, cell) && !gb_is_open(world, cell);
}

static text_map render(const drawing *picture, map_window view) {
    const gb_world *world = picture->world;
    text_map text = text_map_create(world, view);
    for (size_t i = 0; i < picture->path_length; i++)
        if (gb_contains(world, picture->path[i]))
            text_map_put(&text, picture->path[i], path_symbol(world, &view, picture->path[i]));
    for (size_t i = 0; i < world->teleporter_count; i++) {
        gb_teleporter pair = world->teleporters[i];
        if (!gb_is_open(world, pair.a) || !gb_is_open(world, pair.b)) continue;
        text_map_put(&text, pair.a, 'T');
        text_map_put(&text, pair.b, 'T');
    }
    if (picture->query) {
        text_map_put(&text, picture->query->goal, is_on_wall(world, picture->query->goal) ? 'g' : 'G');
        text_map_put(&text, picture->query->start, is_on_wall(world, picture->query->start) ? 's' : 'S');
    }
    for (size_t i = 0; i < picture->mark_count; i++) text_map_put(&text, picture->marks[i], 'X');
    return text;
}

static style style_of(char symbol) {
    if (strchr("SG", symbol)) return STYLE_BOLD;
    if (strchr("!Xsg", symbol)) return STYLE_RED;
    if (strchr("KD+", symbol)) return STYLE_YELLOW;
    if (symbol == '*') return STYLE_GREEN;
    if (symbol == 'T') return STYLE_BLUE;
    return symbol == '#' ? STYLE_PLAIN : STYLE_DIM;
}

static void print_line(FILE *out, const text_map *text, int32_t line) {
    const char *symbols = &text->symbols[(size_t)line * (size_t)text->width];
    const char *plain = style_code(out, STYLE_PLAIN);
    if (!*plain) {
        fwrite(symbols, 1, (size_t)text->width, out);
        return;
    }
    for (int32_t column = 0, run; column < text->width; column += run) {
        style chosen = style_of(symbols[column]);
        for (run = 1; column + run < text->width && style_of(symbols[column + run]) == chosen;) run++;
        fprintf(out, "%s%.*s%s", style_code(out, chosen), run, &symbols[column], plain);
    }
}

static void print_walled_endpoints(FILE *out, const gb_world *world, gb_query query) {
    if (is_on_wall(world, query.start) && gb_same_cell(query.start, query.goal)) {
        fputs("(s: the start, which is also the goal, is a wall)\n", out);
        return;
    }
    if (is_on_wall(world, query.start)) fputs("(s: the start is a wall)\n", out);
    if (is_on_wall(world, query.goal)) fputs("(g: the goal is a wall)\n", out);
}

static void print_caption(FILE *out, const drawing *picture, const map_window *view) {
    const gb_world *world = picture->world;
    if (picture->query) print_walled_endpoints(out, world, *picture->query);
    if (view->rows < world->rows || view->cols < world->cols)
        fprintf(out, "(rows %d to %d and columns %d to %d of a %d x %d map)\n", view->corner.row,
                view->corner.row + view->rows - 1, view->corner.col, view->corner.col + view->cols - 1,
                world->rows, world->cols);
    if (view->block_rows > 1)
        fprintf(out, "(scaled down: a character stands for %d x %d cells)\n", view->block_rows,
                view->block_cols);
}

static void draw_window(FILE *out, const drawing *picture, map_window view) {
    text_map text = render(picture, view);
    if (picture->title) fprintf(out, "%s\n", picture->title);
    for (int32_t line = 0; line < text.lines; line++) {
        print_line(out, &text, line);
        fputc('\n', out);
    }
    print_caption(out, picture, &view);
    free(text.symbols);
}

void draw_world(FILE *out, const drawing *picture) {
    draw_window(out, picture, choose_window(out, picture, picture));
}

void draw_world_in_full(FILE *out, const drawing *picture) {
    draw_window(out, picture, window_whole(picture->world));
}

static int column_width(const drawing *picture, const map_window *view) {
    int title = picture->title ? (int)strlen(picture->title) : 0;
    return MAX(title, window_columns(*view));
}

void draw_pair(FILE *out, const drawing *left, const drawing *right) {
    map_window left_view = choose_window(out, left, right), right_view = choose_window(out, right, left);
    int indent = column_width(left, &left_view) + GAP;
    if (memcmp(&left_view, &right_view, sizeof left_view) != 0 ||
        indent + column_width(right, &right_view) > drawing_width(out)) {
        draw_window(out, left, left_view);
        fputc('\n', out);
        draw_window(out, right, right_view);
        return;
    }
    text_map first = render(left, left_view), second = render(right, right_view);
    if (left->title || right->title)
        fprintf(out, "%-*s%s\n", indent, left->title ? left->title : "", right->title ? right->title : "");
    for (int32_t line = 0; line < first.lines; line++) {
        print_line(out, &first, line);
        fprintf(out, "%*s", indent - first.width, "");
        print_line(out, &second, line);
        fputc('\n', out);
    }
    print_caption(out, left, &left_view);
    free(first.symbols);
    free(second.symbols);
}
