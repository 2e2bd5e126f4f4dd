#include "isolate/candidate.h"

#include <gridbench/pathfinder.h>

#include <string.h>
#include <unistd.h>

#include "isolate/cses.h"
#include "support/files.h"
#include "support/parse.h"

bool candidate_parse_bound(const char *text, double *bound, gb_error *error) {
    *bound = GB_ANY_ROUTE;
    return strcmp(text, "any") == 0 || parse_number(text, 1, INFINITY, bound, NULL) ||
           fail(error, "expected a ratio from 1 up, or 'any', not '%s'", text);
}

void candidate_options_to_words(const candidate_options *options, text_list *words) {
    if (options->bound > 0) {
        text_list_add(words, "--bound");
        text_list_add(words, isinf(options->bound) ? "any" : label_exact(options->bound).text);
    }
    if (options->conventions) {
        text_list_add(words, "--conventions");
        text_list_take(words, conventions_to_text(options->conventions));
    }
    if (options->sanitize) text_list_add(words, "--sanitize");
    if (options->flags) {
        text_list_add(words, "--cflags");
        text_list_add(words, options->flags);
    }
}

void candidate_set_text(char **field, const char *text, size_t max_size) {
    if (!text || !*text || max_size == 0) return;
    char *printable = text_printable(text, strnlen(text, max_size));
    for (char *at = printable; (at = strpbrk(at, "\n\t"));) *at = ' ';
    free(*field);
    *field = printable;
}

void candidate_set_description(candidate *solver, const wire_description *about, const wire_habits *habits) {
    candidate_set_text(&solver->name, about->name, sizeof about->name);
    candidate_set_text(&solver->representation, about->representation, sizeof about->representation);
    candidate_set_text(&solver->search, about->search, sizeof about->search);
    candidate_set_text(&solver->summary, about->summary, sizeof about->summary);
    solver->features = about->features & (GB_EVERY_FEATURE | GB_PRICE_RULES);
    solver->flags = about->flags;
    solver->bound = about->bound;
    solver->max_side = about->max_side;
    solver->max_cells = about->max_cells;
    solver->observable = about->observable;
    solver->computes_fields = about->computes_fields;
    solver->has_old_worker = !habits;
    if (!habits) return;
    solver->conventions = habits->conventions & EVERY_CONVENTION;
    solver->corner_rules = habits->corner_rules;
}

void candidate_close(candidate *solver) {
    if (!solver) return;
    gppc_indexes_destroy(solver->indexes);
    if (solver->build_folder) folder_remove(solver->build_folder);
    char *texts[] = {solver->name,    solver->representation, solver->search, solver->summary,
                     solver->library, solver->built_in_name,  solver->folder, solver->build_folder};
    for (size_t i = 0; i < COUNT_OF(texts); i++) free(texts[i]);
    for (size_t i = 0; i < solver->locks.count; i++) close(solver->locks.items[i]);
    LIST_FREE(&solver->locks);
    free(solver->tree);
    json_decref(solver->rules);
    text_list_free(&solver->words);
    text_list_free(&solver->command);
    text_list_free(&solver->environment);
    free(solver);
}

void candidate_list_close(candidate_list *solvers) {
    for (size_t i = 0; i < solvers->count; i++) candidate_close(solvers->items[i]);
    LIST_FREE(solvers);
}

/* The candidate as a gb_solver without hooks, for the library's checks of features and bounds. */
static gb_solver descriptor_of(const candidate *solver) {
    return (gb_solver){GB_SOLVER_HEADER,
                       .name = solver->name,
                       .features = solver->features,
                       .flags = solver->flags,
                       .bound = solver->bound,
                       .max_side = solver->max_side,
                       .max_cells = solver->max_cells,
                       .corner_rules = solver->corner_rules};
}

/* The rules count here even where they change no answer yet, since an edit can make them matter. */
static bool worker_knows_rules(const candidate *solver, const gb_world *world, gb_error *error) {
    bool are_usual = world->rules.pricing == GB_PRICING_ENTER && gb_diagonal_cost(world) == GB_SQRT2;
    if (are_usual || !solver->has_old_worker) return true;
    gb_fail(error, GB_UNSUPPORTED, "%s runs in a gridbench that has no --diagonal-cost or --pricing",
            solver->name);
    return false;
}

bool candidate_accepts(const candidate *solver, const gb_world *world, gb_task task, gb_error *error) {
    if (!worker_knows_rules(solver, world, error)) return false;
    if (task == GB_TASK_PATHS && !conventions_allow_world(solver->conventions, world, error)) return false;
    if (solver->built_in) return gb_solver_accepts(solver->built_in, world, task, error) == GB_OK;
    gb_solver descriptor = descriptor_of(solver);
    if (gb_solver_accepts(&descriptor, world, GB_TASK_PATHS, error) != GB_OK) return false;
    if (task != GB_TASK_FIELDS || solver->computes_fields) return true;
    gb_fail(error, GB_UNSUPPORTED, "%s does not support fields", solver->name);
    return false;
}

bool candidate_takes_query(const candidate *solver, const gb_world *world, gb_query query) {
    if (solver->kind == CANDIDATE_PROGRAM && !cses_can_ask(world, query)) return false;
    return !conventions_against_query(solver->conventions, world, query);
}

gb_error candidate_why_not_asked(const candidate *solver, const gb_world *world, gb_query query) {
    gb_error why;
    uint32_t against = conventions_against_query(solver->conventions, world, query);
    gb_fail(&why, GB_UNSUPPORTED, "%s cannot be asked this query%s%s", solver->name,
            against ? ", since it has the convention " : "", against ? convention_name(against) : "");
    return why;
}

double candidate_bound(const candidate *solver, const gb_world *world) {
    gb_solver descriptor = descriptor_of(solver);
    return gb_solver_bound(&descriptor, world);
}

bool candidate_rules_agree(const candidate *one, const candidate *other) {
    return json_object_size(one->rules) + json_object_size(other->rules) == 0 ||
           json_equal(one->rules, other->rules);
}
