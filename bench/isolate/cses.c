#include "isolate/cses.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "support/text.h"

enum { FIRST_LINE_ROOM = 32, MAX_QUOTED = 40, MAX_DIGITS = 15 };

bool cses_can_ask(const gb_world *world, gb_query query) {
    return !gb_same_cell(query.start, query.goal) && gb_is_open(world, query.start) &&
           gb_is_open(world, query.goal);
}

char *cses_input(const gb_world *world, gb_query query, size_t *size) {
    size_t width = (size_t)world->cols + 1;
    char *text = must_allocate(FIRST_LINE_ROOM + (size_t)world->rows * width, 1);
    char *grid = text + snprintf(text, FIRST_LINE_ROOM, "%d %d\n", world->rows, world->cols), *at = grid;
    for (const uint8_t *tile = world->tiles; tile < world->tiles + gb_cell_count(world);) {
        for (int32_t col = 0; col < world->cols; col++) *at++ = *tile++ == GB_TILE_WALL ? '#' : '.';
        *at++ = '\n';
    }
    grid[(size_t)query.start.row * width + (size_t)query.start.col] = 'A';
    grid[(size_t)query.goal.row * width + (size_t)query.goal.col] = 'B';
    *size = (size_t)(at - text);
    return text;
}

typedef struct {
    const char *at, *end;
} span;

static span next_word(span *rest) {
    while (rest->at < rest->end && isspace((unsigned char)*rest->at)) rest->at++;
    span word = {rest->at, rest->at};
    while (word.end < rest->end && !isspace((unsigned char)*word.end)) word.end++;
    rest->at = word.end;
    return word;
}

static size_t length_of(span word) { return (size_t)(word.end - word.at); }

static bool is_word(span word, const char *text) {
    return length_of(word) == strlen(text) && memcmp(word.at, text, strlen(text)) == 0;
}

static bool unexpected(span word, const char *expected, gb_error *error) {
    if (length_of(word) == 0) return fail(error, "its output ended where %s should be", expected);
    char *shown = text_printable(word.at, length_of(word) < MAX_QUOTED ? length_of(word) : MAX_QUOTED);
    gb_fail(error, GB_INVALID, "it printed '%s' where %s should be", shown, expected);
    free(shown);
    return false;
}

static bool read_length(span word, double *length) {
    *length = 0;
    for (const char *at = word.at; at < word.end; at++) {
        if (!isdigit((unsigned char)*at)) return false;
        *length = *length * 10 + (*at - '0');
    }
    return length_of(word) > 0 && length_of(word) <= MAX_DIGITS;
}

static bool read_moves(span rest, cses_answer *answer, gb_error *error) {
    static const char expected[] = "the moves (L, R, U and D)";
    span word = next_word(&rest);
    if (length_of(word) == 0) return unexpected(word, expected, error);
    for (; length_of(word) > 0; word = next_word(&rest)) {
        for (const char *move = word.at; move < word.end; move++) {
            gb_cell step = {(*move == 'D') - (*move == 'U'), (*move == 'R') - (*move == 'L')};
            if (step.row == 0 && step.col == 0) return unexpected(word, expected, error);
            gb_cell last = answer->cells[answer->length - 1];
            answer->cells[answer->length++] = (gb_cell){last.row + step.row, last.col + step.col};
        }
    }
    return true;
}

bool cses_read_answer(const char *output, size_t size, gb_cell start, cses_answer *answer, gb_error *error) {
    *answer = (cses_answer){.claimed = INFINITY};
    span rest = {output, output + size}, word = next_word(&rest);
    if (is_word(word, "NO")) {
        word = next_word(&rest);
        return length_of(word) == 0 || unexpected(word, "the end of the output, after NO,", error);
    }
    if (!is_word(word, "YES")) return unexpected(word, "YES or NO", error);
    word = next_word(&rest);
    if (!read_length(word, &answer->claimed)) return unexpected(word, "the length of the path", error);

    answer->cells = must_allocate(length_of(rest) + 1, sizeof *answer->cells);
    answer->cells[answer->length++] = start;
    if (read_moves(rest, answer, error)) return true;
    free(answer->cells);
    *answer = (cses_answer){0};
    return false;
}
