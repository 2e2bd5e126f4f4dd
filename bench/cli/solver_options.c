#include "solver_options.h"

#include <string.h>

#include "given_options.h"
#include "measure/plan.h"

static bool read_bound(const char *text, void *field, gb_error *error) {
    return candidate_parse_bound(text, field, error);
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
    {"project", "FILE", "the solvers of a project file, built by its commands; --solver picks among them",
     read_text, FIELD(project)},
    {"bound", "RATIO", "hold its paths to this multiple of the optimum, or to 'any' route", read_bound,
     FIELD(bound)},
    {"conventions", "A,B",
     "your solver's own habits: reversed, no-start, waypoints, xy, float32, open-endpoints, "
     "distinct-endpoints, reachable-only",
     read_conventions, FIELD(conventions)},
    {"sanitize", NULL, "compile it with the address and undefined-behaviour sanitizers", read_switch,
     FIELD(sanitize)},
    {"cflags", "FLAGS",
     "more words for the compiler, such as '-O0 helper.c'. Like --bound, --conventions and the rules, it "
     "holds for every solver if it is given once, and otherwise for those that it follows",
     read_text, FIELD(flags)},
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

/* ---- A solver's own options --------------------------------------------------------------- */

/* NULL if the option was not given. */
static const char *last_value_for(size_t place, const char *name) {
    value_list values = {0};
    given_values_for(place, name, &values);
    const char *last = values.count ? values.items[values.count - 1] : NULL;
    LIST_FREE(&values);
    return last;
}

candidate_options solver_settings_candidate_at(const solver_settings *settings, size_t place) {
    candidate_options options = {.sanitize = settings->sanitize, .flags = last_value_for(place, "cflags")};
    const char *bound = last_value_for(place, "bound");
    if (bound) candidate_parse_bound(bound, &options.bound, NULL);
    value_list conventions = {0};
    given_values_for(place, "conventions", &conventions);
    for (size_t i = 0; i < conventions.count; i++)
        conventions_parse(conventions.items[i], &options.conventions, NULL);
    LIST_FREE(&conventions);
    return options;
}

/* The command line's rules override a project's. The command applies the last of each to every solver, so
 * only one that differs from that is the solver's own. Teleporters add up, and are no solver's own. */
static void set_own_rules(candidate *solver, size_t place) {
    if (!solver->rules) solver->rules = json_object();
    for (rule_id rule = 0; rule < RULE_TELEPORT; rule++) {
        const char *name = rule_name(rule), *own = last_value_for(place, name);
        if (option_is_given(name) || (rule == RULE_TORUS && option_is_given("no-torus")))
            json_object_del(solver->rules, name);
        if (own && strcmp(own, last_value_for(SIZE_MAX, name)) != 0)
            json_object_set_new(solver->rules, name, json_text(own));
    }
}

void solver_options_find_split_rules(text_list *warnings) {
    for (rule_id rule = 0; rule < RULE_TELEPORT; rule++) {
        const char *name = rule_name(rule);
        const char *first = last_value_for(0, name), *last = last_value_for(SIZE_MAX, name);
        if (first && strcmp(first, last) != 0)
            text_list_take(warnings,
                           text_format("the two sides of a duel share their rules, so --%s %s holds "
                                       "for both, and --%s %s for neither",
                                       name, last, name, first));
    }
}

/* ---- Opening them ------------------------------------------------------------------------- */

static bool add_solver(candidate_list *solvers, candidate *solver, size_t place) {
    if (!solver) return false;
    set_own_rules(solver, place);
    LIST_PUSH(solvers, solver);
    return true;
}

static bool check_settings(const solver_settings *settings, gb_error *error) {
    return !settings->sanitize || !settings->in_process ||
           fail(error, "--sanitize needs a worker process, so it cannot go with --in-process");
}

static bool add_from_project(const solver_settings *settings, const project_revision *revision,
                             const project_solver *described, size_t place, candidate_list *solvers,
                             gb_error *error) {
    candidate_options options = solver_settings_candidate_at(settings, place);
    return add_solver(solvers, project_open_solver(revision, described, &options, error), place);
}

bool solver_settings_open_project(const solver_settings *settings, const project_revision *revision,
                                  candidate_list *solvers, gb_error *error) {
    const project *owner = revision->owner;
    size_t before = solvers->count;
    bool opened = check_settings(settings, error);
    for (size_t i = 0; opened && i < settings->solvers.count; i++) {
        const project_solver *named = project_find_solver(owner, settings->solvers.items[i]);
        if (named)
            opened =
                add_from_project(settings, revision, named, given_solver_place("solver", i), solvers, error);
    }
    bool takes_all = solvers->count == before;
    for (size_t i = 0; opened && takes_all && i < owner->solvers.count; i++)
        opened = add_from_project(settings, revision, &owner->solvers.items[i], SIZE_MAX, solvers, error);
    return opened;
}

static bool open_by_name(const solver_settings *settings, size_t index, bool takes_groups,
                         candidate_list *solvers, gb_error *error) {
    size_t place = given_solver_place("solver", index);
    candidate_options options = solver_settings_candidate_at(settings, place);
    text_list members = {0};
    if (takes_groups)
        plan_expand_group(settings->solvers.items[index], &members);
    else
        text_list_add(&members, settings->solvers.items[index]);
    bool opened = true;
    for (size_t i = 0; opened && i < members.count; i++)
        opened = add_solver(solvers, candidate_open(members.items[i], &options, error), place);
    text_list_free(&members);
    return opened;
}

bool solver_settings_open_named(const solver_settings *settings, const project *owner, bool takes_groups,
                                candidate_list *solvers, gb_error *error) {
    if (!check_settings(settings, error)) return false;
    for (size_t i = 0; i < settings->solvers.count; i++) {
        if (owner && project_find_solver(owner, settings->solvers.items[i])) continue;
        if (!open_by_name(settings, i, takes_groups, solvers, error)) return false;
    }
    const struct {
        const char *option;
        const text_list *names;
        candidate *(*open)(const char *name, const candidate_options *options, gb_error *error);
    } ways_in[] = {{"program", &settings->programs, candidate_open_program},
                   {"protocol", &settings->protocols, candidate_open_protocol},
                   {"gppc", &settings->entries, candidate_open_gppc}};
    for (size_t way = 0; way < COUNT_OF(ways_in); way++) {
        for (size_t i = 0; i < ways_in[way].names->count; i++) {
            size_t place = given_solver_place(ways_in[way].option, i);
            candidate_options options = solver_settings_candidate_at(settings, place);
            candidate *solver = ways_in[way].open(ways_in[way].names->items[i], &options, error);
            if (!add_solver(solvers, solver, place)) return false;
        }
    }
    return true;
}

bool solver_settings_open(const solver_settings *settings, candidate_list *solvers, gb_error *error) {
    project loaded = {0};
    project_revision today = {0};
    bool opened = !settings->project || (project_load(settings->project, &loaded, error) &&
                                         project_revision_find(&loaded, NULL, &today, error) &&
                                         solver_settings_open_project(settings, &today, solvers, error));
    opened = opened && solver_settings_open_named(settings, &loaded, false, solvers, error);
    if (!opened) candidate_list_close(solvers);
    project_revision_free(&today);
    project_free(&loaded);
    return opened;
}

candidate *solver_settings_open_one(const solver_settings *settings, const char *fallback, gb_error *error) {
    candidate_list solvers = {0};
    if (!solver_settings_open(settings, &solvers, error)) return NULL;
    candidate_options options = solver_settings_candidate(settings);
    candidate *solver = NULL;
    if (solvers.count == 1)
        solver = solvers.items[--solvers.count];
    else if (solvers.count == 0 && fallback)
        solver = candidate_open(fallback, &options, error);
    else
        gb_fail(error, GB_INVALID, "name one solver, not %zu", solvers.count);
    candidate_list_close(&solvers);
    return solver;
}
