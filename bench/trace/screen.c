#include "trace/screen.h"

#include <sys/ioctl.h>

#include "support/terminal.h"

enum { CELL_WIDTH = 2, GAP = 4, LINES_OF_FRAME = 6, LINES_OF_SEARCH = 4, FRONTIER_SHOWN = 6 };

/* The part of the map that one search shows, a character a cell. */
typedef struct {
    gb_cell corner;
    int32_t rows, cols;
    char *symbols;
} window;

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
    return value < least ? least : value > most ? most : value;
}

static void put(window *view, gb_cell cell, char symbol) {
    int64_t row = (int64_t)cell.row - view->corner.row, col = (int64_t)cell.col - view->corner.col;
    if (row >= 0 && row < view->rows && col >= 0 && col < view->cols)
        view->symbols[row * view->cols + col] = symbol;
}

static void put_search(window *view, const playhead *head) {
    const timeline *line = head->line;
    /* A cell that is waiting in any layer is shown as waiting. */
    for (int waiting = 0; waiting <= 1; waiting++)
        for (size_t state = 0; state < line->states.count; state++)
            if (head->latest[state] != NONE &&
                (line->steps.items[head->latest[state]].rank != NONE) == waiting)
                put(view, line->states.items[state].cell, waiting ? 'o' : 'x');
}

/* It moves by half its size at a time, so that the map does not shake with every step. */
static int32_t corner_for(int32_t focus, int32_t shown, int32_t size) {
    int32_t stride = shown / 2 + 1;
    return clamp(focus / stride * stride - (shown - stride) / 2, 0, size - shown);
}

static window window_on(const trace *made, const recording *search, const playhead *head, size_t moment,
                        int32_t rows, int32_t cols) {
    const gb_world *world = made->world;
    const timeline *line = &search->line;
    gb_cell focus =
        head->played ? line->states.items[line->steps.items[head->played - 1].state].cell : made->query.start;
    window view = {{corner_for(focus.row, rows, world->rows), corner_for(focus.col, cols, world->cols)},
                   rows,
                   cols,
                   must_allocate((size_t)rows, (size_t)cols)};
    for (int32_t i = 0; i < rows * cols; i++)
        view.symbols[i] =
            world_symbol(world, (gb_cell){view.corner.row + i / cols, view.corner.col + i % cols});
    put_search(&view, head);
    bool over = moment > line->steps.count;
    for (size_t i = 0; over && i < search->path.count; i++)
        put(&view, search->path.items[i], gb_is_open(world, search->path.items[i]) ? '*' : '!');
    put(&view, made->query.start, 'S');
    put(&view, made->query.goal, 'G');
    if (!over && head->played) put(&view, focus, '@');
    return view;
}

static void draw_row(FILE *out, const window *view, int32_t row) {
    static const style styles[128] = {
        ['o'] = STYLE_YELLOW, ['x'] = STYLE_BLUE, ['*'] = STYLE_GREEN, ['!'] = STYLE_RED,
        ['@'] = STYLE_BOLD,   ['S'] = STYLE_BOLD, ['G'] = STYLE_BOLD,  ['.'] = STYLE_DIM};
    for (int32_t col = 0; col < view->cols; col++) {
        char symbol = view->symbols[row * view->cols + col];
        fprintf(out, "%s%c%s ", style_code(out, styles[symbol & 127]), symbol, style_code(out, STYLE_PLAIN));
    }
}

static void draw_maps(FILE *out, const trace *made, const playhead *heads, size_t moment) {
    struct winsize size = {0};
    int32_t count = (int32_t)made->recordings.count;
    int32_t height = ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_row ? size.ws_row : 24;
    int32_t rows = clamp(height - LINES_OF_FRAME - LINES_OF_SEARCH * count, 1, made->world->rows);
    int32_t cols = clamp((terminal_width(out) / count - GAP) / CELL_WIDTH, 1, made->world->cols);
    window *views = must_allocate((size_t)count, sizeof *views);
    for (int32_t i = 0; i < count; i++)
        views[i] = window_on(made, &made->recordings.items[i], &heads[i], moment, rows, cols);
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t i = 0; i < count; i++) {
            fprintf(out, "%*s", i > 0 ? GAP : 0, "");
            draw_row(out, &views[i], row);
        }
        fputc('\n', out);
    }
    for (int32_t i = 0; i < count; i++) {
        if (rows < made->world->rows || cols < made->world->cols)
            fprintf(out, "(the part from %d,%d)  ", views[i].corner.row, views[i].corner.col);
        free(views[i].symbols);
    }
    free(views);
}

static void tell_of(FILE *out, const trace *made, const recording *search, playhead *head, size_t moment) {
    char *sentence = moment > search->line.steps.count ? recording_outcome(search, made)
                     : moment > 0                      ? playhead_sentence(head, made->world)
                                                       : text_copy("Nothing has been reached yet.");
    char *frontier = search->unwatched ? text_format("No steps to show: %s.", search->unwatched)
                                       : playhead_frontier_text(head, made->world, FRONTIER_SHOWN);
    fprintf(out, "%s%s%s  %s\n  %s\n", style_code(out, STYLE_BOLD), search->name,
            style_code(out, STYLE_PLAIN), sentence, frontier);
    free(sentence);
    free(frontier);
}

void screen_draw(FILE *out, const trace *made, playhead *heads, size_t moment, size_t last_moment) {
    char *summary = trace_summary(made);
    fprintf(out, "%s: step %zu of %zu\n\n", summary, moment, last_moment);
    free(summary);
    draw_maps(out, made, heads, moment);
    fputc('\n', out);
    for (size_t i = 0; i < made->recordings.count; i++)
        tell_of(out, made, &made->recordings.items[i], &heads[i], moment);
    fprintf(out,
            "\n%s# wall  o frontier  x expanded  @ this step  * path\n"
            "right/left step  down/up 25 steps  space play  g/G first/last  q quit%s",
            style_code(out, STYLE_DIM), style_code(out, STYLE_PLAIN));
}
