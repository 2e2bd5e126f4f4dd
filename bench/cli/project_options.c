#include "project_options.h"

#include <string.h>

#include "given_options.h"
#include "measure/experiment.h"
#include "support/files.h"

/* ---- Options as a sweep's keys ------------------------------------------------------------ */

static void append_value(json_t *keys, const char *key, const char *text) {
    if (!json_object_get(keys, key)) json_object_set_new(keys, key, json_array());
    json_array_append_new(json_object_get(keys, key), json_text(text));
}

static void add_option(json_t *keys, const given_option *given) {
    const char *name = given->name;
    text_list values = {0};
    if (!given->text && text_starts_with(name, "no-"))
        json_object_set_new(keys, name + strlen("no-"), json_false());
    else if (!given->text)
        json_object_set_new(keys, name, json_true());
    else if (given->source->read == read_comma_list)
        text_list_split(&values, given->text, ',');
    else if (experiment_key_takes_list(name))
        text_list_add(&values, given->text);
    else
        json_object_set_new(keys, name, json_text(given->text));
    for (size_t i = 0; i < values.count; i++) append_value(keys, name, values.items[i]);
    text_list_free(&values);
}

/* A sweep's files are relative to the project, and these to the current folder. */
static void set_files(json_t *keys, const char *key, const text_list *files) {
    char *here = path_absolute(".");
    json_object_del(keys, key);
    for (size_t i = 0; i < files->count; i++) {
        char *whole = path_from(here, files->items[i]);
        append_value(keys, key, whole);
        free(whole);
    }
    free(here);
}

static json_t *given_keys(const workload_request *request, size_t offset) {
    json_t *keys = json_object();
    for (size_t i = 0; given_option_at(i); i++) {
        const given_option *given = given_option_at(i);
        if (given->source && given->offset >= offset && given->offset < offset + sizeof *request)
            add_option(keys, given);
    }
    set_files(keys, "map", &request->maps);
    set_files(keys, "scen", &request->scenarios);
    return keys;
}

static void remove_keys(json_t *object, const char *const *keys) {
    for (; *keys; keys++) json_object_del(object, *keys);
}

/* Files that are given take the place of all the sweep's maps, and sizes or families that of its files. */
static void lay_over(json_t *sweep, const workload_request *request, json_t *keys) {
    static const char *const file_keys[] = {"map", "scen", NULL};
    static const char *const generator_keys[] = {"families", "sizes",       "densities", "maps",
                                                 "corridor", "loops",       "room",      "keys",
                                                 "tank",     "teleporters", "costs",     NULL};
    bool has_files = request->maps.count || request->scenarios.count;
    bool generates = request->families.count || request->sizes.count;
    if (has_files || generates) remove_keys(sweep, file_keys);
    if (has_files && !generates) remove_keys(sweep, generator_keys);
    json_object_update(sweep, keys);
}

json_t *project_experiment_as_given(const project *owner, const workload_request *request, size_t offset) {
    json_t *experiment = project_experiment(owner), *keys = given_keys(request, offset);
    const json_t *sweeps = json_object_get(experiment, "sweeps");
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        json_object_update_missing(json_array_get(sweeps, i), json_object_get(experiment, "defaults"));
        lay_over(json_array_get(sweeps, i), request, keys);
    }
    json_object_del(experiment, "defaults");
    json_decref(keys);
    return experiment;
}

/* ---- A plan ------------------------------------------------------------------------------- */

bool plan_open_given_solvers(bench_plan *plan, const solver_settings *settings,
                             const project_revision *revision, solver_choice *chosen, gb_error *error) {
    plan->opening = solver_settings_candidate(settings);
    plan->running = solver_settings_runner(settings);
    candidate_list opened = {0};
    bool done = (!revision || solver_settings_open_project(settings, revision, &opened, error)) &&
                solver_settings_open_named(settings, revision ? revision->owner : NULL, true, &opened, error);
    for (size_t i = 0; i < opened.count; i++) plan_add_solver(plan, opened.items[i], chosen);
    LIST_FREE(&opened);
    if (!done) return false;
    return settings->solvers.count == 0 || chosen->count > 0 ||
           fail(error, "that group has no solvers in this build");
}

bool sweep_includes(const project *owner, const text_list *names, const candidate *solver) {
    const project_solver *described = project_find_solver(owner, solver->name);
    for (size_t i = 0; i < names->count; i++)
        if (project_solver_in_sweep(owner, names->items[i]) == described) return true;
    return names->count == 0 || !described;
}

typedef struct {
    bench_plan *plan;
    const project *owner;
    const solver_choice *chosen;
    timing_settings timing;
} sweep_target;

static bool add_sweep(void *context, experiment_sweep *sweep, gb_error *error) {
    const sweep_target *target = context;
    bench_plan *plan = target->plan;
    solver_choice included = {0};
    for (size_t i = 0; i < target->chosen->count; i++) {
        size_t place = target->chosen->items[i];
        if (sweep_includes(target->owner, &sweep->solvers, plan->solvers.items[place].solver))
            LIST_PUSH(&included, place);
    }
    bool added = true, is_overridden = option_is_given("solver") || option_is_given("solvers");
    for (size_t i = 0; added && !is_overridden && i < sweep->solvers.count; i++)
        if (!project_solver_in_sweep(target->owner, sweep->solvers.items[i]))
            added = plan_open_solvers(plan, sweep->solvers.items[i], &included, error);
    if (added && included.count > 0)
        added = plan_add_sweep(plan, sweep->name, &sweep->request, &included,
                               timing_overridden(sweep->timing, target->timing), error);
    LIST_FREE(&included);
    return added;
}

bool plan_add_project_sweeps(bench_plan *plan, const project *owner, json_t *experiment,
                             const solver_choice *chosen, timing_settings timing, gb_error *error) {
    plan->experiment = experiment;
    sweep_target target = {plan, owner, chosen, timing};
    if (!experiment_read(experiment, owner->folder, add_sweep, &target, error))
        return fail_within(error, "%s", path_name(owner->path));
    return plan->workloads.count > 0 || fail(error, "no sweep of the project has these solvers");
}
