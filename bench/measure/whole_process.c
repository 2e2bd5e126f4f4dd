#include "measure/whole_process.h"

#include <string.h>

#include "check/judge.h"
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
} process_trial;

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

static text_list solve_command(const entrant *one, const process_trial *trial) {
    const candidate *solver = one->solver;
    gb_query query = one->paper->problem.steps.items[trial->step_index].query;
    text_list words = {0};
    text_list_take(&words, program_path());
    add_option(&words, "solve", text_copy(trial->map_path));
    add_option(&words, "--from", text_format("%d,%d", query.start.row, query.start.col));
    add_option(&words, "--to", text_format("%d,%d", query.goal.row, query.goal.col));
    add_option(&words, "--memory-limit", text_format("%zu", trial->limits->memory_limit));
    if (trial->limits->seconds > 0)
        add_option(&words, "--time-limit", text_copy(label_exact(trial->limits->seconds).text));
    if (solver->kind != CANDIDATE_BUILT_IN && solver->bound > 1)
        add_option(&words, "--bound",
                   text_copy(isinf(solver->bound) ? "any" : label_exact(solver->bound).text));
    text_list_add(&words, "--json");
    /* The compiled library stands in for a source file, or the compiler would be what is timed. */
    if (solver->library && solver->kind == CANDIDATE_PLUGIN) {
        add_option(&words, "--solver", text_copy(solver->library));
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

static bool check_command(entrant *one, const process_trial *trial, const text_list *command,
                          gb_error *error) {
    double seconds = trial->limits->seconds > 0 ? trial->limits->seconds : RUNNER_DEFAULT_SECONDS;
    char *printed = NULL;
    if (!process_check(&(process_spec){.argv = command->items, .seconds = 12 * seconds + 1}, &printed, error))
        return false;
    json_t *answer = last_line_of(printed);
    free(printed);
    if (!answer) return fail(error, "`gridbench solve` printed no JSON");
    bool reachable = json_is_true(json_object_get(answer, "reachable"));
    double cost = reachable ? json_number_value(json_object_get(answer, "cost")) : INFINITY;
    json_decref(answer);
    double checked = one->seen.answers[trial->step_index].cost;
    if (costs_equal(cost, checked)) return true;
    finding_set(&one->seen.found, FINDING_TIMED_DIFFERS, NO_MOVE,
                "in a process of its own the path costs %.12g, but the checked one cost %.12g", cost,
                checked);
    one->seen.found.step = trial->step_index;
    one->state = ENTRANT_WRONG;
    return true;
}

static bool read_export(entrant *one, const char *path, gb_error *error) {
    json_t *exported = json_read(path, error);
    if (!exported) return false;
    const json_t *result = json_array_get(json_object_get(exported, "results"), 0);
    const json_t *times = json_object_get(result, "times");
    for (size_t i = 0; i < json_array_size(times); i++)
        LIST_PUSH(&one->samples[TIMING_PROCESS], json_number_value(json_array_get(times, i)) * 1e9);
    one->process_user_ns = json_number_value(json_object_get(result, "user")) * 1e9;
    one->process_system_ns = json_number_value(json_object_get(result, "system")) * 1e9;
    json_decref(exported);
    return one->samples[TIMING_PROCESS].count > 0 || fail(error, "hyperfine exported no times");
}

static bool run_hyperfine(entrant *one, const process_trial *trial, const text_list *command,
                          gb_error *error) {
    text_list words = {0};
    text_list_split(&words, "hyperfine -N --style none", ' ');
    add_option(&words, "--warmup", text_format("%d", PROCESS_WARMUPS));
    add_option(&words, "--runs", text_format("%d", trial->runs));
    add_option(&words, "--export-json", text_copy(trial->export_path));
    /* With -N there is no shell, but hyperfine splits the line into words by a shell's rules. */
    add_option(&words, "--", shell_join(command));
    bool ran = process_check(&(process_spec){.argv = words.items}, NULL, error);
    text_list_free(&words);
    return ran && read_export(one, trial->export_path, error);
}

static bool time_one(entrant *one, const process_trial *trial, gb_error *error) {
    if (one->solver->kind == CANDIDATE_GPPC) return true; /* `solve` would compile it in every run */
    one->on_lap(one->listener, one->name);
    text_list command = solve_command(one, trial);
    bool timed = check_command(one, trial, &command, error) &&
                 (one->state != ENTRANT_RUNNING || run_hyperfine(one, trial, &command, error));
    text_list_free(&command);
    return timed || fail_within(error, "timing %s as a whole process", one->name);
}

bool whole_process_time(entrant *const *entrants, size_t count, int runs, const runner_options *limits,
                        gb_error *error) {
    const exam *paper = entrants[0]->paper;
    char *folder = process_scratch_folder(error);
    if (!folder) return false;
    process_trial trial = {path_join(folder, "map"), path_join(folder, "times.json"),
                           paper->batches[BATCH_FIRST].steps.items[0], runs, limits};
    bool timed = problem_save(&(problem){.world = paper->problem.world}, FORMAT_AUTO, trial.map_path, error);
    for (size_t i = 0; timed && i < count; i++) timed = time_one(entrants[i], &trial, error);
    folder_remove(folder);
    free(trial.map_path);
    free(trial.export_path);
    free(folder);
    return timed;
}
