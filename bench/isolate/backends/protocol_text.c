#include "isolate/backends/protocol_text.h"

#include <errno.h>
#include <string.h>

#include "support/parse.h"

static const char BLANKS[] = " \t\r";
static const char *const CORNER_RULES[] = {"never", "one", "always", NULL};
enum { MAX_NAME = 64, MAX_SUMMARY = 256, DEFAULT_WARM_UP_SECONDS = 1, MAX_WARM_UP_SECONDS = 600 };

/* ---- To the program ------------------------------------------------------------------------ */

static char tile_letter(uint8_t tile) {
    if (gb_is_key(tile)) return (char)('a' + tile - GB_TILE_KEY);
    if (gb_is_door(tile)) return (char)('A' + tile - GB_TILE_DOOR);
    if (tile == GB_TILE_REFILL) return '+';
    return tile == GB_TILE_WALL ? '#' : '.';
}

/* Most costs are small whole numbers, and finding the shortest digits is slow. */
static void write_number(FILE *out, double number) {
    if (number < INT32_MAX && number == (int32_t)number)
        fprintf(out, " %d", (int32_t)number);
    else
        fprintf(out, " %s", label_exact(number).text);
}

static void write_rules(FILE *out, const gb_rules *rules) {
    static const char *const objectives[] = {"cost", "moves", "turns"};
    fprintf(out, "moves %d\ncut-corners %s\ntorus %s\nminimize %s\nbreaks %d\n", rules->moves,
            CORNER_RULES[rules->corners], rules->torus ? "yes" : "no", objectives[rules->objective],
            rules->breaks);
    if (rules->energy == GB_UNLIMITED_ENERGY)
        fputs("energy unlimited\n", out);
    else
        fprintf(out, "energy %d\n", rules->energy);
    fprintf(out, "order %s\n", rules->order);
}

static void write_price_rules(FILE *out, const gb_world *world, uint32_t wanted) {
    static const char *const pricings[] = {"enter", "leave", "mean", "area"};
    if (wanted & GB_DIAGONAL_COST)
        fprintf(out, "diagonal-cost %s\n", label_exact(gb_diagonal_cost(world)).text);
    if (wanted & GB_PRICING) fprintf(out, "pricing %s\n", pricings[world->rules.pricing]);
}

void protocol_write_world(FILE *out, const gb_world *world, uint32_t price_rules) {
    fprintf(out, "world %d %d\n", world->rows, world->cols);
    write_rules(out, &world->rules);
    write_price_rules(out, world, price_rules);
    for (gb_cell cell = {0}; cell.row < world->rows; cell.row++) {
        fputs("row ", out);
        for (cell.col = 0; cell.col < world->cols; cell.col++)
            putc_unlocked(tile_letter(world->tiles[gb_index(world, cell)]), out);
        fputc('\n', out);
    }
    for (gb_cell cell = {0}; world->costs && cell.row < world->rows; cell.row++) {
        fputs("costs", out);
        for (cell.col = 0; cell.col < world->cols; cell.col++) write_number(out, gb_cost(world, cell));
        fputc('\n', out);
    }
    for (size_t i = 0; i < world->teleporter_count; i++) {
        const gb_teleporter *link = &world->teleporters[i];
        fprintf(out, "teleporter %d %d %d %d", link->a.row, link->a.col, link->b.row, link->b.col);
        write_number(out, link->price);
        fputc('\n', out);
    }
    fputs("prepare\n", out);
}

void protocol_write_edit(FILE *out, gb_edit edit) {
    fprintf(out, "edit %d %d %c", edit.cell.row, edit.cell.col, tile_letter(edit.tile));
    write_number(out, edit.tile == GB_TILE_WALL ? 1 : edit.cost);
    fputc('\n', out);
}

/* ---- From the program ---------------------------------------------------------------------- */

static bool at_end(const char *line) { return line[strspn(line, BLANKS)] == '\0'; }

char *protocol_next_word(char **line) {
    char *word = *line + strspn(*line, BLANKS), *end = word + strcspn(word, BLANKS);
    *line = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool expected(const char *what, const char *word, gb_error *error) {
    return *word ? fail(error, "'%.40s' stands where %s should be", word, what)
                 : fail(error, "the line ends where %s should be", what);
}

static bool expect_end(char *rest, gb_error *error) {
    return at_end(rest) || expected("the end of the line", protocol_next_word(&rest), error);
}

static bool read_integer(char **line, const char *what, int64_t least, int64_t most, int64_t *value,
                         gb_error *error) {
    char *word = protocol_next_word(line), *end;
    errno = 0;
    *value = strtoll(word, &end, 10);
    return (*word && !*end && errno == 0 && *value >= least && *value <= most) || expected(what, word, error);
}

static bool read_int32(char **line, const char *what, int32_t *value, gb_error *error) {
    int64_t wide;
    if (!read_integer(line, what, INT32_MIN, INT32_MAX, &wide, error)) return false;
    *value = (int32_t)wide;
    return true;
}

static bool read_cell(char **line, gb_cell *cell, gb_error *error) {
    return read_int32(line, "a row", &cell->row, error) && read_int32(line, "a column", &cell->col, error);
}

static bool read_cost(char **line, double *cost, gb_error *error) {
    char *word = protocol_next_word(line), *end;
    *cost = strtod(word, &end);
    if (*word && !*end && !isnan(*cost)) return true;
    *cost = NAN;
    return strcmp(word, "?") == 0 || expected("a cost", word, error);
}

static bool read_features(char *rest, uint32_t *features, gb_error *error) {
    const uint32_t known = GB_EVERY_FEATURE | GB_PRICE_RULES;
    for (const char *word; *(word = protocol_next_word(&rest));) {
        uint32_t feature = 1;
        while ((feature & known) && strcmp(word, gb_feature_name(feature)) != 0) feature <<= 1;
        if (!(feature & known)) return expected("a feature, such as four-moves,", word, error);
        *features |= feature;
    }
    return true;
}

static bool read_conventions(char *rest, uint32_t *conventions, gb_error *error) {
    for (const char *word; *(word = protocol_next_word(&rest));)
        if (!conventions_parse(word, conventions, NULL))
            return expected("a convention, such as no-start,", word, error);
    return true;
}

static bool read_corner_rules(char *rest, uint32_t *corner_rules, gb_error *error) {
    do {
        const char *word = protocol_next_word(&rest);
        int rule;
        if (!parse_choice(word, CORNER_RULES, &rule, NULL))
            return expected("'never', 'one' or 'always'", word, error);
        *corner_rules |= 1U << rule;
    } while (!at_end(rest));
    return true;
}

static bool read_limit(char *rest, int64_t most, uint32_t *limit, gb_error *error) {
    int64_t value;
    if (!read_integer(&rest, "a size", 1, INT64_MAX, &value, error)) return false;
    *limit = (uint32_t)(value < most ? value : most);
    return expect_end(rest, error);
}

static bool read_bound(char *rest, double *bound, gb_error *error) {
    const char *word = protocol_next_word(&rest);
    *bound = GB_ANY_ROUTE;
    if (strcmp(word, "any") != 0 && !parse_number(word, 1, INFINITY, bound, NULL))
        return expected("a ratio from 1 up, or 'any',", word, error);
    return expect_end(rest, error);
}

static bool read_phrase(char *rest, char **field, size_t most) {
    rest += strspn(rest, BLANKS);
    size_t length = strlen(rest);
    while (length > 0 && strchr(BLANKS, rest[length - 1])) length--;
    candidate_set_text(field, rest, length < most ? length : most);
    return true;
}

static bool read_switch(char *rest, bool *field, gb_error *error) {
    *field = true;
    return expect_end(rest, error);
}

static bool read_self_timed(char *rest, candidate *solver, gb_error *error) {
    solver->times_itself = true;
    solver->warm_up_seconds = DEFAULT_WARM_UP_SECONDS;
    const char *word = protocol_next_word(&rest);
    if (*word && !parse_number(word, 0, MAX_WARM_UP_SECONDS, &solver->warm_up_seconds, NULL))
        return expected("the seconds of a warm-up, from 0 to 600,", word, error);
    return expect_end(rest, error);
}

bool protocol_read_property(const char *keyword, char *rest, candidate *solver, gb_error *error) {
    if (strcmp(keyword, "name") == 0) return read_phrase(rest, &solver->name, MAX_NAME);
    if (strcmp(keyword, "representation") == 0) return read_phrase(rest, &solver->representation, MAX_NAME);
    if (strcmp(keyword, "search") == 0) return read_phrase(rest, &solver->search, MAX_NAME);
    if (strcmp(keyword, "summary") == 0) return read_phrase(rest, &solver->summary, MAX_SUMMARY);
    if (strcmp(keyword, "features") == 0) return read_features(rest, &solver->features, error);
    if (strcmp(keyword, "cut-corners") == 0) return read_corner_rules(rest, &solver->corner_rules, error);
    if (strcmp(keyword, "conventions") == 0) return read_conventions(rest, &solver->conventions, error);
    if (strcmp(keyword, "bound") == 0) return read_bound(rest, &solver->bound, error);
    if (strcmp(keyword, "max-side") == 0) return read_limit(rest, GB_MAX_SIDE, &solver->max_side, error);
    if (strcmp(keyword, "max-cells") == 0) return read_limit(rest, GB_MAX_CELLS, &solver->max_cells, error);
    if (strcmp(keyword, "edits") == 0) return read_switch(rest, &solver->takes_edits, error);
    if (strcmp(keyword, "observes") == 0) return read_switch(rest, &solver->observable, error);
    if (strcmp(keyword, "hears-prices") == 0) return read_switch(rest, &solver->hears_price_rules, error);
    if (strcmp(keyword, "self-timed") == 0) return read_self_timed(rest, solver, error);
    return expected("'name', 'features' or another line of an introduction", keyword, error);
}

bool protocol_read_answer(const char *keyword, char *rest, uint32_t conventions, runner_answer *answer,
                          gb_error *error) {
    *answer = (runner_answer){.cost = INFINITY};
    if (strcmp(keyword, "none") == 0) return expect_end(rest, error);
    if (strcmp(keyword, "path") != 0) return expected("'path' or 'none'", keyword, error);
    if (!read_cost(&rest, &answer->cost, error)) return false;
    if (conventions & GB_CONVENTION_NO_START && at_end(rest)) return true;
    path_cells cells = {0};
    do {
        gb_cell cell;
        if (!read_cell(&rest, &cell, error)) {
            LIST_FREE(&cells);
            return false;
        }
        LIST_PUSH(&cells, cell);
    } while (!at_end(rest));
    answer->cells = cells.items;
    answer->length = cells.count;
    return true;
}

bool protocol_read_time(const char *keyword, char *rest, uint64_t *ns, gb_error *error) {
    if (strcmp(keyword, "took") != 0) return expected("'took'", keyword, error);
    const char *word = protocol_next_word(&rest);
    double number;
    if (!parse_number(word, 0, 1e18, &number, NULL)) return expected("a number of nanoseconds", word, error);
    *ns = (uint64_t)fmax(number, 1); /* a result with a time of 0 would be left out of the rankings */
    return expect_end(rest, error);
}

bool protocol_read_event(const char *keyword, char *rest, gb_event *event, gb_error *error) {
    *event = (gb_event){.kind = strcmp(keyword, "reach") == 0 ? GB_EVENT_REACH : GB_EVENT_EXPAND};
    if (!read_cell(&rest, &event->state.cell, error)) return false;
    event->parent = event->state;
    if (event->kind == GB_EVENT_REACH && !read_cell(&rest, &event->parent.cell, error)) return false;
    return read_cost(&rest, &event->cost, error) && read_cost(&rest, &event->priority, error) &&
           expect_end(rest, error);
}

bool protocol_read_counters(char *rest, gb_counters *counters, gb_error *error) {
    static const char *const names[] = {"expanded", "reached", "scanned", "queue-steps", "cleared", NULL};
    uint64_t *fields[] = {&counters->expanded, &counters->reached, &counters->scanned, &counters->queue_steps,
                          &counters->cleared};
    for (const char *word; *(word = protocol_next_word(&rest));) {
        int which;
        int64_t count;
        if (!parse_choice(word, names, &which, NULL)) return expected("the name of a counter", word, error);
        if (!read_integer(&rest, "a count", 0, INT64_MAX, &count, error)) return false;
        *fields[which] = (uint64_t)count;
    }
    return true;
}
