/* CS50 mazes and CS188 layouts, in which a space is an open cell.
 *
 * The hard part is the spaces around the drawing, which may be cells or mere indentation and trailing
 * blanks. They are margin where the drawing has an outer wall, since no route could gain by them
 * there. Anywhere else they are cells. */
#include "workload/formats/drawing.h"
#include "workload/formats/readers.h"

typedef struct {
    const source *file;
    const alphabet *symbols;
    span_list lines;    /* those with something drawn, with their spaces */
    size_t left, right; /* the columns that are cells; `right` is one past the last */
} maze;

/* The walls along one side of the drawing. */
typedef struct {
    size_t cells, walls, openings;
    bool in_opening;
} side;

static void side_add(side *edge, const maze *drawn, span line, size_t col) {
    bool wall = col < span_length(line) && drawn->symbols->meanings[(uint8_t)line.start[col]] == MEANS_WALL;
    edge->cells++;
    edge->walls += wall;
    edge->openings += !wall && !edge->in_opening;
    edge->in_opening = !wall;
}

static side column_side(const maze *drawn, size_t col) {
    side edge = {0};
    for (size_t row = 0; row < drawn->lines.count; row++)
        side_add(&edge, drawn, drawn->lines.items[row], col);
    return edge;
}

static side row_side(const maze *drawn, span line) {
    side edge = {0};
    for (size_t col = drawn->left; col < drawn->right; col++) side_add(&edge, drawn, line, col);
    return edge;
}

static bool is_mostly_wall(side edge) { return 2 * edge.walls > edge.cells; }

static bool is_outer_wall(side edge) { return is_mostly_wall(edge) && edge.openings <= 1; }

/* Gives a line back its spaces. Tabs are never cells, so those at its ends stay out. */
static span with_spaces(const source *file, span line) {
    while (line.start > file->text.start && line.start[-1] == ' ') line.start--;
    const char *end = line.end;
    while (end < file->text.end && *end == ' ') end++;
    if (end == file->text.end || *end != '\t') line.end = end;
    return line;
}

static void keep_blanks_beside(const maze *drawn, side edge, const char *place) {
    if (is_mostly_wall(edge))
        warn_at(drawn->file, place, "read the blanks beside the maze as open cells, since its wall has gaps");
}

static void choose_columns(maze *drawn, const row_list *rows) {
    size_t longest = 0;
    const char *longest_end = NULL;
    drawn->left = SIZE_MAX;
    for (size_t row = 0; row < rows->count; row++) {
        span ink = rows->lines[row], line = with_spaces(drawn->file, ink);
        LIST_PUSH(&drawn->lines, line);
        if ((size_t)(ink.start - line.start) < drawn->left) drawn->left = (size_t)(ink.start - line.start);
        if ((size_t)(ink.end - line.start) > drawn->right) drawn->right = (size_t)(ink.end - line.start);
        if (span_length(line) <= longest) continue;
        longest = span_length(line);
        longest_end = line.end;
    }
    side left = column_side(drawn, drawn->left), right = column_side(drawn, drawn->right - 1);
    if (drawn->left > 0 && !is_outer_wall(left)) {
        keep_blanks_beside(drawn, left, rows->lines[0].start);
        drawn->left = 0;
    }
    if (longest > drawn->right && !is_outer_wall(right)) {
        keep_blanks_beside(drawn, right, longest_end);
        drawn->right = longest;
    }
}

/* How many of the lines in this stretch of blanks are rows: those of `least` spaces or more. */
static size_t count_blank_rows(span gap, size_t least) {
    size_t count = 0;
    line_cursor lines = lines_of(gap);
    for (span line; next_raw_line(&lines, &line);) {
        size_t spaces = 0;
        for (const char *at = line.start; at < line.end; at++) spaces += *at == ' ';
        count += spaces >= least;
    }
    return count;
}

static bool in_blank_stretch(char letter) { return is_blank(letter) || letter == '\n' || letter == '\r'; }

/* From the line after this one, to `end`. */
static span gap_after(span line, const char *end) {
    line_cursor lines = lines_of((span){line.end, end});
    next_raw_line(&lines, &line);
    return lines.rest;
}

/* The blank lines above a row; with `row` one past the last, those below the last. */
static size_t blank_rows_above(const maze *drawn, size_t row, size_t least_inside) {
    const span *lines = drawn->lines.items, text = drawn->file->text;
    size_t count = drawn->lines.count;
    if (row > 0 && row < count)
        return count_blank_rows(gap_after(lines[row - 1], lines[row].start), least_inside);
    if (is_outer_wall(row_side(drawn, lines[row == 0 ? 0 : count - 1]))) return 0;
    if (row == count) return count_blank_rows(gap_after(lines[count - 1], text.end), drawn->right);
    span gap = {lines[0].start, lines[0].start};
    while (gap.start > text.start && in_blank_stretch(gap.start[-1])) gap.start--;
    while (gap.start > text.start && gap.start < gap.end && is_blank(*gap.start)) gap.start++; /* a title's */
    return count_blank_rows(gap, drawn->right);
}

static bool check_not_ragged(const maze *drawn, const row_list *rows) {
    bool any_short = false;
    for (size_t row = 0; row < rows->count; row++)
        any_short |= span_length(drawn->lines.items[row]) < drawn->right;
    size_t first_cells = (size_t)(rows->lines[0].end - drawn->lines.items[0].start) - drawn->left;
    for (size_t row = 1; any_short && row < rows->count; row++) {
        size_t cells = (size_t)(rows->lines[row].end - drawn->lines.items[row].start) - drawn->left;
        if (!check_row_width(drawn->file, rows, row, cells, first_cells)) return false;
    }
    return true;
}

/* Unless a wall runs down the side, an empty line may be a row of spaces that an editor has trimmed. */
static void warn_of_empty_line(const maze *drawn) {
    if (is_outer_wall(column_side(drawn, drawn->left)) || is_outer_wall(column_side(drawn, drawn->right - 1)))
        return;
    for (size_t row = 1; row < drawn->lines.count; row++) {
        line_cursor gap = lines_of(gap_after(drawn->lines.items[row - 1], drawn->lines.items[row].start));
        span line;
        if (!next_raw_line(&gap, &line) || span_length(line) > 0) continue;
        warn_at(drawn->file, line.start, "skipped an empty line: a row of open cells needs its spaces");
        return;
    }
}

static bool paint(const maze *drawn, problem *read) {
    /* Between solid walls, a few stray blanks are an empty line rather than a short row. */
    size_t least_inside = column_side(drawn, drawn->left).openings == 0 ? drawn->right : drawn->left + 1;
    size_t height = drawn->lines.count;
    for (size_t row = 0; row <= drawn->lines.count; row++)
        height += blank_rows_above(drawn, row, least_inside);
    if (!create_world(drawn->file, drawn->lines.items[0].start, (int64_t)height,
                      (int64_t)(drawn->right - drawn->left), read))
        return false;
    drawing picture = {drawn->file, drawn->symbols, read, NULL};
    gb_cell first = {0, 0};
    for (size_t row = 0; row < drawn->lines.count; row++, first.row++) {
        span line = drawn->lines.items[row];
        first.row += (int32_t)blank_rows_above(drawn, row, least_inside);
        if (span_length(line) > drawn->right) line.end = line.start + drawn->right;
        line.start += drawn->left;
        if (!paint_cells(&picture, line, first)) return false;
    }
    return commit_world(drawn->file, read);
}

static bool read_maze(const source *file, const alphabet *symbols, bool pad_short_rows, problem *read) {
    row_list rows;
    maze drawn = {.file = file, .symbols = symbols};
    bool done = rows_collect(file, file->text, KEEP_EMPTY_CELLS, &rows);
    if (done) {
        rows_skip_titles(file, &rows, symbols);
        if (rows.count == 0) __builtin_unreachable(); /* the last row is never taken for a title */
        choose_columns(&drawn, &rows);
        warn_of_empty_line(&drawn);
        done = (pad_short_rows || check_not_ragged(&drawn, &rows)) && paint(&drawn, read);
    }
    LIST_FREE(&drawn.lines);
    rows_free(&rows);
    return done;
}

bool read_cs50(source *file, problem *read) { return read_maze(file, &cs50_alphabet, true, read); }

bool read_cs188(source *file, problem *read) {
    if (!read_maze(file, &cs188_alphabet, false, read)) return false;
    if (read->rival_goals > 1)
        read->goal = (marker){0};
    else
        read->rival_goals = 0;
    return true;
}
