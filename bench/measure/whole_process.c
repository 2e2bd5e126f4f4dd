#include "measure/whole_process.h"

#include <string.h>

#include "check/judge.h"
#include "isolate/conventions.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/process.h"
#include "support/resources.h"
#include "workload/write.h"

typedef struct {
    char *map_path, *export_path;
    size_t step_index;
    int runs;
    const runner_options *limits;
} hyperfine_setup;

bool whole_process_is_possible(gb_error *error) {
    char *found = process_find("hyperfine");
    bool possible = found != NULL;
    free(found);
    return possible ||
           fail(error, "timing whole processes needs hyperfine on PATH (Debian and Ubuntu: hyperfine)");
}

static void add_option(text_list *words, const char *name, char *value) {
    text_list_add(words, name);
    text_list_take(words, value);
}

static text_list solve_command(const measurement *measured, const hyperfine_setup *setup) {
    const candidate *solver = measured->timer.solver;
    gb_query query = measured->counted->problem.steps.items[setup->step_index].query;
    text_list words = {0};
    text_list_take(&words, program_path());
    add_option(&words, "solve", text_copy(setup->map_path));
    add_option(&words, "--from", text_format("%d,%d", query.start.row, query.start.col));
    add_option(&words, "--to", text_format("%d,%d", query.goal.row, query.goal.col));
    add_option(&words, "--memory-limit", text_format("%zu", setup->limits->memory_limit));
    if (setup->limits->seconds > 0)
        add_option(&words, "--time-limit", text_copy(label_exact(setup->limits->seconds).text));
    if (solver->kind != CANDIDATE_BUILT_IN && solver->bound > 1)
        add_option(&words, "--bound",
                   text_copy(isinf(solver->bound) ? "any" : label_exact(solver->bound).text));
    text_list_add(&words, "--json");
    /* The compiled library stands in for a source file, or the compiler would be what is timed. */
    if (solver->library && solver->kind == CANDIDATE_PLUGIN) {
        add_option(&words, "--solver", text_copy(solver->library));
        if (solver->conventions)
            add_option(&words, "--conventions", conventions_to_text(solver->conventions));
    } else {
        for (size_t i = 0; i < solver->words.count; i++) text_list_add(&words, solver->words.items[i]);
    }
    if (solver->kind == CANDIDATE_BUILT_IN || solver->kind == CANDIDATE_PLUGIN)
        text_list_add(&words, "--in-process");
    return words;
}

/* A plug-in that is allowed to print may do so before the answer, which is on the last line. */
static json_t *last_line_of(char *printed) {
    size_t length = strlen(printed);
    while (length > 0 && printed[length - 1] == '\n') printed[--length] = '\0';
    const char *line = strrchr(printed, '\n');
    return json_loads(line ? line : printed, 0, NULL);
}

static bool check_command(measurement *measured, const hyperfine_setup *setup, const text_list *command,
                          gb_error *error) {
    double seconds = setup->limits->seconds > 0 ? setup->limits->seconds : RUNNER_DEFAULT_SECONDS;
    char *printed = NULL;
    if (!process_check(&(process_spec){.argv = command->items, .seconds = 12 * seconds + 1}, &printed, error))
        return false;
    json_t *answer = last_line_of(printed);
    free(printed);
    if (!answer) return fail(error, "`gridbench solve` printed no JSON");
    bool reachable = json_is_true(json_object_get(answer, "reachable"));
    double cost = reachable ? json_number_value(json_object_get(answer, "cost")) : INFINITY;
    json_decref(answer);
    double checked = measured->answers[setup->step_index].cost;
    if (costs_equal(cost, checked)) return true;
    finding_set(&measured->timer.seen.found, FINDING_TIMED_DIFFERS, NO_MOVE,
                "in a process of its own the path costs %.12g, but the checked one cost %.12g", cost,
                checked);
    measured->timer.seen.found.step = setup->step_index;
    measured->timer.result = VERIFIED_WRONG;
    return true;
}

static bool read_export(measurement *measured, const char *path, gb_error *error) {
    json_t *exported = json_read(path, error);
    if (!exported) return false;
    const json_t *result = json_array_get(json_object_get(exported, "results"), 0);
    const json_t *times = json_object_get(result, "times");
    for (size_t i = 0; i < json_array_size(times); i++)
        LIST_PUSH(&measured->samples[TIMING_PROCESS], json_number_value(json_array_get(times, i)) * 1e9);
    measured->process_user_ns = json_number_value(json_object_get(result, "user")) * 1e9;
    measured->process_system_ns = json_number_value(json_object_get(result, "system")) * 1e9;
    json_decref(exported);
    return measured->samples[TIMING_PROCESS].count > 0 || fail(error, "hyperfine exported no times");
}

/* Before 1.13, hyperfine always runs a command in a shell, and takes the shell's own time off. */
static bool can_skip_shell(void) {
    return process_check(&(process_spec){.argv = (char *[]){"hyperfine", "-N", "--version", NULL}}, NULL,
                         NULL);
}

static bool run_hyperfine(measurement *measured, const hyperfine_setup *setup, const text_list *command,
                          gb_error *error) {
    text_list words = {0};
    text_list_split(&words, "hyperfine --style none", ' ');
    if (can_skip_shell()) text_list_add(&words, "-N");
    add_option(&words, "--warmup", text_format("%d", PROCESS_WARMUPS));
    add_option(&words, "--runs", text_format("%d", setup->runs));
    add_option(&words, "--export-json", text_copy(setup->export_path));
    /* Even with no shell, hyperfine splits the line into words by a shell's rules. */
    add_option(&words, "--", shell_join(command));
    bool ran = process_check(&(process_spec){.argv = words.items}, NULL, error);
    text_list_free(&words);
    return ran && read_export(measured, setup->export_path, error);
}

static bool time_one(measurement *measured, const hyperfine_setup *setup, gb_error *error) {
    if (measured->answers[setup->step_index].declined) return true;
    if (measured->timer.solver->kind == CANDIDATE_GPPC)
        return true; /* `solve` would compile it in every run */
    measured->on_progress(measured->listener, measured->name);
    text_list command = solve_command(measured, setup);
    bool timed = check_command(measured, setup, &command, error) &&
                 (!measurement_is_ok(measured) || run_hyperfine(measured, setup, &command, error));
    text_list_free(&command);
    return timed || fail_within(error, "timing %s as a whole process", measured->name);
}

bool whole_process_time(measurement *const *solvers, size_t count, int runs, const runner_options *limits,
                        gb_error *error) {
    const prepared_workload *prepared = solvers[0]->counted;
    char *folder = process_scratch_folder(error);
    if (!folder) return false;
    hyperfine_setup setup = {path_join(folder, "map"), path_join(folder, "times.json"),
                             prepared->batches[BATCH_FIRST].steps.items[0], runs, limits};
    bool timed =
        problem_save(&(problem){.world = prepared->problem.world}, FORMAT_AUTO, setup.map_path, error);
    for (size_t i = 0; timed && i < count; i++) timed = time_one(solvers[i], &setup, error);
    folder_remove(folder);
    free(setup.map_path);
    free(setup.export_path);
    free(folder);
    return timed;
}
