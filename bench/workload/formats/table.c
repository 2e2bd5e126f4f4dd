/* Tables: a number for each cell, between commas, semicolons, tabs or spaces. */
#include <string.h>

#include "workload/formats/readers.h"

typedef struct {
    const source *file;
    row_list rows;
    separator between;
    size_t cols;
    size_t margin;            /* empty cells to the left of every row */
    char decimal_mark;        /* the first one met, or 0 */
    bool has_zero, has_other; /* a cost of 0; a wall, or a cost that is neither 0 nor 1 */
    double *costs;
} sheet;

static bool is_wall(span field) {
    if (is_digit(*field.start)) return false;
    return span_is(field, "#") || span_is(field, "x") || span_is_infinity(field);
}

/* A bad number counts too: its line is a row with a mistake in it. */
static bool resembles_cell(span field) {
    if (is_wall(field) || span_is(field, "nan") || span_is(field, "-inf")) return true;
    if (span_has(field, ':') || span_has(field, '/')) return false; /* a time or a date */
    size_t numeric = 0, digits = 0;
    for (const char *at = field.start; at < field.end; at++) {
        if (*at == '-' && at > field.start && is_digit(at[-1])) return false; /* a date */
        numeric += strchr(".,+-eE", *at) != NULL;
        digits += is_digit(*at);
    }
    return digits > 0 && !is_letter(*field.start) && 2 * (numeric + digits) >= span_length(field);
}

/* Such as "a,b,c", but not "S,.,#", "?,?,?" or "1/2". */
static bool is_heading(span line) {
    for (const char *at = line.start; at < line.end; at++)
        if (*at & 0x80 || (is_letter(*at) && !strchr("sgkd", *at | 0x20))) return true;
    return false;
}

/* "Table 1" has as many fields as a row of two, but it begins with a word and lacks the row's tabs. */
static bool is_caption(span line, span sample_row) {
    span first;
    return span_has(sample_row, '\t') && !span_has(line, '\t') &&
           split_fields(line, BY_BLANKS, &first, 1) > 0 && span_length(first) >= 3 &&
           is_letter(*first.start) && !resembles_cell(first);
}

static bool is_title(const sheet *grid, span line, span sample_row) {
    if (is_caption(line, sample_row)) return true;
    size_t fields = 0, cells = 0, words = 0;
    field_cursor cursor = fields_of(line, grid->between);
    for (span field; next_field(&cursor, &field);) {
        if (span_length(field) == 0) continue;
        fields++;
        cells += resembles_cell(field);
        words += !resembles_cell(field) && span_length(field) >= 3;
    }
    size_t row_fields = split_fields(sample_row, grid->between, NULL, 0);
    if (fields == row_fields) return cells == 0 ? is_heading(line) : words > 0 && 2 * cells < fields;
    if (cells == 0) return true;
    return words > 0 && (2 * cells <= fields || 2 * cells < row_fields || *line.start == '#');
}

static void skip_titles(sheet *grid) {
    row_list *rows = &grid->rows;
    span last = rows->lines[rows->count - 1];
    if (is_title(grid, last, last)) return;
    for (int skipped = 0; skipped < MAX_TITLE_LINES && is_title(grid, rows->lines[0], last); skipped++)
        rows_skip_title(grid->file, rows);
}

static bool is_only_zeros_and_ones(const span *lines, size_t count) {
    bool has_zero = false;
    for (size_t row = 0; row < count; row++) {
        if (!span_has_only(lines[row], "01 \t")) return false;
        has_zero |= span_has(lines[row], '0');
    }
    return has_zero;
}

/* Contest problems put "rows cols" above a matrix. Above two columns, that could as well be a row. */
static void take_header(sheet *grid) {
    row_list *rows = &grid->rows;
    declared_size size;
    bool told = grid->file->options.format == FORMAT_TABLE;
    if (told || !line_declares_size(rows->lines[0], &size)) return;
    bool is_header = rows->count == 1 ? size.rows > 0 && size.cols > 0 &&
                                            gb_check_size(size.rows, size.cols, NULL) != GB_OK
                                      : split_fields(rows->lines[1], grid->between, NULL, 0) != 2;
    bool fits = size.cols == 2 && (size_t)size.rows == rows->count - 1 && rows->count > 1;
    if (is_header || (fits && is_only_zeros_and_ones(rows->lines + 1, rows->count - 1))) {
        rows->header = size;
        rows_drop_first(rows);
    } else if (fits) {
        warn_at(grid->file, size.place,
                "read %s as a row of costs; if it is the size of the map, add --format cses",
                excerpt_of(rows->lines[0]).text);
    }
}

/* The tabs in front of a row count only if tabs are what separates its cells. */
static size_t margin_of(const sheet *grid, span line) {
    size_t margin = 0;
    if (grid->between == BY_BLANKS && span_has(line, '\t'))
        for (const char *at = line.start; at > grid->file->text.start && is_blank(at[-1]); at--)
            margin += at[-1] == '\t';
    field_cursor cursor = fields_of(line, grid->between);
    for (span field; next_field(&cursor, &field) && span_length(field) == 0;) margin++;
    return margin;
}

static bool fail_empty(const sheet *grid, const char *place) {
    return fail_at(grid->file, place, "this cell is empty: give it a cost, or inf, # or x for a wall");
}

/* Empty columns on either side of the table are no part of it. */
static bool count_cells(const sheet *grid, span line, size_t *count) {
    if (margin_of(grid, line) > grid->margin) return fail_empty(grid, line.start);
    const char *empty = NULL;
    field_cursor cursor = fields_of(line, grid->between);
    *count = 0;
    for (span field; next_field(&cursor, &field);) {
        if (span_length(field) > 0 && empty) return fail_empty(grid, empty);
        if (span_length(field) > 0)
            ++*count;
        else if (*count > 0 && !empty)
            empty = field.start;
    }
    return true;
}

static void warn_of_empty_columns(const sheet *grid) {
    if (grid->between == BY_BLANKS) return;
    bool on_right = true;
    for (size_t row = 0; row < grid->rows.count; row++)
        on_right &= grid->rows.lines[row].end[-1] == (char)grid->between;
    span first = grid->rows.lines[0];
    if (grid->margin > 0)
        warn_at(grid->file, first.start, "dropped the empty columns to the left of the table");
    if (on_right) warn_at(grid->file, first.end, "dropped the empty columns to the right of the table");
}

static bool check_shape(sheet *grid) {
    const row_list *rows = &grid->rows;
    if (!check_declared_size(grid->file, &rows->header)) return false;
    grid->margin = SIZE_MAX;
    for (size_t row = 0; row < rows->count; row++) {
        size_t margin = margin_of(grid, rows->lines[row]);
        if (margin < grid->margin) grid->margin = margin;
    }
    for (size_t row = 0; row < rows->count; row++) {
        size_t cells = 0;
        if (!count_cells(grid, rows->lines[row], &cells)) return false;
        if (row == 0) grid->cols = cells;
        if (!check_row_width(grid->file, rows, row, cells, grid->cols)) return false;
    }
    warn_of_empty_columns(grid);
    return check_row_count(grid->file, rows);
}

/* Where both marks occur, one of them is probably there to group thousands. */
static bool check_decimal_mark(sheet *grid, span field) {
    if (span_length(field) == 1) return true;
    char mark = (char)(span_has(field, ',') ? ',' : span_has(field, '.') ? '.' : 0);
    if (mark == ',' && grid->between == BY_COMMAS)
        return fail_at(grid->file, field.start,
                       "the decimal comma in %s needs semicolons or tabs between cells",
                       excerpt_of(field).text);
    if (mark && grid->decimal_mark && mark != grid->decimal_mark)
        return fail_at(grid->file, field.start,
                       "%s has '%c' as its decimal mark, but earlier cells have '%c'", excerpt_of(field).text,
                       mark, grid->decimal_mark);
    if (mark) grid->decimal_mark = mark;
    return true;
}

/* Until the whole table has been seen, a 0 waits in the tiles: it may never need room for a cost. */
enum { TILE_ZERO = 0xFF };

static bool read_cell(sheet *grid, span field, gb_world *world, size_t index) {
    uint8_t *tile = gb_world_draft_tiles(world) + index;
    if (is_wall(field)) {
        *tile = GB_TILE_WALL;
        grid->has_other = true;
        return true;
    }
    bool is_symbol =
        span_length(field) == 1 && plain_alphabet.meanings[(uint8_t)*field.start] != MEANS_NOTHING;
    const char *expected = is_symbol ? "a cost, or inf, # or x for a wall (--format plain reads map symbols)"
                                     : "a cost, or inf, # or x for a wall";
    double cost = 0;
    if (!read_cost(grid->file, field, expected, &cost) || !check_decimal_mark(grid, field)) return false;
    grid->has_zero |= cost == 0;
    grid->has_other |= cost != 0 && cost != 1;
    if (cost == 0) *tile = TILE_ZERO;
    return cost == 0 || store_cost(grid->file, world, &grid->costs, index, cost);
}

static bool read_cells(sheet *grid, gb_world *world) {
    size_t index = 0;
    for (size_t row = 0; row < grid->rows.count; row++) {
        field_cursor cursor = fields_of(grid->rows.lines[row], grid->between);
        for (span field; next_field(&cursor, &field);)
            if (span_length(field) > 0 && !read_cell(grid, field, world, index++)) return false;
    }
    return true;
}

static bool settle_zeros_and_ones(sheet *grid, gb_world *world) {
    wall_digit wall = grid->file->options.wall;
    if (grid->has_other) warn_if_wall_digit_unused(grid->file);
    if (!grid->has_other && grid->has_zero && !require_wall_digit(grid->file, grid->rows.lines[0].start))
        return false;
    bool are_costs = grid->has_other || wall == WALL_UNSTATED || wall == WALL_IS_NEITHER;
    uint8_t *tiles = gb_world_draft_tiles(world);
    for (size_t i = 0; i < gb_cell_count(world); i++) {
        bool is_zero = tiles[i] == TILE_ZERO;
        if (!are_costs) tiles[i] = is_zero == (wall == WALL_IS_0) ? GB_TILE_WALL : GB_TILE_OPEN;
        if (!are_costs || !is_zero) continue;
        tiles[i] = GB_TILE_OPEN;
        if (!store_cost(grid->file, world, &grid->costs, i, 0)) return false;
    }
    return true;
}

/* In a .tsv file, "1,5" on a line of its own is one number, if every line is one cell. */
static void prefer_decimal_commas(sheet *grid) {
    const row_list *rows = &grid->rows;
    if (grid->between != BY_COMMAS || !text_ends_with(grid->file->name, ".tsv")) return;
    for (size_t row = 0; row < rows->count; row++) {
        span cell;
        double number = 0;
        if (split_fields(rows->lines[row], BY_BLANKS, &cell, 1) != 1) return;
        if (!is_wall(cell) && !span_to_number(cell, &number)) return;
    }
    grid->between = BY_BLANKS;
    warn_at(grid->file, rows->lines[0].start,
            "read the commas as decimal marks; if they part two columns, name the file .csv");
}

bool read_table(source *file, problem *read) {
    sheet grid = {.file = file};
    bool done = rows_collect(file, file->text, DROP_EMPTY_CELLS, &grid.rows);
    if (done) {
        grid.between = choose_separator(grid.rows.lines, grid.rows.count);
        skip_titles(&grid);
        prefer_decimal_commas(&grid);
        take_header(&grid);
        done = check_shape(&grid) &&
               create_world(file, grid.rows.lines[0].start, (int64_t)grid.rows.count, (int64_t)grid.cols,
                            read) &&
               read_cells(&grid, read->world) && settle_zeros_and_ones(&grid, read->world) &&
               commit_world(file, read);
    }
    rows_free(&grid.rows);
    return done;
}
