#include "given_options.h"

#include <string.h>

static LIST(given_option) line;
static size_t solver_arguments;

void given_options_add(const given_option *given) { LIST_PUSH(&line, *given); }

const given_option *given_option_at(size_t index) { return index < line.count ? &line.items[index] : NULL; }

void given_arguments_are_solvers(size_t count) { solver_arguments = count; }

static bool is(size_t place, const char *name) { return strcmp(line.items[place].name, name) == 0; }

bool option_is_given(const char *name) {
    for (size_t place = 0; place < line.count; place++)
        if (is(place, name)) return true;
    return false;
}

void given_option_to_words(const given_option *given, text_list *words) {
    if (given->source) text_list_take(words, text_format("--%s", given->name));
    if (given->text) text_list_add(words, given->text);
}

size_t given_solver_place(const char *way, size_t index) {
    size_t named = 0;
    for (size_t place = 0; place < line.count; place++) {
        bool is_list = strcmp(way, "solver") == 0 && is(place, "solvers");
        named += is_list || is(place, way);
        for (const char *at = line.items[place].text; is_list && *at; at++) named += *at == ',';
        if (named > index) return place;
    }
    return line.count;
}

static bool names_solver(size_t place) {
    if (is(place, "")) return place < given_solver_place("", solver_arguments);
    return is(place, "solver") || is(place, "solvers") || is(place, "program") || is(place, "protocol") ||
           is(place, "gppc");
}

/* The uses of one option with no solver between them. */
typedef struct {
    size_t first, last;
} option_run;

static void add_values(option_run run, const char *name, value_list *values) {
    for (size_t place = run.first; place <= run.last; place++)
        if (is(place, name)) LIST_PUSH(values, line.items[place].text);
}

void given_values_for(size_t solver_place, const char *name, value_list *values) {
    LIST(option_run) runs = {0};
    bool starts_with_solver = false, ends_with_solver = false;
    for (size_t place = 0; place < line.count; place++) {
        if (names_solver(place)) ends_with_solver = true;
        if (!is(place, name)) continue;
        if (runs.count == 0) starts_with_solver = ends_with_solver;
        if (runs.count == 0 || ends_with_solver) LIST_PUSH(&runs, (option_run){place, place});
        runs.items[runs.count - 1].last = place;
        ends_with_solver = false;
    }
    if (runs.count == 0) return;
    size_t chosen = 0;
    while (chosen < runs.count && runs.items[chosen].last < solver_place) chosen++;
    bool values_come_first = !starts_with_solver && ends_with_solver;
    if (chosen == runs.count || (values_come_first && chosen > 0)) chosen--;
    bool first_is_shared = !starts_with_solver && !values_come_first && chosen > 0;
    if (first_is_shared) add_values(runs.items[0], name, values);
    add_values(runs.items[chosen], name, values);
    LIST_FREE(&runs);
}
