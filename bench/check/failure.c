#include "check/failure.h"

#include <string.h>

#include "check/judge.h"
#include "support/terminal.h"
#include "workload/draw.h"
#include "workload/rules.h"

enum {
    MAX_STEPS_LISTED = 8,
    MAX_CELLS_LISTED = 24,
    MAX_CELLS_FOR_ITEMS = 64,
    WIDEST_TABLE = 12,
    TALLEST_TABLE = 24,
    TEXT_WIDTH = 96
};

void failure_destroy(failure *failed) {
    if (!failed) return;
    problem_free(&failed->asked.problem);
    trial_list_free(&failed->earlier);
    verification_free(&failed->seen);
    free(failed->origin);
    text_list_free(&failed->suggested_options);
    free(failed->cause);
    free(failed);
}

static size_t last_step(const failure *failed) { return failed->asked.problem.steps.count - 1; }

void failure_draw_rows(const failure *failed, text_list *rows) {
    gb_world *world = trial_world_at(&failed->asked, last_step(failed));
    const step *last = &failed->asked.problem.steps.items[last_step(failed)];
    world_draw_rows(
        world, last->kind == STEP_QUERY && failed->asked.mode != TRIAL_FIELDS ? &last->query : NULL, rows);
    gb_world_destroy(world);
}

/* ---- Words -------------------------------------------------------------------------------- */

static void print_heading(FILE *out, const char *heading) {
    fprintf(out, "%s%-14s%s", style_code(out, STYLE_BOLD), heading, style_code(out, STYLE_PLAIN));
}

static void print_wrapped(FILE *out, const char *heading, const char *text) {
    print_heading(out, heading);
    for (size_t room = TEXT_WIDTH - 14; strlen(text) > room;) {
        const char *gap = memrchr(text, ' ', room);
        if (!gap) break;
        fprintf(out, "%.*s\n%14s", (int)(gap - text), text, "");
        text = gap + 1;
    }
    fprintf(out, "%s\n", text);
}

static void print_case(FILE *out, const failure *failed) {
    const gb_world *world = failed->asked.problem.world;
    size_t steps = failed->asked.problem.steps.count;
    print_heading(out, "Case");
    fprintf(out, "%dx%d", world->rows, world->cols);
    if (gb_cell_count(world) < (size_t)failed->found_rows * (size_t)failed->found_cols)
        fprintf(out, ", shrunk from %dx%d", failed->found_rows, failed->found_cols);
    fprintf(out, " (%s)%s\n", failed->origin,
            failed->out_of_time ? "; --shrink-time may get it smaller" : "");

    rule_choices chosen = world_rule_choices(world, false);
    chosen.given[RULE_MOVES] = true;
    chosen.values.moves = world->rules.moves;
    text_list words = {0};
    rule_choices_to_words(&chosen, &words);
    print_heading(out, "Rules");
    for (size_t index = 0; index < words.count; index++)
        fprintf(out, index ? " %s" : "%s", words.items[index]);
    fputc('\n', out);
    text_list_free(&words);
    rule_choices_free(&chosen);

    if (failed->earlier.count > 0) {
        print_heading(out, "Before it");
        fprintf(out, "%zu other %s in the same process\n", failed->earlier.count,
                failed->earlier.count > 1 ? "maps" : "map");
    }
    if (steps > MAX_STEPS_LISTED) {
        print_heading(out, "Steps");
        fprintf(out, "%s in all, ending with:\n", label_count(steps).text);
    }
}

/* Lists keys, doors and refills, since a picture has one letter for all keys, and a path hides them. */
static void print_items(FILE *out, const gb_world *world) {
    size_t listed = 0;
    for (size_t index = 0; index < gb_cell_count(world) && gb_cell_count(world) <= MAX_CELLS_FOR_ITEMS;
         index++) {
        uint8_t tile = world->tiles[index];
        if (tile == GB_TILE_OPEN || tile == GB_TILE_WALL) continue;
        if (listed++ == 0) print_heading(out, "On the map");
        fputs(listed > 1 ? "; " : "", out);
        if (tile == GB_TILE_REFILL)
            fputs("a refill", out);
        else
            fprintf(out, "%s%d", gb_is_key(tile) ? "key K" : "door D", tile % GB_KEY_KINDS + 1);
        fprintf(out, " at %d,%d", gb_cell_at(world, index).row, gb_cell_at(world, index).col);
    }
    if (listed > 0) fputc('\n', out);
}

static void print_step(FILE *out, const failure *failed, size_t index) {
    const step *asked = &failed->asked.problem.steps.items[index];
    gb_cell start = asked->query.start, goal = asked->query.goal, cell = asked->edit.cell;
    if (asked->kind == STEP_EDIT) {
        fprintf(out, "%d,%d becomes ", cell.row, cell.col);
        uint8_t tile = asked->edit.tile;
        const char *what = tile == GB_TILE_REFILL ? "a refill"
                           : gb_is_key(tile)      ? "a key"
                           : gb_is_door(tile)     ? "a door"
                                                  : "open";
        if (tile == GB_TILE_WALL)
            fputs("a wall\n", out);
        else
            fprintf(out, "%s, at cost %s\n", what, label_exact(asked->edit.cost).text);
    } else if (failed->asked.mode == TRIAL_FIELDS) {
        gb_cell sources[MAX_SOURCES];
        size_t count = trial_sources(&failed->asked.problem, index, sources);
        fputs(index < last_step(failed)            ? "fields from and to"
              : failed->direction == GB_TO_SOURCES ? "a field to"
                                                   : "a field from",
              out);
        for (size_t source = 0; source < count; source++)
            fprintf(out, " %d,%d", sources[source].row, sources[source].col);
        fputc('\n', out);
    } else {
        fprintf(out, "from %d,%d to %d,%d\n", start.row, start.col, goal.row, goal.col);
    }
}

static void print_steps(FILE *out, const failure *failed) {
    const step_list *steps = &failed->asked.problem.steps;
    for (size_t index = steps->count > MAX_STEPS_LISTED ? steps->count - 2 : 0; index < steps->count;
         index++) {
        bool is_query = steps->items[index].kind == STEP_QUERY;
        print_heading(out, !is_query ? "Edit" : index + 1 < steps->count ? "Earlier query" : "Query");
        print_step(out, failed, index);
    }
}

/* A long path is shown around the cell at fault, or else at its start. */
static void print_path(FILE *out, const char *heading, const route *path, size_t fault) {
    if (path->count == 0) return;
    size_t first = fault != NO_MOVE && path->count > MAX_CELLS_LISTED && fault > 4 ? fault - 4 : 0;
    size_t end = first + (path->count > MAX_CELLS_LISTED ? 9 : path->count);
    print_heading(out, heading);
    if (first > 0) fputs("... ", out);
    for (size_t move = first; move < end && move < path->count; move++)
        fprintf(out, move == fault ? "%s[%d,%d]" : "%s%d,%d", move > first ? " " : "", path->items[move].row,
                path->items[move].col);
    if (end < path->count) fprintf(out, " ... (%s cells)", label_count(path->count).text);
    fputc('\n', out);
}

/* ---- Pictures ----------------------------------------------------------------------------- */

/* A table of costs or distances, one for each cell. Those that differ from `expected` get a "!". */
static void print_numbers(FILE *out, const char *title, const gb_world *world, const double *numbers,
                          const double *expected) {
    if (world->cols > WIDEST_TABLE || world->rows > TALLEST_TABLE) return;
    int width = 1;
    for (size_t index = 0; index < gb_cell_count(world); index++) {
        int needed = snprintf(NULL, 0, "%.10g", numbers[index]);
        if (needed > width) width = needed;
    }
    fprintf(out, "\n%s\n", title);
    for (size_t index = 0; index < gb_cell_count(world); index++) {
        bool is_wrong = expected && !costs_equal(numbers[index], expected[index]);
        bool ends_row = (index + 1) % (size_t)world->cols == 0;
        if (world->tiles[index] == GB_TILE_WALL && !is_wrong)
            fprintf(out, " %*s", width, "#");
        else
            fprintf(out, " %*.10g", width, numbers[index]);
        fprintf(out, "%s%s", is_wrong ? "!" : ends_row ? "" : " ", ends_row ? "\n" : "");
    }
}

static void draw_field(FILE *out, const failure *failed, const gb_world *world) {
    gb_cell sources[MAX_SOURCES];
    gb_field_query query = {sources, trial_sources(&failed->asked.problem, last_step(failed), sources),
                            failed->direction};
    draw_world(
        out, &(drawing){
                 .world = world, .title = "the sources", .marks = sources, .mark_count = query.source_count});
    for (size_t source = 0; source < query.source_count; source++)
        if (!gb_is_open(world, sources[source]))
            fprintf(out, "(the source at %d,%d is a wall)\n", sources[source].row, sources[source].col);
    if (!failed->seen.distances) return;
    double *expected = must_allocate(gb_cell_count(world), sizeof *expected);
    reference *search = reference_create(world);
    reference_field(search, &query, expected);
    print_numbers(out, "its distances", world, failed->seen.distances, expected);
    print_numbers(out, "the right ones", world, expected, NULL);
    reference_destroy(search);
    free(expected);
}

static void draw_paths(FILE *out, const failure *failed, const gb_world *world, const gb_query *query,
                       route *best) {
    reference *search = reference_create(world);
    double optimum = reference_route(search, *query, best);
    reference_destroy(search);
    char *best_title =
        best->count ? text_format("a best path, of cost %.12g", optimum) : text_copy("there is no route");

    const route *answered = &failed->seen.path;
    size_t fault = failed->seen.found.move;
    drawing theirs = {world,
                      answered->count ? "its path" : "it gave no path",
                      query,
                      answered->items,
                      answered->count,
                      fault < answered->count ? &answered->items[fault] : NULL,
                      fault < answered->count};
    drawing right = {
        .world = world, .title = best_title, .query = query, .path = best->items, .path_length = best->count};
    draw_pair(out, &theirs, &right);
    free(best_title);
}

static void print_pictures(FILE *out, const failure *failed) {
    gb_world *world = trial_world_at(&failed->asked, last_step(failed));
    const step *last = &failed->asked.problem.steps.items[last_step(failed)];
    route best = {0};
    fputc('\n', out);
    if (last->kind == STEP_EDIT)
        draw_world(out, &(drawing){.world = world, .marks = &last->edit.cell, .mark_count = 1});
    else if (failed->asked.mode == TRIAL_FIELDS)
        draw_field(out, failed, world);
    else
        draw_paths(out, failed, world, &last->query, &best);
    if (world->costs) print_numbers(out, "the cost of each cell", world, world->costs, NULL);
    fputc('\n', out);
    print_path(out, "Its path", &failed->seen.path, failed->seen.found.move);
    print_path(out, "A best path", &best, NO_MOVE);
    LIST_FREE(&best);
    gb_world_destroy(world);
}

static void print_suggestion(FILE *out, const text_list *words) {
    if (words->count == 0) return;
    char *line = text_list_join(words, " ");
    print_heading(out, "If intended");
    fprintf(out, "add %s\n", line);
    print_wrapped(out, "", "With that, it passes this case and a quick round of others.");
    free(line);
}

void failure_explain(FILE *out, const failure *failed) {
    print_wrapped(out, "What is wrong", failed->seen.found.sentence);
    print_case(out, failed);
    print_items(out, failed->asked.problem.world);
    print_steps(out, failed);
    print_pictures(out, failed);
    const char *printed = failed->seen.printed;
    if (printed) {
        print_heading(out, "It printed");
        fprintf(out, "\n%s%s\n", printed, text_ends_with(printed, "\n") ? "" : "\n");
    }
    if (failed->cause) print_wrapped(out, "Likely cause", failed->cause);
    print_suggestion(out, &failed->suggested_options);
}
