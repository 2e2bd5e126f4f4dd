/* Steps through a trace on a terminal, and then restores the terminal's settings. */
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <termios.h>
#include <unistd.h>

#include "support/terminal.h"
#include "trace/output.h"
#include "trace/wording.h"
#include "workload/draw.h"

/* ---- The screen --------------------------------------------------------------------------- */

enum { CELL_WIDTH = 2, GAP = 4, FIXED_LINES = 6, LINES_PER_SEARCH = 4, FRONTIER_SHOWN = 6 };

static void put_search(text_map *text, const timeline_cursor *cursor) {
    const search_timeline *timeline = cursor->timeline;
    /* The frontier is drawn last, so that a cell shows as waiting if it waits in any layer. */
    for (int waiting = 0; waiting <= 1; waiting++)
        for (size_t state = 0; state < timeline->states.count; state++)
            if (cursor->latest[state] != NONE &&
                (timeline->steps.items[cursor->latest[state]].rank != NONE) == waiting)
                text_map_put(text, timeline->states.items[state].cell, waiting ? 'o' : 'x');
}

static text_map render_search(const query_trace *trace, const recording *search,
                              const timeline_cursor *cursor, size_t moment, int32_t max_rows,
                              int32_t max_cols) {
    const gb_world *world = trace->world;
    const search_timeline *timeline = &search->timeline;
    gb_cell focus = cursor->played
                        ? timeline->states.items[timeline->steps.items[cursor->played - 1].state].cell
                        : trace->query.start;
    text_map text = text_map_create(world, window_following(world, focus, max_rows, max_cols));
    put_search(&text, cursor);
    bool finished = moment > timeline->steps.count;
    for (size_t i = 0; finished && i < search->path.count; i++)
        text_map_put(&text, search->path.items[i], gb_is_open(world, search->path.items[i]) ? '*' : '!');
    text_map_put(&text, trace->query.start, 'S');
    text_map_put(&text, trace->query.goal, 'G');
    if (!finished && cursor->played) text_map_put(&text, focus, '@');
    return text;
}

static void draw_row(FILE *out, const text_map *text, int32_t row) {
    static const style styles[128] = {
        ['o'] = STYLE_YELLOW, ['x'] = STYLE_BLUE, ['*'] = STYLE_GREEN, ['!'] = STYLE_RED,
        ['@'] = STYLE_BOLD,   ['S'] = STYLE_BOLD, ['G'] = STYLE_BOLD,  ['.'] = STYLE_DIM};
    for (int32_t col = 0; col < text->width; col++) {
        char symbol = text->symbols[row * text->width + col];
        fprintf(out, "%s%c%s ", style_code(out, styles[symbol & 127]), symbol, style_code(out, STYLE_PLAIN));
    }
}

static void draw_maps(FILE *out, const query_trace *trace, const timeline_cursor *cursors, size_t moment) {
    struct winsize size = {0};
    int32_t count = (int32_t)trace->recordings.count;
    int32_t height = ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_row ? size.ws_row : 24;
    int32_t max_rows = height - FIXED_LINES - LINES_PER_SEARCH * count;
    int32_t max_cols = (terminal_width(out) / MAX(count, 1) - GAP) / CELL_WIDTH;
    text_map *maps = must_allocate((size_t)count, sizeof *maps);
    for (int32_t i = 0; i < count; i++)
        maps[i] = render_search(trace, &trace->recordings.items[i], &cursors[i], moment, max_rows, max_cols);
    for (int32_t row = 0; row < maps[0].lines; row++) {
        for (int32_t i = 0; i < count; i++) {
            fprintf(out, "%*s", i > 0 ? GAP : 0, "");
            draw_row(out, &maps[i], row);
        }
        fputc('\n', out);
    }
    for (int32_t i = 0; i < count; i++) {
        map_window window = maps[i].window;
        if (window.rows < trace->world->rows || window.cols < trace->world->cols)
            fprintf(out, "(the part from %d,%d)  ", window.corner.row, window.corner.col);
        free(maps[i].symbols);
    }
    free(maps);
}

static void describe_search(FILE *out, const query_trace *trace, const number_table *numbers,
                            const recording *search, timeline_cursor *cursor, size_t moment) {
    fprintf(out, "%s%s%s  ", style_code(out, STYLE_BOLD), search->name, style_code(out, STYLE_PLAIN));
    if (moment > search->timeline.steps.count || search->why_no_steps)
        fprintf(out, "%s\n", search->outcome);
    else if (moment > 0)
        print_last_step(out, trace->world, numbers, cursor);
    else
        fputs("Nothing has been reached yet.\n", out);
    fputs("  ", out);
    if (search->why_no_steps)
        fprintf(out, "No steps to show: %s.\n", search->why_no_steps);
    else
        print_frontier(out, trace->world, numbers, cursor, FRONTIER_SHOWN);
}

/* `cursors` has a cursor for each recording, already at the moment. After a search's last step comes one
 * more moment, which shows its answer. */
static void draw_screen(FILE *out, const query_trace *trace, const number_table *numbers,
                        timeline_cursor *cursors, size_t moment, size_t last_moment) {
    fprintf(out, "%s: step %zu of %zu\n\n", trace->summary, moment, last_moment);
    draw_maps(out, trace, cursors, moment);
    fputc('\n', out);
    for (size_t i = 0; i < trace->recordings.count; i++)
        describe_search(out, trace, numbers, &trace->recordings.items[i], &cursors[i], moment);
    fprintf(out,
            "\n%s# wall  o frontier  x expanded  @ this step  * path\n"
            "right/left step  down/up 25 steps  space play  g/G first/last  q quit%s",
            style_code(out, STYLE_DIM), style_code(out, STYLE_PLAIN));
}

/* ---- The keys ----------------------------------------------------------------------------- */

enum { STRIDE = 25, PLAY_MS = 150, ESCAPE_MS = 50, NO_KEY = 0, CONTROL_C = 3, CONTROL_D = 4, ESCAPE = 27 };

#define ENTER_SCREEN "\033[?1049h\033[?25l"
#define LEAVE_SCREEN "\033[?25h\033[?1049l"
#define CLEAR_SCREEN "\033[H\033[J"

static int read_byte(int keyboard, int wait_ms) {
    if (poll(&(struct pollfd){.fd = keyboard, .events = POLLIN}, 1, wait_ms) <= 0) return NO_KEY;
    unsigned char byte;
    return read(keyboard, &byte, 1) == 1 ? byte : CONTROL_D;
}

/* An arrow, Home or End comes back as the letter that does the same in vi. */
static int read_key(int keyboard, int wait_ms) {
    int key = read_byte(keyboard, wait_ms);
    if (key != ESCAPE) return key;
    if (read_byte(keyboard, ESCAPE_MS) == NO_KEY) return 'q';
    static const char endings[] = "ABCDHF14", letters[] = "kjlhgGgG";
    int ending = read_byte(keyboard, ESCAPE_MS);
    const char *known = ending == NO_KEY ? NULL : strchr(endings, ending);
    return known ? letters[known - endings] : ESCAPE;
}

static size_t moment_after(int key, size_t moment, size_t last) {
    switch (key) {
    case 'l':
    case 'n':
    case '\n': return moment < last ? moment + 1 : last;
    case 'h':
    case 'p': return moment > 0 ? moment - 1 : 0;
    case 'j': return moment + STRIDE < last ? moment + STRIDE : last;
    case 'k': return moment > STRIDE ? moment - STRIDE : 0;
    case 'g': return 0;
    case 'G': return last;
    default: return moment;
    }
}

static void follow_keys(int keyboard, const query_trace *trace, timeline_cursor *cursors) {
    size_t moment = 0, last = 0;
    for (size_t i = 0; i < trace->recordings.count; i++)
        if (cursors[i].timeline->steps.count >= last) last = cursors[i].timeline->steps.count + 1;
    number_table numbers = number_table_create(trace);
    for (bool playing = false;;) {
        for (size_t i = 0; i < trace->recordings.count; i++) cursor_seek(&cursors[i], moment);
        fputs(CLEAR_SCREEN, stdout);
        draw_screen(stdout, trace, &numbers, cursors, moment, last);
        fflush(stdout);
        int key = read_key(keyboard, playing ? PLAY_MS : -1);
        if (key == 'q' || key == CONTROL_C || key == CONTROL_D) break;
        moment = moment_after(playing && key == NO_KEY ? 'l' : key, moment, last);
        playing = moment < last && (key == ' ' ? !playing : playing && key == NO_KEY);
    }
    LIST_FREE(&numbers);
}

bool trace_step_on_terminal(const query_trace *trace) {
    if (!isatty(STDOUT_FILENO)) return false;
    /* Standard input may have held the map. */
    int keyboard = isatty(STDIN_FILENO) ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (keyboard < 0) return false;
    struct termios original;
    if (tcgetattr(keyboard, &original) != 0) {
        close(keyboard);
        return false;
    }
    struct termios raw = original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG); /* Ctrl-C comes as a key, so that we can tidy up */
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(keyboard, TCSANOW, &raw);

    timeline_cursor *cursors = must_allocate(trace->recordings.count, sizeof *cursors);
    for (size_t i = 0; i < trace->recordings.count; i++)
        cursors[i] = cursor_create(&trace->recordings.items[i].timeline);
    fputs(ENTER_SCREEN, stdout);
    follow_keys(keyboard, trace, cursors);
    fputs(LEAVE_SCREEN, stdout);
    fflush(stdout);
    for (size_t i = 0; i < trace->recordings.count; i++) cursor_free(&cursors[i]);
    free(cursors);
    tcsetattr(keyboard, TCSANOW, &original);
    close(keyboard);
    return true;
}
