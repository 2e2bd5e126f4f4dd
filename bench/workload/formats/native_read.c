#include <inttypes.h>
#include <string.h>

#include "support/parse.h"
#include "workload/formats/readers.h"
#include "workload/rules.h"

enum { MAX_WORDS = 7 };

typedef struct {
    span line;
    span words[MAX_WORDS];
    size_t count;
} statement;

static statement statement_of(span line) {
    statement parsed = {.line = line, .words = {line}};
    parsed.count = split_fields(line, BY_BLANKS, parsed.words, MAX_WORDS);
    return parsed;
}

static bool fail_expected(const source *file, const statement *parsed, const char *expected) {
    return fail_at(file, parsed->line.start, "expected %s, not %s", expected, excerpt_of(parsed->line).text);
}

bool opens_native(span line) {
    if (!span_starts_with(line, "gridbench")) return false;
    statement parsed = statement_of(line);
    return parsed.count == 3 && span_is(parsed.words[1], "map") && is_digit(*parsed.words[2].start);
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
    if (version <= NATIVE_VERSION) return true;
    return fail_at(file, number.start,
                   "this map is of version %" PRId64
                   ", and needs a newer gridbench: this one reads up to version %d",
                   version, NATIVE_VERSION);
}

/* ---- Cells -------------------------------------------------------------------------------- */

/* Reads a cost, or one of . # + K D. K and D may have a kind, and all but # may have a cost: K3:0.5 */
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

static bool read_size(const source *file, const statement *parsed, declared_size *size) {
    span text = parsed->words[1];
    const char *cross = text.start;
    if (parsed->count == 2)
        while (cross < text.end && is_digit(*cross)) cross++;
    size->place = parsed->line.start;
    if (parsed->count != 2 || cross == text.end || (*cross | 0x20) != 'x' ||
        !span_to_count((span){text.start, cross}, &size->rows) ||
        !span_to_count((span){cross + 1, text.end}, &size->cols))
        return fail_expected(file, parsed, "'cells ROWSxCOLS'");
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

static bool read_cells(const source *file, const statement *parsed, line_cursor *lines, problem *map) {
    if (map->world) return fail_at(file, parsed->line.start, "'cells' is given twice");
    row_list rows = {0};
    bool done = read_size(file, parsed, &rows.header) && collect_rows(file, lines, &rows) &&
                create_world(file, parsed->line.start, rows.header.rows, rows.header.cols, map) &&
                fill_cells(file, &rows, map->world) && commit_world(file, map);
    rows_free(&rows);
    return done;
}

/* ---- Statements --------------------------------------------------------------------------- */

static bool read_position(const source *file, span text, const gb_world *world, gb_cell *cell) {
    char *copy = span_copy(text);
    bool done = parse_cell(copy, cell, file->error) && gb_world_locate(world, cell, file->error) == GB_OK;
    free(copy);
    return done || fail_here(file, text.start);
}

static bool read_marker(const source *file, const statement *parsed, const gb_world *world, marker *mark) {
    if (parsed->count != 2) return fail_expected(file, parsed, "'start ROW,COL' or 'goal ROW,COL'");
    if (mark->given)
        return fail_at(file, parsed->line.start, "%s is given twice", excerpt_of(parsed->words[0]).text);
    mark->given = true;
    return read_position(file, parsed->words[1], world, &mark->cell);
}

static bool read_query(const source *file, const statement *parsed, problem *map) {
    const span *words = parsed->words;
    step added = {.kind = STEP_QUERY, .has_optimum = parsed->count > 3};
    bool unreachable = parsed->count == 4 && span_is(words[3], "unreachable");
    bool has_tolerance = parsed->count == 7 && span_is(words[5], "within");
    bool has_cost = (parsed->count == 5 || has_tolerance) && span_is(words[3], "costs");
    if (parsed->count != 3 && !unreachable && !has_cost)
        return fail_expected(file, parsed,
                             "'query ROW,COL ROW,COL', perhaps with 'costs N [within N]' or 'unreachable'");
    if (unreachable) added.optimum = INFINITY;
    if (!read_position(file, words[1], map->world, &added.query.start) ||
        !read_position(file, words[2], map->world, &added.query.goal) ||
        (has_cost && !read_cost(file, words[4], "a number", &added.optimum)) ||
        (has_tolerance && !read_cost(file, words[6], "a number", &added.tolerance)))
        return false;
    LIST_PUSH(&map->steps, added);
    return true;
}

static bool read_edit(const source *file, const statement *parsed, problem *map) {
    if (parsed->count != 3) return fail_expected(file, parsed, "'edit ROW,COL CELL'");
    gb_edit edit;
    if (!read_position(file, parsed->words[1], map->world, &edit.cell) ||
        !read_content(file, parsed->words[2], &edit))
        return false;
    problem_add_edit(map, edit);
    return true;
}

static bool read_rule(const source *file, const statement *parsed, rule_id rule, bool *given,
                      gb_world *world) {
    if (parsed->count != 2) return fail_expected(file, parsed, "a rule and its value");
    if (given[rule] && rule != RULE_TELEPORT)
        return fail_at(file, parsed->line.start, "'%s' is given twice", rule_name(rule));
    given[rule] = true;
    rule_choices one = {0};
    char *value = span_copy(parsed->words[1]);
    bool done = rule_choices_set(&one, rule_name(rule), value, file->error) &&
                rule_choices_apply(&one, world, file->error);
    free(value);
    rule_choices_free(&one);
    return done || fail_here(file, parsed->words[1].start);
}

static bool read_statement(const source *file, span line, bool *rules_given, problem *map) {
    statement parsed = statement_of(line);
    span keyword = parsed.words[0];
    if (span_is(keyword, "query")) return read_query(file, &parsed, map);
    if (span_is(keyword, "edit")) return read_edit(file, &parsed, map);
    if (span_is(keyword, "start")) return read_marker(file, &parsed, map->world, &map->start);
    if (span_is(keyword, "goal")) return read_marker(file, &parsed, map->world, &map->goal);
    for (rule_id rule = 0; rule < RULE_COUNT; rule++)
        if (span_is(keyword, rule_name(rule))) return read_rule(file, &parsed, rule, rules_given, map->world);
    return fail_expected(file, &parsed, "a rule, 'start', 'goal', 'query', 'edit' or 'end'");
}

/* Reads the cells, and sets aside the other statements, which need the world. */
static bool read_cells_first(const source *file, line_cursor *lines, span_list *statements, problem *map) {
    for (span line; next_line(lines, &line);) {
        if (*line.start == ';') continue;
        if (span_is(line, "end")) {
            if (!map->world) return fail_at(file, line.start, "the map has no 'cells'");
            while (next_line(lines, &line))
                if (*line.start != ';') return fail_at(file, line.start, "there is more after 'end'");
            return true;
        }
        statement parsed = statement_of(line);
        if (!span_is(parsed.words[0], "cells"))
            LIST_PUSH(statements, line);
        else if (!read_cells(file, &parsed, lines, map))
            return false;
    }
    return fail_at(file, file->text.end, "the file is cut short: its last line should be 'end'");
}

bool read_native(source *file, problem *map) {
    line_cursor lines;
    span_list statements = {0};
    bool rules_given[RULE_COUNT] = {0};
    bool done = read_version(file, &lines) && read_cells_first(file, &lines, &statements, map);
    for (size_t i = 0; done && i < statements.count; i++)
        done = read_statement(file, statements.items[i], rules_given, map);
    LIST_FREE(&statements);
    return done;
}
