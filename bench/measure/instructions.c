#include "measure/instructions.h"

#include <string.h>

#include "support/files.h"
#include "support/process.h"

enum { CALLGRIND_SLOWDOWN = 100 };

bool instructions_are_countable(gb_error *error) {
    char *found = process_find("valgrind");
    bool countable = found != NULL;
    free(found);
    return countable ||
           fail(error, "counting instructions needs Valgrind on PATH (Debian and Ubuntu: valgrind)");
}

/* Callgrind counts only within a query, and writes a file after each, so the worker need not end cleanly. */
static text_list under_callgrind(const text_list *worker) {
    text_list words = {0};
    text_list_split(&words,
                    "valgrind --quiet --tool=callgrind --vgdb=no --collect-atstart=no "
                    "--toggle-collect=gb_pathfinder_solve --dump-after=gb_pathfinder_solve "
                    "--callgrind-out-file=%q{GRIDBENCH_PROFILES}/query",
                    ' ');
    for (size_t i = 0; i < worker->count; i++) text_list_add(&words, worker->items[i]);
    return words;
}

static bool run_queries(const measurement *measured, const char *folder, runner_options options,
                        gb_error *error) {
    candidate profiled = *measured->timer.solver;
    profiled.command = under_callgrind(&profiled.command);
    profiled.environment = (text_list){0};
    text_list_take(&profiled.environment, text_format("GRIDBENCH_PROFILES=%s", folder));
    options.in_process = false;
    options.seconds = CALLGRIND_SLOWDOWN * (options.seconds > 0 ? options.seconds : RUNNER_DEFAULT_SECONDS);

    /* A timer of its own, so that a failure of Valgrind's is not blamed on the solver. */
    const prepared_workload *prepared = measured->timer.prepared;
    checked_timer timer = {.solver = &profiled, .prepared = prepared, .has_passed = true};
    timer.seen.answers =
        must_copy(measured->answers, prepared->problem.steps.count, sizeof *timer.seen.answers);
    const index_list *steps = &prepared->batches[BATCH_REACHABLE].steps;
    timed_sample unused;
    bool ran = timer_start(&timer, &options) && timer_sample(&timer, steps->items, steps->count, 1, &unused);
    if (!ran)
        gb_fail(error, GB_INVALID, "it %s\n%s", timer.seen.found.sentence,
                timer.seen.printed ? timer.seen.printed : "");
    timer_free(&timer);
    text_list_free(&profiled.command);
    text_list_free(&profiled.environment);
    return ran;
}

static bool add_profile(const char *folder, size_t number, double *sum, gb_error *error) {
    static const char key[] = "\ntotals: ";
    char *path = text_format("%s/query.%zu", folder, number), *profile = NULL;
    const char *total = file_read(path, &profile, NULL, NULL) ? strstr(profile, key) : NULL;
    if (total) *sum += strtod(total + strlen(key), NULL);
    bool found = total != NULL;
    free(profile);
    free(path);
    return found ||
           fail(error, "Callgrind saw no query: this gridbench may have been stripped of its symbols");
}

bool instructions_count(measurement *measured, const runner_options *options, gb_error *error) {
    size_t queries = measured->timer.prepared->batches[BATCH_REACHABLE].queries;
    bool has_worker = measured->timer.solver->kind == CANDIDATE_BUILT_IN ||
                      measured->timer.solver->kind == CANDIDATE_PLUGIN;
    if (!has_worker || measured->timer.prepared->fields || queries == 0) return true;
    measured->on_progress(measured->listener, measured->name);
    char *folder = process_scratch_folder(error);
    if (!folder) return false;
    bool counted = run_queries(measured, folder, *options, error);
    for (size_t number = 1; counted && number <= queries; number++)
        counted = add_profile(folder, number, &measured->instructions, error);
    folder_remove(folder);
    free(folder);
    return counted || fail_within(error, "counting the instructions of %s", measured->name);
}
