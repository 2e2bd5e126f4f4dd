/* A workload's record has its family, size and density. All else is read from the recorded command, and
 * from the experiment's sweep, whose keys are the names of options. */
#include "regress/suggested_duel.h"

#include <string.h>

#include "isolate/built_in.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/process.h"

/* The options of `bench` that mean the same to `duel`, and that hold for every workload of a sweep. */
static const char *const shared_options[] = {
    "seed",     "queries",     "query-kind",    "edits",   "corridor",    "loops",
    "room",     "keys",        "tank",          "costs",   "teleporters", "moves",
    "teleport", "cut-corners", "breaks",        "energy",  "order",       "format",
    "wall",     "minimize",    "heuristic",     "bound",   "time-limit",  "memory-limit",
    "cflags",   "maps",        "diagonal-cost", "pricing", "conventions",
};
static const char *const shared_switches[] = {"torus", "no-torus", "allow-prints"};

/* ---- What `bench` was asked for ----------------------------------------------------------- */

/* Undoes shell_join. wordexp() would also expand any variable that a run file names. */
static text_list split_command(const char *line) {
    text_list words = {0};
    char *word = must_allocate(strlen(line) + 1, 1);
    while (*line) {
        size_t length = 0;
        for (bool quoted = false; *line && (quoted || *line != ' '); line++) {
            if (*line == '\'') {
                quoted = !quoted;
                continue;
            }
            if (!quoted && *line == '\\' && line[1]) line++;
            word[length++] = *line;
        }
        word[length] = '\0';
        text_list_add(&words, word);
        line += strspn(line, " ");
    }
    free(word);
    return words;
}

static char *value_text(const json_t *value) {
    if (json_is_string(value)) return text_copy(json_string_value(value));
    if (json_is_integer(value)) return text_format("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return text_copy(label_exact(json_number_value(value)).text);
}

static void add_option(text_list *words, const char *name, const json_t *value) {
    if (!value || json_is_null(value)) return;
    text_list_take(words, text_format(json_is_false(value) ? "--no-%s" : "--%s", name));
    if (!json_is_boolean(value)) text_list_take(words, value_text(value));
}

/* The first sweep that asked for the workload. NULL if there is none, or if several without names may have.
 */
static json_t *find_sweep(const json_t *experiment, const run_workload *workload) {
    const json_t *sweeps = json_object_get(experiment, "sweeps");
    const json_t *name = json_array_get(json_object_get(workload->json, "sweeps"), 0);
    json_t *unnamed = NULL;
    size_t unnamed_count = 0;
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        json_t *sweep = json_array_get(sweeps, i);
        if (json_equal(json_object_get(sweep, "name"), name)) return sweep;
        if (json_object_get(sweep, "name")) continue;
        unnamed = sweep;
        unnamed_count++;
    }
    return unnamed_count == 1 ? unnamed : NULL;
}

/* Over the experiment's defaults. */
static json_t *sweep_keys(const run_file *run, const run_workload *workload) {
    const json_t *experiment = json_object_get(run->json, "experiment");
    json_t *keys = json_object();
    json_object_update(keys, json_object_get(experiment, "defaults"));
    json_object_update(keys, find_sweep(experiment, workload));
    return keys;
}

/* The values that an option has among the words, as "--name value" or "--name=value". */
static void find_values(const text_list *words, const char *name, text_list *values) {
    char *option = text_format("--%s=", name);
    size_t length = strlen(option) - 1;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (strncmp(word, option, length) != 0) continue;
        if (word[length] == '=') text_list_add(values, word + length + 1);
        if (word[length] == '\0' && i + 1 < words->count) text_list_add(values, words->items[i + 1]);
    }
    free(option);
}

static bool has_word(const text_list *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0) return true;
    return false;
}

/* An experiment's files are relative to its own folder. */
static void add_sweep_file(text_list *words, const char *option, const char *folder, const char *name) {
    if (!name) return;
    bool is_relative_file = strpbrk(name, "./") && *name != '/' && strcmp(folder, ".") != 0;
    text_list_add(words, option);
    text_list_take(words, is_relative_file ? path_join(folder, name) : text_copy(name));
}

static bool names_solvers(const text_list *words) {
    static const char *const options[] = {"solver", "solvers", "program", "protocol", "gppc"};
    text_list values = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++) find_values(words, options[i], &values);
    bool any = values.count > 0;
    text_list_free(&values);
    return any;
}

/* The recorded command, and after it the sweep's keys as options. */
static text_list asked_words(const run_file *run, const run_workload *workload) {
    text_list words = split_command(run->command), experiment = {0};
    find_values(&words, "experiment", &experiment);
    char *folder = path_folder(experiment.count > 0 ? experiment.items[0] : ".");
    bool overrides_solvers = names_solvers(&words);
    json_t *keys = sweep_keys(run, workload), *value;
    const char *key;
    json_object_foreach(keys, key, value) {
        size_t count = json_is_array(value) ? json_array_size(value) : 1;
        for (size_t i = 0; i < count; i++) {
            const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
            if (strcmp(key, "scen") == 0 || strcmp(key, "map") == 0) {
                add_sweep_file(&words, "--map", folder, json_string_value(item));
            } else if (strcmp(key, "solvers") != 0) {
                add_option(&words, key, item);
            } else if (!overrides_solvers) {
                add_sweep_file(&words, "--solver", folder, json_string_value(item));
            }
        }
    }
    json_decref(keys);
    free(folder);
    text_list_free(&experiment);
    return words;
}

/* ---- The workload ------------------------------------------------------------------------- */

static bool is_only_map(const run_file *run, const char *map) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        const char *other = json_text_at(run->workloads.items[i].json, "map");
        if (other && strcmp(other, map) != 0) return false;
    }
    return true;
}

/* A workload records its map, but not its scenario. That is arena.map.scen or arena-1.scen for arena.map,
 * or any scenario if the run has no other map. */
static void add_scenarios(text_list *words, const text_list *asked, const run_file *run, const char *map) {
    const char *map_name = path_name(map);
    for (size_t i = 0; i < asked->count; i++) {
        const char *word = asked->items[i], *equals = strchr(word, '=');
        if (!text_ends_with(word, ".scen")) continue;
        const char *scenario = text_starts_with(word, "--") && equals ? equals + 1 : word;
        bool is_named_alike = strncmp(path_name(scenario), map_name, strcspn(map_name, ".")) == 0;
        if (!is_named_alike && !is_only_map(run, map)) continue;
        text_list_add(words, "--scen");
        text_list_add(words, scenario);
    }
}

static void add_map(text_list *words, const text_list *asked, const run_file *run,
                    const run_workload *workload) {
    const char *file = json_text_at(workload->json, "map");
    if (file) {
        add_option(words, "map", json_object_get(workload->json, "map"));
        add_scenarios(words, asked, run, file);
        return;
    }
    add_option(words, "families", json_object_get(workload->json, "family"));
    text_list_add(words, "--sizes");
    text_list_take(words, text_format("%dx%d", workload->rows, workload->cols));
    add_option(words, "densities", json_object_get(workload->json, "density"));
}

static char *workload_options(const text_list *asked, const run_file *run, const run_workload *workload) {
    text_list words = {0};
    add_map(&words, asked, run, workload);
    if (strcmp(workload->task, "queries") != 0)
        add_option(&words, "tasks", json_object_get(workload->json, "task"));
    if (workload->threads > 1) add_option(&words, "threads", json_object_get(workload->json, "threads"));
    for (size_t i = 0; i < COUNT_OF(shared_options); i++) {
        text_list values = {0};
        find_values(asked, shared_options[i], &values);
        for (size_t k = 0; k < values.count; k++) {
            text_list_take(&words, text_format("--%s", shared_options[i]));
            text_list_add(&words, values.items[k]);
        }
        text_list_free(&values);
    }
    for (size_t i = 0; i < COUNT_OF(shared_switches); i++) {
        char *option = text_format("--%s", shared_switches[i]);
        if (has_word(asked, option)) text_list_add(&words, option);
        free(option);
    }
    char *line = shell_join(&words);
    text_list_free(&words);
    return line;
}

/* ---- The solver --------------------------------------------------------------------------- */

/* The users' own solvers, in the order that `bench` runs them. A command is no file, so it is "". */
static text_list own_solvers(const text_list *asked) {
    text_list named = {0}, commands = {0}, own = {0};
    for (size_t i = 0; i < asked->count; i++) {
        text_list here = {.items = asked->items + i, .count = i + 1 < asked->count ? 2 : 1}, lists = {0};
        if (!text_starts_with(here.items[0], "--solver")) continue;
        if (strchr(here.items[0], '=')) here.count = 1;
        find_values(&here, "solver", &named);
        find_values(&here, "solvers", &lists);
        if (lists.count > 0) text_list_split(&named, lists.items[0], ',');
        text_list_free(&lists);
    }
    for (size_t i = 0; i < named.count; i++)
        if (strpbrk(named.items[i], "./") && !has_word(&own, named.items[i]))
            text_list_add(&own, named.items[i]);
    find_values(asked, "program", &commands);
    find_values(asked, "protocol", &commands);
    for (size_t i = 0; i < commands.count; i++) text_list_add(&own, "");
    find_values(asked, "gppc", &own);
    text_list_free(&named);
    text_list_free(&commands);
    return own;
}

/* A result has the name that its solver gave itself, so only its place tells which file that was. */
static char *solver_file(const text_list *asked, const run_result *result) {
    size_t place = 0, count = 0;
    for (size_t i = 0; i < result->workload->results.count; i++) {
        const run_result *other = result->workload->results.items[i];
        if (other == result) place = count;
        count += !other->peer && !find_built_in(other->solver);
    }
    text_list own = own_solvers(asked);
    char *file = place < own.count && own.count == count ? text_copy(own.items[place]) : NULL;
    text_list_free(&own);
    return file;
}

/* The longest end of an absolute path that is a file of the commit; or NULL. */
static char *path_within_commit(const char *commit, const char *path) {
    for (const char *slash = path; slash; slash = strchr(slash + 1, '/')) {
        char *object = text_format("%s:%s", commit, slash + 1);
        char *argv[] = {"git", "cat-file", "-e", object, NULL};
        bool exists = slash[1] && process_check(&(process_spec){.argv = argv, .seconds = 20}, NULL, NULL);
        free(object);
        if (exists) return text_copy(slash + 1);
    }
    return NULL;
}

/* What follows "COMMIT:" in a side of the duel; or NULL if a commit does not hold the solver's source. */
static char *solver_in_commit(const run_file *run, const text_list *asked, const run_result *result) {
    if (result->peer) return NULL;
    if (find_built_in(result->solver)) {
        const char *built_from = json_text_at(json_object_get(run->json, "build"), "commit");
        bool is_own_repository = built_from && text_starts_with(built_from, run->repository.commit);
        return is_own_repository ? text_copy(result->solver) : NULL;
    }
    char *file = solver_file(asked, result), *found = NULL;
    if (file && *file && !text_ends_with(file, ".so"))
        found = *file == '/' ? path_within_commit(run->repository.commit, file) : text_copy(file);
    free(file);
    return found;
}

/* ---- The commands ------------------------------------------------------------------------- */

static bool is_hash(const char *commit) {
    return commit && *commit && commit[strspn(commit, "0123456789abcdef")] == '\0';
}

static char *side_word(const char *commit, const char *solver) {
    char *side = solver ? text_format("%.12s:%s", commit, solver) : text_format("%.12s", commit);
    char *quoted = shell_quote(side);
    free(side);
    return quoted;
}

/* The solvers are NULL for a project's, which the options name. */
static void write_commands(const char *old_commit, const char *old_solver, const char *new_commit,
                           const char *new_solver, suggested_duel *suggested) {
    char *old = side_word(old_commit, old_solver), *new = side_word(new_commit, new_solver);
    char *head = side_word("HEAD", new_solver);
    suggested->duel = text_format("gridbench duel %s %s %s", old, new, suggested->options);
    suggested->bisect = text_format("git bisect start %.12s %.12s && git bisect run gridbench duel %s %s %s "
                                    "--bisect; git bisect reset",
                                    new_commit, old_commit, old, head, suggested->options);
    free(old);
    free(new);
    free(head);
}

/* False unless the solver is one of a project's. */
static bool add_project_options(const text_list *asked, const run_result *result, suggested_duel *suggested) {
    text_list files = {0};
    find_values(asked, "project", &files);
    bool is_in_project = files.count > 0 && !result->peer && !find_built_in(result->solver);
    if (is_in_project) {
        char *file = shell_quote(files.items[files.count - 1]), *name = shell_quote(result->solver);
        char *options = text_format("--project %s --solver %s %s", file, name, suggested->options);
        free(suggested->options);
        suggested->options = options;
        free(name);
        free(file);
    }
    text_list_free(&files);
    return is_in_project;
}

suggested_duel suggest_duel(const run_file *before, const run_file *after, const run_result *result) {
    const run_result *earlier = run_file_find_result(before, result->solver, result->workload->name);
    text_list asked = asked_words(after, result->workload);
    suggested_duel suggested = {.options = workload_options(&asked, after, result->workload)};
    const char *old_commit = before->repository.commit, *new_commit = after->repository.commit;
    bool has_commits = is_hash(old_commit) && is_hash(new_commit) && strcmp(old_commit, new_commit) != 0;
    if (has_commits && add_project_options(&asked, result, &suggested)) {
        write_commands(old_commit, NULL, new_commit, NULL, &suggested);
    } else if (has_commits) {
        /* The file may have moved between the commits. */
        text_list asked_before = asked_words(before, earlier->workload);
        char *old_solver = solver_in_commit(before, &asked_before, earlier);
        char *new_solver = solver_in_commit(after, &asked, result);
        if (old_solver && new_solver)
            write_commands(old_commit, old_solver, new_commit, new_solver, &suggested);
        free(old_solver);
        free(new_solver);
        text_list_free(&asked_before);
    }
    text_list_free(&asked);
    const json_t *experiment = json_object_get(after->json, "experiment");
    suggested.lacks_sweep = json_is_object(experiment) && !find_sweep(experiment, result->workload);
    return suggested;
}

void suggested_duel_free(suggested_duel *suggested) {
    free(suggested->duel);
    free(suggested->bisect);
    free(suggested->options);
}
