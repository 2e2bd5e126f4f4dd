#include <inttypes.h>
#include <string.h>

#include "support/parse.h"
#include "workload/formats/native.h"
#include "workload/formats/readers.h"
#include "workload/rules.h"

enum { MAX_WORDS = 7 };

typedef struct {
    span line;
    span words[MAX_WORDS];
    size_t count;
} statement;

static statement statement_of(span line) {
    statement said = {.line = line, .words = {line}};
    said.count = split_fields(line, BY_BLANKS, said.words, MAX_WORDS);
    return said;
}

static bool fail_expected(const source *file, const statement *said, const char *expected) {
    return fail_at(file, said->line.start, "expected %s, not %s", expected, excerpt_of(said->line).text);
}

bool opens_native(span line) {
    size_t length = strlen("gridbench");
    if (span_length(line) <= length || !span_is((span){line.start, line.start + length}, "gridbench"))
        return false;
    statement said = statement_of(line);
    return said.count == 3 && span_is(said.words[1], "map") && is_digit(*said.words[2].start);
}

static bool read_version(const source *file, line_cursor *lines) {
    span line;
    if (!find_header(file, opens_native, "a native map, which begins '" NATIVE_MAGIC " 1'", lines) ||
        !next_line(lines, &line))
        return false;
    span number = statement_of(line).words[2];
    int64_t version = 0;
    if (!span_to_count(number, &version) || version < 1)
        return fail_at(file, number.start, "expected a version, not %s", excerpt_of(number).text);
    return version <= NATIVE_VERSION ||
           fail_at(file, number.start,
                   "this map is of version %" PRId64
                   ", and needs a newer gridbench: this one reads up to version %d",
                   version, NATIVE_VERSION);
}

/* ---- Cells -------------------------------------------------------------------------------- */

/* A cost, or . # + K D, where K and D may have a kind and all but # a cost: K3:0.5 */
static bool read_content(const source *file, span text, gb_edit *content) {
    static const char expected[] = "a cost, or one of . # + K D K1-K8 D1-D8, perhaps with :COST";
    uint8_t meaning = plain_alphabet.meanings[(uint8_t)*text.start];
    content->tile = GB_TILE_OPEN;
    content->cost = 1;
    if (!(meaning & MEANS_TILE) ||
        (meaning == MEANS_OPEN && span_length(text) > 1 && is_digit(text.start[1])))
        return read_cost(file, text, expected, &content->cost);
    content->tile = meaning_tile(meaning);
    const char *at = text.start + 1;
    if (content->tile >= GB_TILE_KEY && at < text.end && *at >= '1' && *at < '1' + GB_KEY_KINDS)
        content->tile += *at++ - '1';
    if (at == text.end) return true;
    if (*at == ':' && content->tile != GB_TILE_WALL)
        return read_cost(file, (span){at + 1, text.end}, "a cost", &content->cost);
    return fail_at(file, text.start, "unknown cell %s: expected %s", excerpt_of(text).text, expected);
}

/* A row has a character for each cell, or else a word for each. */
static bool is_compact(span line, int64_t cols) {
    return cols > 1 && !span_has(line, ' ') && !span_has(line, '\t');
}

static bool next_cell(field_cursor *cursor, bool compact, span *text) {
    if (compact) {
        if (cursor->rest.start == cursor->rest.end) return false;
        *text = (span){cursor->rest.start, cursor->rest.start + 1};
        cursor->rest.start++;
        return true;
    }
    while (next_field(cursor, text))
        if (span_length(*text) > 0) return true;
    return false;
}

static bool fill_cells(const source *file, const row_list *rows, gb_world *world) {
    uint8_t *tiles = gb_world_draft_tiles(world);
    double *costs = NULL;
    size_t index = 0;
    for (size_t row = 0; row < rows->count; row++) {
        field_cursor cursor = fields_of(rows->lines[row], BY_BLANKS);
        bool compact = is_compact(rows->lines[row], world->cols);
        for (span text; next_cell(&cursor, compact, &text); index++) {
            gb_edit content;
            if (!read_content(file, text, &content) || !store_cost(file, world, &costs, index, content.cost))
                return false;
            tiles[index] = content.tile;
        }
    }
    return true;
}

static bool read_size(const source *file, const statement *said, declared_size *size) {
    span text = said->words[1];
    const char *cross = text.start;
    if (said->count == 2)
        while (cross < text.end && is_digit(*cross)) cross++;
    size->place = said->line.start;
    if (said->count != 2 || cross == text.end || (*cross | 0x20) != 'x' ||
        !span_to_count((span){text.start, cross}, &size->rows) ||
        !span_to_count((span){cross + 1, text.end}, &size->cols))
        return fail_expected(file, said, "'cells ROWSxCOLS'");
    return check_declared_size(file, size);
}

static bool collect_rows(const source *file, line_cursor *lines, row_list *rows) {
    for (span line; (int64_t)rows->count < rows->header.rows && next_line(lines, &line);) {
        LIST_PUSH(&rows->storage, line);
        rows->lines = rows->storage.items;
        size_t cells =
            is_compact(line, rows->header.cols) ? span_length(line) : split_fields(line, BY_BLANKS, NULL, 0);
        if (!check_row_width(file, rows, rows->count++, cells, 0)) return false;
    }
    return check_row_count(file, rows);
}

static bool read_cells(const source *file, const statement *said, line_cursor *lines, problem *read) {
    if (read->world) return fail_at(file, said->line.start, "'cells' is given twice");
    row_list rows = {0};
    bool done = read_size(file, said, &rows.header) && collect_rows(file, lines, &rows) &&
                create_world(file, said->line.start, rows.header.rows, rows.header.cols, read) &&
                fill_cells(file, &rows, read->world) && commit_world(file, read);
    rows_free(&rows);
    return done;
}

/* ---- Statements --------------------------------------------------------------------------- */

static bool read_address(const source *file, span text, const gb_world *world, gb_cell *cell) {
    char *copy = span_copy(text);
    bool done = parse_cell(copy, cell, file->error) && gb_world_locate(world, cell, file->error) == GB_OK;
    free(copy);
    return done || fail_here(file, text.start);
}

static bool read_marker(const source *file, const statement *said, const gb_world *world, marker *mark) {
    if (said->count != 2) return fail_expected(file, said, "'start ROW,COL' or 'goal ROW,COL'");
    if (mark->given)
        return fail_at(file, said->line.start, "%s is given twice", excerpt_of(said->words[0]).text);
    mark->given = true;
    return read_address(file, said->words[1], world, &mark->cell);
}

static bool read_query(const source *file, const statement *said, problem *read) {
    const span *words = said->words;
    step asked = {.kind = STEP_QUERY, .has_optimum = said->count > 3};
    bool unreachable = said->count == 4 && span_is(words[3], "unreachable");
    bool rounded = said->count == 7 && span_is(words[5], "within");
    bool priced = (said->count == 5 || rounded) && span_is(words[3], "costs");
    if (said->count != 3 && !unreachable && !priced)
        return fail_expected(file, said,
                             "'query ROW,COL ROW,COL', perhaps with 'costs N [within N]' or 'unreachable'");
    if (unreachable) asked.optimum = INFINITY;
    if (!read_address(file, words[1], read->world, &asked.query.start) ||
        !read_address(file, words[2], read->world, &asked.query.goal) ||
        (priced && !read_cost(file, words[4], "a number", &asked.optimum)) ||
        (rounded && !read_cost(file, words[6], "a number", &asked.tolerance)))
        return false;
    LIST_PUSH(&read->steps, asked);
    return true;
}

static bool read_edit(const source *file, const statement *said, problem *read) {
    if (said->count != 3) return fail_expected(file, said, "'edit ROW,COL CELL'");
    gb_edit edit;
    if (!read_address(file, said->words[1], read->world, &edit.cell) ||
        !read_content(file, said->words[2], &edit))
        return false;
    problem_add_edit(read, edit);
    return true;
}

static bool read_rule(const source *file, const statement *said, rule_id rule, bool *given, gb_world *world) {
    if (said->count != 2) return fail_expected(file, said, "a rule and its value");
    if (given[rule] && rule != RULE_TELEPORT)
        return fail_at(file, said->line.start, "'%s' is given twice", rule_name(rule));
    given[rule] = true;
    rule_choices one = {0};
    char *value = span_copy(said->words[1]);
    bool done = rule_choices_set(&one, rule_name(rule), value, file->error) &&
                rule_choices_apply(&one, world, file->error);
    free(value);
    rule_choices_free(&one);
    return done || fail_here(file, said->words[1].start);
}

static bool read_statement(const source *file, span line, bool *rules_given, problem *read) {
    statement said = statement_of(line);
    span keyword = said.words[0];
    if (span_is(keyword, "query")) return read_query(file, &said, read);
    if (span_is(keyword, "edit")) return read_edit(file, &said, read);
    if (span_is(keyword, "start")) return read_marker(file, &said, read->world, &read->start);
    if (span_is(keyword, "goal")) return read_marker(file, &said, read->world, &read->goal);
    for (rule_id rule = 0; rule < RULE_COUNT; rule++)
        if (span_is(keyword, rule_name(rule))) return read_rule(file, &said, rule, rules_given, read->world);
    return fail_expected(file, &said, "a rule, 'start', 'goal', 'query', 'edit' or 'end'");
}

/* Reads the cells, and sets aside the other statements, which need the world. */
static bool read_outline(const source *file, line_cursor *lines, span_list *statements, problem *read) {
    for (span line; next_line(lines, &line);) {
        if (*line.start == ';') continue;
        if (span_is(line, "end")) {
            if (!read->world) return fail_at(file, line.start, "the map has no 'cells'");
            while (next_line(lines, &line))
                if (*line.start != ';') return fail_at(file, line.start, "there is more after 'end'");
            return true;
        }
        statement said = statement_of(line);
        if (!span_is(said.words[0], "cells"))
            LIST_PUSH(statements, line);
        else if (!read_cells(file, &said, lines, read))
            return false;
    }
    return fail_at(file, file->text.end, "the file is cut short: its last line should be 'end'");
}

bool read_native(source *file, problem *read) {
    line_cursor lines;
    span_list statements = {0};
    bool rules_given[RULE_COUNT] = {0};
    bool done = read_version(file, &lines) && read_outline(file, &lines, &statements, read);
    for (size_t i = 0; done && i < statements.count; i++)
        done = read_statement(file, statements.items[i], rules_given, read);
    LIST_FREE(&statements);
    return done;
}
