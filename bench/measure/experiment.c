#include "measure/experiment.h"

#include <limits.h>
#include <string.h>

#include "support/files.h"
#include "support/json_shape.h"
#include "support/parse.h"
#include "support/resources.h"

static void sweep_free(experiment_sweep *parsed) {
    free(parsed->name);
    free(parsed->query_kind);
    text_list_free(&parsed->solvers);
    workload_request_free(&parsed->request);
}

/* ---- One key ------------------------------------------------------------------------------ */

static bool is(const char *key, const char *name) { return strcmp(key, name) == 0; }

static char *locate(const experiment_sweep *parsed, const char *file) {
    return file[0] == '/' ? text_copy(file) : path_join(parsed->folder, file);
}

static bool set_count(int *field, const char *text, gb_error *error) {
    int64_t value;
    if (!parse_integer(text, 1, INT_MAX, &value, error)) return false;
    *field = (int)value;
    return true;
}

static bool set_switch(bool *field, const char *text, gb_error *error) {
    *field = is(text, "yes");
    return is(text, "yes") || is(text, "no") || fail(error, "expected true or false");
}

static bool set_text(char **field, const char *text) {
    free(*field);
    *field = text_copy(text);
    return true;
}

/* The keys that take a list. */
static const struct {
    const char *key;
    size_t offset;
} lists[] = {
    {"families", offsetof(experiment_sweep, request.families)},
    {"sizes", offsetof(experiment_sweep, request.sizes)},
    {"densities", offsetof(experiment_sweep, request.densities)},
    {"tasks", offsetof(experiment_sweep, request.tasks)},
    {"threads", offsetof(experiment_sweep, request.threads)},
    {"map", offsetof(experiment_sweep, request.maps)},
    {"scen", offsetof(experiment_sweep, request.scenarios)},
    {"solvers", offsetof(experiment_sweep, solvers)},
};

/* Its place in `lists`, or -1. */
static int list_index(const char *key) {
    for (int i = 0; i < (int)COUNT_OF(lists); i++)
        if (is(key, lists[i].key)) return i;
    return -1;
}

bool experiment_key_takes_list(const char *key) {
    return list_index(key) >= 0 || rule_find(key) == RULE_TELEPORT || is(key, "wall") || is(key, "legend");
}

static bool set_value(experiment_sweep *parsed, const char *key, const char *text, gb_error *error) {
    workload_request *request = &parsed->request;
    int listed = list_index(key);
    if (listed >= 0) {
        text_list *list = (text_list *)((char *)parsed + lists[listed].offset);
        bool is_file = is(key, "map") || is(key, "scen") || (is(key, "solvers") && strpbrk(text, "./"));
        text_list_take(list, is_file ? locate(parsed, text) : text_copy(text));
        return true;
    }
    if (is(key, "name")) return set_text(&parsed->name, text);
    if (is(key, "query-kind")) return set_text(&parsed->query_kind, text);
    if (is(key, "queries")) return parse_query_count(text, 1, &request->queries, error);
    if (is(key, "maps")) return set_count(&request->map_count, text, error);
    if (is(key, "timed-queries")) return set_count(&parsed->timing.timed_queries, text, error);
    if (is(key, "edits")) return set_count(&request->edits, text, error);
    if (is(key, "repetitions")) return set_count(&parsed->timing.repetitions, text, error);
    if (is(key, "min-time")) return parse_seconds(text, &parsed->timing.min_seconds, error);
    if (is(key, "whole-process")) return set_switch(&parsed->timing.whole_process, text, error);
    if (is(key, "explain")) return set_switch(&parsed->timing.explain, text, error);
    if (is(key, "simulate")) return set_switch(&parsed->timing.simulate, text, error);
    if (is(key, "threshold") && is(text, "0")) return true; /* which stands for the default */
    if (is_reading_option(key)) return read_options_set(&request->reading, key, text, error);
    if (rule_find(key) != RULE_COUNT) return rule_choices_set(&request->rules, key, text, error);
    static const char *const parameters[] = {"seed", "corridor", "loops",       "room",
                                             "keys", "tank",     "teleporters", "costs"};
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        if (is(key, parameters[i])) return recipe_set(&request->recipe, key, text, error);
    return fail(error, "a sweep has no such key");
}

static bool set_scalar(experiment_sweep *parsed, const char *key, const json_t *value, gb_error *error) {
    if (json_is_string(value)) return set_value(parsed, key, json_string_value(value), error);
    if (json_is_boolean(value)) return set_value(parsed, key, json_is_true(value) ? "yes" : "no", error);
    if (json_is_real(value)) return set_value(parsed, key, label_exact(json_real_value(value)).text, error);
    if (!json_is_integer(value)) return fail(error, "expected text, a number, true or false");
    label digits;
    snprintf(digits.text, sizeof digits.text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return set_value(parsed, key, digits.text, error);
}

static bool set_key(experiment_sweep *parsed, const char *key, const json_t *value, gb_error *error) {
    if (!json_is_array(value)) return set_scalar(parsed, key, value, error);
    if (!experiment_key_takes_list(key))
        return set_scalar(parsed, key, json_array_get(value, 0), error) &&
               fail(error, "takes one value: write a sweep for each");
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!set_scalar(parsed, key, json_array_get(value, i), error)) return false;
    return json_array_size(value) > 0 || fail(error, "the list is empty");
}

/* ---- The file ----------------------------------------------------------------------------- */

timing_settings timing_overridden(timing_settings own, timing_settings given) {
    if (given.repetitions) own.repetitions = given.repetitions;
    if (given.min_seconds > 0) own.min_seconds = given.min_seconds;
    if (given.timed_queries) own.timed_queries = given.timed_queries;
    own.whole_process |= given.whole_process;
    own.explain |= given.explain;
    own.simulate |= given.simulate;
    return own;
}

typedef struct {
    bench_plan *plan;
    const experiment_overrides *overrides;
} sweep_target;

static bool add_to_plan(void *context, experiment_sweep *parsed, gb_error *error) {
    const sweep_target *target = context;
    bench_plan *plan = target->plan;
    timing_settings timing = timing_overridden(parsed->timing, target->overrides->timing);
    if (!read_options_override(&parsed->request.reading, target->overrides->reading, error)) return false;
    if (target->overrides->solvers->count > 0)
        return plan_add_sweep(plan, parsed->name, &parsed->request, target->overrides->solvers, timing,
                              error);

    if (parsed->solvers.count == 0) text_list_add(&parsed->solvers, "all");
    solver_choice chosen = {0};
    bool added = true;
    for (size_t i = 0; added && i < parsed->solvers.count; i++)
        added = plan_open_solvers(plan, parsed->solvers.items[i], &chosen, error);
    /* A group may be empty, as the peers are where none was built. */
    added = added && (chosen.count == 0 ||
                      plan_add_sweep(plan, parsed->name, &parsed->request, &chosen, timing, error));
    LIST_FREE(&chosen);
    return added;
}

static bool read_sweep(json_t *sweep, json_t *defaults, experiment_sweep *parsed, gb_error *error) {
    if (!json_is_object(sweep)) return fail(error, "expected an object");
    json_t *keys = json_copy(sweep), *value;
    json_object_update_missing(keys, defaults);
    bool read = true;
    const char *key;
    json_object_foreach(keys, key, value) {
        read = read && (set_key(parsed, key, value, error) || fail_within(error, "\"%s\"", key));
    }
    parsed->request.query_kind = parsed->query_kind;
    json_decref(keys);
    return read;
}

static bool check_top_level(json_t *experiment, gb_error *error) {
    const char *kind = json_string_value(json_object_get(experiment, "kind")), *key;
    if (!kind || !is(kind, "gridbench-experiment"))
        return fail(error, "not an experiment: it lacks \"kind\": \"gridbench-experiment\"");
    if (!json_check_schema(experiment, EXPERIMENT_SCHEMA, error)) return false;
    json_t *value;
    json_object_foreach(experiment, key, value) {
        if (is(key, "defaults") && !json_is_object(value))
            return fail(error, "\"defaults\" must be an object");
        if (!is(key, "schema") && !is(key, "kind") && !is(key, "name") && !is(key, "summary") &&
            !is(key, "defaults") && !is(key, "sweeps"))
            return fail(error, "an experiment has no key \"%s\"", key);
    }
    return json_array_size(json_object_get(experiment, "sweeps")) > 0 ||
           fail(error, "\"sweeps\" must be a list of at least one sweep");
}

static char *find_experiment(const char *name, gb_error *error) {
    if (strpbrk(name, "./") || is(name, "-") || (path_exists(name) && !path_is_folder(name)))
        return text_copy(name);
    char *relative = text_format("bench/experiments/%s.json", name), *path = resource_path(relative);
    free(relative);
    if (path && path_exists(path)) return path;
    free(path);
    gb_fail(error, GB_INVALID, "there is no experiment \"%s\": give a file, quick, full, speed or cliffs",
            name);
    return NULL;
}

bool experiment_read(json_t *experiment, const char *folder, sweep_visitor *visit, void *context,
                     gb_error *error) {
    if (!check_top_level(experiment, error)) return false;
    const json_t *sweeps = json_object_get(experiment, "sweeps");
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        experiment_sweep parsed = {.folder = folder, .request = DEFAULT_WORKLOAD_REQUEST};
        bool done =
            read_sweep(json_array_get(sweeps, i), json_object_get(experiment, "defaults"), &parsed, error);
        if (done && visit) done = visit(context, &parsed, error);
        sweep_free(&parsed);
        if (!done) return fail_within(error, "sweep %zu", i + 1);
    }
    return true;
}

bool experiment_add(bench_plan *plan, const char *name, const experiment_overrides *overrides,
                    gb_error *error) {
    char *path = find_experiment(name, error);
    if (!path) return false;
    char *folder = path_folder(path);
    plan->experiment = json_read(path, error);
    bool added = plan->experiment && (experiment_read(plan->experiment, folder, add_to_plan,
                                                      &(sweep_target){plan, overrides}, error) ||
                                      fail_within(error, "%s", path));
    free(folder);
    free(path);
    return added;
}
