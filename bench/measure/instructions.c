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

/* It counts only within a query, and writes a file after each, so the worker need not end cleanly. */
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

static bool run_queries(const entrant *one, const char *folder, runner_options options, gb_error *error) {
    candidate watched = *one->solver;
    watched.command = under_callgrind(&one->solver->command);
    watched.environment = (text_list){0};
    text_list_take(&watched.environment, text_format("GRIDBENCH_PROFILES=%s", folder));
    options.in_process = false;
    options.seconds = CALLGRIND_SLOWDOWN * (options.seconds > 0 ? options.seconds : RUNNER_DEFAULT_SECONDS);

    const entrant_batch *work = &one->batches[BATCH_REACHABLE];
    runner *run = runner_create(&watched, &options);
    runner_timing timing;
    run_error fault;
    bool ran = runner_load(run, one->paper->problem.world, GB_TASK_PATHS, NULL, &fault) &&
               runner_time(run, work->steps, work->source->steps.count, 1, &timing, &fault);
    runner_destroy(run);
    text_list_free(&watched.command);
    text_list_free(&watched.environment);
    return ran || fail(error, "it %s\n%s", fault.detail, fault.printed);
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

bool instructions_count(entrant *one, const runner_options *options, gb_error *error) {
    size_t queries = one->paper->batches[BATCH_REACHABLE].queries;
    bool has_worker = one->solver->kind == CANDIDATE_BUILT_IN || one->solver->kind == CANDIDATE_PLUGIN;
    if (!has_worker || one->paper->fields || queries == 0) return true;
    one->on_lap(one->listener, one->name);
    char *folder = process_scratch_folder(error);
    if (!folder) return false;
    bool counted = run_queries(one, folder, *options, error);
    for (size_t number = 1; counted && number <= queries; number++)
        counted = add_profile(folder, number, &one->instructions, error);
    folder_remove(folder);
    free(folder);
    return counted || fail_within(error, "counting the instructions of %s", one->name);
}
