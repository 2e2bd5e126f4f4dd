#include "workload/formats/drawing.h"

static bool fail_unknown(const source *file, const alphabet *symbols, const char *place) {
    if (*place == '0' && symbols->meanings['2'] == MEANS_DIGIT + 2)
        return fail_at(file, place,
                       "a plain map has costs from 1 to 9: for '0' to be a cost, add --wall none");
    return fail_at(file, place, "unknown character: %s is not a cell of %s, which has %s",
                   excerpt_of_character(file, place).text, symbols->title, symbols->symbols);
}

static bool place_marker(drawing *picture, uint8_t meaning, const char *place, gb_cell cell) {
    problem *read = picture->read;
    marker *mark = meaning == MEANS_START ? &read->start : &read->goal;
    if (meaning == MEANS_GOAL && picture->symbols == &cs188_alphabet) {
        read->rival_goals++;
    } else if (mark->given) {
        const char *role = meaning == MEANS_START ? "start" : "goal";
        return fail_at(picture->file, place,
                       "two %ss: %s marks a second %s, after the one at row %d, column %d", role,
                       excerpt_of_character(picture->file, place).text, role, mark->cell.row, mark->cell.col);
    }
    *mark = (marker){true, cell};
    return true;
}

/* Most rows are nothing but floor and walls. This loop has no branch and no table, so it vectorises. */
static bool paint_usual_cells(const alphabet *symbols, span cells, uint8_t *restrict tiles) {
    const char open = symbols->usual[0], wall = symbols->usual[1], other_wall = symbols->usual[2];
    uint8_t all_usual = 1;
    for (size_t i = 0, count = span_length(cells); i < count; i++) {
        char symbol = cells.start[i];
        uint8_t is_wall = (symbol == wall) | (symbol == other_wall);
        tiles[i] = is_wall ? GB_TILE_WALL : GB_TILE_OPEN;
        all_usual &= is_wall | (symbol == open);
    }
    return all_usual;
}

/* The same once a cost has been met. Digits fall at random, so a branch on them would be slow. */
static bool paint_weighted_cells(span cells, uint8_t *restrict tiles, double *restrict costs) {
    uint8_t all_usual = 1;
    for (size_t i = 0, count = span_length(cells); i < count; i++) {
        uint8_t symbol = (uint8_t)cells.start[i], is_wall = symbol == '#';
        uint8_t extra_cost = symbol - '1', is_cost = extra_cost < 9;
        tiles[i] = is_wall ? GB_TILE_WALL : GB_TILE_OPEN;
        costs[i] = 1 + extra_cost * is_cost;
        all_usual &= is_wall | (symbol == '.') | is_cost;
    }
    return all_usual;
}

bool paint_cells(drawing *picture, span cells, gb_cell first) {
    gb_world *world = picture->read->world;
    size_t index = gb_index(world, first);
    uint8_t *tiles = gb_world_draft_tiles(world);
    if (picture->costs ? paint_weighted_cells(cells, tiles + index, picture->costs + index)
                       : paint_usual_cells(picture->symbols, cells, tiles + index))
        return true;
    for (const char *at = cells.start; at < cells.end; at++, index++) {
        uint8_t meaning = picture->symbols->meanings[(uint8_t)*at];
        tiles[index] = meaning_tile(meaning);
        if (meaning & MEANS_TILE) continue;
        if (meaning == MEANS_NOTHING) return fail_unknown(picture->file, picture->symbols, at);
        bool painted = means_digit(meaning)
                           ? store_cost(picture->file, world, &picture->costs, index, meaning - MEANS_DIGIT)
                           : place_marker(picture, meaning, at, gb_cell_at(world, index));
        if (!painted) return false;
    }
    return true;
}

typedef struct {
    bool spaced;
    separator between;
} row_layout;

/* Cells are spaced out if the first row has several fields, and the first is one character. */
static row_layout layout_of(const row_list *rows) {
    span line = rows->lines[0], first;
    separator between = choose_separator(&line, 1);
    return (row_layout){split_fields(line, between, &first, 1) > 1 && span_length(first) == 1, between};
}

static span without_quotes(span line) {
    bool quoted = span_length(line) > 2 && *line.start == '"' && line.end[-1] == '"';
    return quoted ? (span){line.start + 1, line.end - 1} : line;
}

static size_t count_cells(span line, row_layout layout) {
    return layout.spaced ? split_fields(line, layout.between, NULL, 0) : span_length(without_quotes(line));
}

/* A stray character, above all one of several bytes, is a better cause than the width that it spoils. */
static bool check_characters(const source *file, span line, const alphabet *symbols) {
    span cells = without_quotes(line);
    for (const char *at = cells.start; at < cells.end; at++)
        if (symbols->meanings[(uint8_t)*at] == MEANS_NOTHING) return fail_unknown(file, symbols, at);
    return true;
}

static bool check_shape(const source *file, const row_list *rows, const alphabet *symbols,
                        row_layout layout) {
    size_t first_cells = count_cells(rows->lines[0], layout);
    for (size_t row = 0; row < rows->count; row++) {
        if (check_row_width(file, rows, row, count_cells(rows->lines[row], layout), first_cells)) continue;
        if (!layout.spaced && check_characters(file, rows->lines[0], symbols))
            check_characters(file, rows->lines[row], symbols);
        return false;
    }
    return check_row_count(file, rows);
}

static bool paint_spaced(drawing *picture, span line, separator between, gb_cell cell) {
    field_cursor fields = fields_of(line, between);
    for (span field; next_field(&fields, &field);) {
        if (span_length(field) == 0 && between == BY_BLANKS) continue;
        if (span_length(field) == 0) return fail_at(picture->file, field.start, "this cell is empty");
        if (span_length(field) > 1)
            return fail_at(picture->file, field.start, "unknown cell %s: each cell of %s is one of %s",
                           excerpt_of(field).text, picture->symbols->title, picture->symbols->symbols);
        if (!paint_cells(picture, field, cell)) return false;
        cell.col++;
    }
    return true;
}

bool read_drawn_rows(const source *file, const row_list *rows, const alphabet *symbols, problem *read) {
    if (!check_declared_size(file, &rows->header)) return false;
    if (rows->count == 0) return check_row_count(file, rows);
    row_layout layout = layout_of(rows);
    int64_t cols = (int64_t)count_cells(rows->lines[0], layout);
    if (!check_shape(file, rows, symbols, layout) ||
        !create_world(file, rows->lines[0].start, (int64_t)rows->count, cols, read))
        return false;
    drawing picture = {file, symbols, read, NULL};
    for (gb_cell first = {0, 0}; first.row < read->world->rows; first.row++) {
        span line = rows->lines[first.row];
        bool painted = layout.spaced ? paint_spaced(&picture, line, layout.between, first)
                                     : paint_cells(&picture, without_quotes(line), first);
        if (!painted) return false;
    }
    return commit_world(file, read);
}
