#include "solver_options.h"

#include <string.h>

#include "support/parse.h"

static bool read_bound(const char *text, void *field, gb_error *error) {
    double *bound = field;
    *bound = GB_ANY_ROUTE;
    return strcmp(text, "any") == 0 || parse_number(text, 1, INFINITY, bound, NULL) ||
           fail(error, "expected a ratio from 1 up, or 'any', not '%s'", text);
}

static bool read_conventions(const char *text, void *field, gb_error *error) {
    return conventions_parse(text, field, error);
}

#define FIELD(name) offsetof(solver_settings, name)

const option solver_options[] = {
    {"solver", "S", "a built-in solver, a peer, or a plug-in as a .c or .so file", read_each_text,
     FIELD(solvers)},
    {"solvers", "S,S", "several of those", read_comma_list, FIELD(solvers)},
    {"program", "CMD", "a program that solves CSES Labyrinth, started for each query", read_each_text,
     FIELD(programs)},
    {"protocol", "CMD", "a long-lived program that speaks the line protocol", read_each_text,
     FIELD(protocols)},
    {"gppc", "DIR", "an entry to GPPC's classic track: its folder, or its Entry.cpp", read_each_text,
     FIELD(entries)},
    {"bound", "RATIO", "hold its paths to this multiple of the optimum, or to 'any' route", read_bound,
     FIELD(bound)},
    {"conventions", "A,B",
     "your solver's own habits: reversed, no-start, waypoints, xy, float32, open-endpoints, "
     "distinct-endpoints, reachable-only",
     read_conventions, FIELD(conventions)},
    {"sanitize", NULL, "compile it with the address and undefined-behaviour sanitizers", read_switch,
     FIELD(sanitize)},
    {"cflags", "FLAGS", "more words for the compiler, such as '-O0 helper.c'", read_text, FIELD(flags)},
    {"in-process", NULL, "run it in this process, for gdb: a crash is then ours", read_switch,
     FIELD(in_process)},
    {"allow-prints", NULL, "let a plug-in print to standard output", read_switch, FIELD(allow_prints)},
    {"time-limit", "TIME", "for one query, such as 500ms", read_seconds, FIELD(time_limit)},
    {"memory-limit", "SIZE", "for the solver, such as 512M", read_bytes, FIELD(memory_limit)},
    {0},
};

candidate_options solver_settings_candidate(const solver_settings *settings) {
    return (candidate_options){.sanitize = settings->sanitize,
                               .flags = settings->flags,
                               .bound = settings->bound,
                               .conventions = settings->conventions};
}

runner_options solver_settings_runner(const solver_settings *settings) {
    return (runner_options){.in_process = settings->in_process,
                            .allow_prints = settings->allow_prints,
                            .seconds = settings->time_limit,
                            .memory_limit = settings->memory_limit};
}

bool solver_settings_open(const solver_settings *settings, candidate_list *solvers, gb_error *error) {
    if (settings->sanitize && settings->in_process)
        return fail(error, "--sanitize needs a worker process, so it cannot go with --in-process");
    const struct {
        const text_list *names;
        candidate *(*open)(const char *name, const candidate_options *options, gb_error *error);
    } ways_in[] = {{&settings->solvers, candidate_open},
                   {&settings->programs, candidate_open_program},
                   {&settings->protocols, candidate_open_protocol},
                   {&settings->entries, candidate_open_gppc}};

    candidate_options options = solver_settings_candidate(settings);
    for (size_t way = 0; way < COUNT_OF(ways_in); way++) {
        for (size_t i = 0; i < ways_in[way].names->count; i++) {
            candidate *solver = ways_in[way].open(ways_in[way].names->items[i], &options, error);
            if (!solver) {
                candidate_list_close(solvers);
                return false;
            }
            LIST_PUSH(solvers, solver);
        }
    }
    return true;
}

candidate *solver_settings_open_one(const solver_settings *settings, const char *fallback, gb_error *error) {
    size_t named = settings->solvers.count + settings->programs.count + settings->protocols.count +
                   settings->entries.count;
    if (named > 1 || (named == 0 && !fallback)) {
        gb_fail(error, GB_INVALID, "name one solver, not %zu", named);
        return NULL;
    }
    candidate_options options = solver_settings_candidate(settings);
    if (named == 0) return candidate_open(fallback, &options, error);
    candidate_list solvers = {0};
    candidate *solver =
        solver_settings_open(settings, &solvers, error) && solvers.count ? solvers.items[0] : NULL;
    LIST_FREE(&solvers);
    return solver;
}
