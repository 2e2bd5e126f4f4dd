#include "workload/draw.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/terminal.h"
#include "workload/problem.h"

enum { WIDTH_OF_FILES = 160, MARGIN = 4, GAP = 4 };

/* The part of the map that is shown, and how many cells a character stands for. */
typedef struct {
    gb_cell corner;
    int32_t rows, cols;
    int32_t cells_down, cells_across;
} window;

typedef struct {
    window view;
    int32_t lines, width;
    char *symbols;
} sketch;

int drawing_width(FILE *out) {
    struct winsize size;
    bool known = isatty(fileno(out)) && ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col >= 20;
    return known ? size.ws_col : WIDTH_OF_FILES;
}

static window whole_map(const gb_world *world) { return (window){{0, 0}, world->rows, world->cols, 1, 1}; }

/* Cells of interest, as the least and the greatest of their rows and columns. */
typedef struct {
    gb_cell first, last;
} bounds;

static void include_cells(bounds *box, const gb_world *world, const gb_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!gb_contains(world, cells[i])) continue;
        if (cells[i].row < box->first.row) box->first.row = cells[i].row;
        if (cells[i].col < box->first.col) box->first.col = cells[i].col;
        if (cells[i].row > box->last.row) box->last.row = cells[i].row;
        if (cells[i].col > box->last.col) box->last.col = cells[i].col;
    }
}

static void include_drawing(bounds *box, const drawing *picture) {
    include_cells(box, picture->world, picture->path, picture->path_length);
    include_cells(box, picture->world, picture->marks, picture->mark_count);
    if (!picture->query) return;
    include_cells(box, picture->world, &picture->query->start, 1);
    include_cells(box, picture->world, &picture->query->goal, 1);
}

static void crop_side(int32_t first, int32_t last, int32_t *start, int32_t *length) {
    int32_t end = last + MARGIN < *length ? last + MARGIN + 1 : *length;
    *start = first > MARGIN ? first - MARGIN : 0;
    *length = end - *start;
}

/* Shows what matters in both drawings, so that a pair lines up. */
static window choose_window(const drawing *picture, const drawing *partner, int32_t width) {
    window view = whole_map(picture->world);
    if (view.rows <= DRAWING_MAX_LINES && view.cols <= width) return view;

    bounds box = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    include_drawing(&box, picture);
    if (partner->world->rows == view.rows && partner->world->cols == view.cols)
        include_drawing(&box, partner);
    if (box.last.row >= 0) {
        crop_side(box.first.row, box.last.row, &view.corner.row, &view.rows);
        crop_side(box.first.col, box.last.col, &view.corner.col, &view.cols);
    }
    if (view.rows <= DRAWING_MAX_LINES && view.cols <= width) return view;

    /* A character is about twice as tall as it is wide. */
    int32_t for_width = divide_up(view.cols, width), for_height = divide_up(view.rows, DRAWING_MAX_LINES);
    view.cells_across = for_width > for_height ? for_width : for_height;
    view.cells_down = 2 * view.cells_across;
    return view;
}

/* One cell's own symbol, or for a block of cells, a shade that darkens with its share of walls. */
static char ground_symbol(const gb_world *world, const window *view, int32_t line, int32_t column) {
    gb_cell first = {view->corner.row + line * view->cells_down,
                     view->corner.col + column * view->cells_across};
    if (view->cells_down == 1) return world_symbol(world, first);
    size_t walls = 0, cells = 0;
    for (int32_t row = first.row; row < first.row + view->cells_down && row < world->rows; row++)
        for (int32_t col = first.col; col < first.col + view->cells_across && col < world->cols;
             col++, cells++)
            walls += world->tiles[gb_index(world, (gb_cell){row, col})] == GB_TILE_WALL;
    return ".:#"[3 * walls / (cells + 1)];
}

static void put(sketch *lines, gb_cell cell, char symbol) {
    const window *view = &lines->view;
    int64_t row = (int64_t)cell.row - view->corner.row, col = (int64_t)cell.col - view->corner.col;
    if (row >= 0 && row < view->rows && col >= 0 && col < view->cols)
        lines->symbols[row / view->cells_down * lines->width + col / view->cells_across] = symbol;
}

/* Keys, doors and refills stay in sight, since they explain a path's detours. */
static char path_symbol(const gb_world *world, const window *view, gb_cell cell) {
    uint8_t tile = world->tiles[gb_index(world, cell)];
    if (tile == GB_TILE_WALL) return '!';
    if (tile == GB_TILE_OPEN || view->cells_down > 1) return '*';
    return world_symbol(world, cell);
}

static sketch sketch_create(const drawing *picture, window view) {
    const gb_world *world = picture->world;
    sketch lines = {view, divide_up(view.rows, view.cells_down), divide_up(view.cols, view.cells_across),
                    NULL};
    char *symbol = lines.symbols = must_allocate((size_t)lines.lines, (size_t)lines.width);
    for (int32_t line = 0; line < lines.lines; line++)
        for (int32_t column = 0; column < lines.width; column++)
            *symbol++ = ground_symbol(world, &view, line, column);

    for (size_t i = 0; i < picture->path_length; i++)
        if (gb_contains(world, picture->path[i]))
            put(&lines, picture->path[i], path_symbol(world, &view, picture->path[i]));
    for (size_t i = 0; i < world->teleporter_count; i++) {
        gb_teleporter pair = world->teleporters[i];
        if (!gb_is_open(world, pair.a) || !gb_is_open(world, pair.b)) continue;
        put(&lines, pair.a, 'T');
        put(&lines, pair.b, 'T');
    }
    if (picture->query) {
        put(&lines, picture->query->goal, 'G');
        put(&lines, picture->query->start, 'S');
    }
    for (size_t i = 0; i < picture->mark_count; i++) put(&lines, picture->marks[i], 'X');
    return lines;
}

static style style_of(char symbol) {
    switch (symbol) {
    case '*': return STYLE_GREEN;
    case 'S':
    case 'G': return STYLE_BOLD;
    case '!':
    case 'X': return STYLE_RED;
    case 'K':
    case 'D':
    case '+': return STYLE_YELLOW;
    case 'T': return STYLE_BLUE;
    case '#': return STYLE_PLAIN;
    default: return STYLE_DIM;
    }
}

static void print_line(FILE *out, const sketch *lines, int32_t line) {
    const char *symbols = &lines->symbols[(size_t)line * (size_t)lines->width];
    const char *plain = style_code(out, STYLE_PLAIN);
    if (!*plain) {
        fwrite(symbols, 1, (size_t)lines->width, out);
        return;
    }
    for (int32_t column = 0, run; column < lines->width; column += run) {
        style chosen = style_of(symbols[column]);
        for (run = 1; column + run < lines->width && style_of(symbols[column + run]) == chosen;) run++;
        fprintf(out, "%s%.*s%s", style_code(out, chosen), run, &symbols[column], plain);
    }
}

static void print_caption(FILE *out, const gb_world *world, const window *view) {
    if (view->rows < world->rows || view->cols < world->cols)
        fprintf(out, "(rows %d to %d and columns %d to %d of a %d x %d map)\n", view->corner.row,
                view->corner.row + view->rows - 1, view->corner.col, view->corner.col + view->cols - 1,
                world->rows, world->cols);
    if (view->cells_down > 1)
        fprintf(out, "(scaled down: a character stands for %d x %d cells)\n", view->cells_down,
                view->cells_across);
}

static void draw_window(FILE *out, const drawing *picture, window view) {
    sketch lines = sketch_create(picture, view);
    if (picture->title) fprintf(out, "%s\n", picture->title);
    for (int32_t line = 0; line < lines.lines; line++) {
        print_line(out, &lines, line);
        fputc('\n', out);
    }
    print_caption(out, picture->world, &view);
    free(lines.symbols);
}

void draw_world(FILE *out, const drawing *picture) {
    draw_window(out, picture, choose_window(picture, picture, drawing_width(out)));
}

void draw_world_in_full(FILE *out, const drawing *picture) {
    draw_window(out, picture, whole_map(picture->world));
}

static int column_width(const drawing *picture, const window *view) {
    int title = picture->title ? (int)strlen(picture->title) : 0;
    int map = divide_up(view->cols, view->cells_across);
    return title > map ? title : map;
}

void draw_pair(FILE *out, const drawing *left, const drawing *right) {
    int width = drawing_width(out);
    window left_view = choose_window(left, right, width), right_view = choose_window(right, left, width);
    int indent = column_width(left, &left_view) + GAP;
    if (memcmp(&left_view, &right_view, sizeof left_view) != 0 ||
        indent + column_width(right, &right_view) > width) {
        draw_window(out, left, left_view);
        fputc('\n', out);
        draw_window(out, right, right_view);
        return;
    }
    sketch first = sketch_create(left, left_view), second = sketch_create(right, right_view);
    if (left->title || right->title)
        fprintf(out, "%-*s%s\n", indent, left->title ? left->title : "", right->title ? right->title : "");
    for (int32_t line = 0; line < first.lines; line++) {
        print_line(out, &first, line);
        fprintf(out, "%*s", indent - first.width, "");
        print_line(out, &second, line);
        fputc('\n', out);
    }
    print_caption(out, left->world, &left_view);
    free(first.symbols);
    free(second.symbols);
}
