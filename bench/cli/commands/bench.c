#include <limits.h>
#include <string.h>

#include "measure/experiment.h"
#include "measure/explain.h"
#include "measure/forecast.h"
#include "measure/summary.h"
#include "measure/sweep.h"
#include "measure/whole_process.h"
#include "project_options.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/parse.h"
#include "support/terminal.h"
#include "workload_options.h"

typedef struct {
    int index, count;
} shard_choice;

typedef struct {
    workload_request workloads;
    solver_settings solver;
    timing_settings timing;
    sweep_options sweep;
    const char *experiment;
    shard_choice shard;
    bool instructions, dry_run, details, json;
} settings;

static const settings defaults = {.workloads = DEFAULT_WORKLOAD_REQUEST};

static bool read_shard(const char *text, void *field, gb_error *error) {
    text_list parts = {0};
    text_list_split(&parts, text, '/');
    int64_t index = 0, count = 0;
    bool valid = parts.count == 2 && parse_integer(parts.items[1], 1, INT_MAX - 2, &count, NULL) &&
                 parse_integer(parts.items[0], 1, count, &index, NULL);
    text_list_free(&parts);
    *(shard_choice *)field = (shard_choice){(int)index, (int)count};
    return valid || fail(error, "expected K/N with K from 1 to N, such as 2/8, not '%s'", text);
}

#define FIELD(name) offsetof(settings, name)

static const option options[] = {
    {"output,o", "FILE", "the run file to write", read_text, FIELD(sweep.output)},
    {"force", NULL, "replace a run that is there, finished or not, and its --per-query file", read_switch,
     FIELD(sweep.force)},
    {"resume", NULL, "continue the run that is there, if there is one", read_switch, FIELD(sweep.resume)},
    {"per-query", "FILE",
     "also write a row of CSV for each solver and query; {shard} in the name stands for K", read_text,
     FIELD(sweep.per_query)},
    {"experiment", "NAME",
     "run quick, full, speed, cliffs, or an experiment file, in place of the workload options", read_text,
     FIELD(experiment)},
    {"repetitions", "N",
     "samples of each time (default 9), each on a map of its own unless --maps says fewer", read_positive,
     FIELD(timing.repetitions)},
    {"timed-queries", "N", "fresh queries in each sample (default: --queries, or 512 down to 4 as maps grow)",
     read_positive, FIELD(timing.timed_queries)},
    {"min-time", "TIME",
     "the warm-up before a sample, or the least that a sample of a file's own queries lasts (default 3ms)",
     read_seconds, FIELD(timing.min_seconds)},
    {"whole-process", NULL, "also time `gridbench solve` from start to exit, with hyperfine", read_switch,
     FIELD(timing.whole_process)},
    {"instructions", NULL, "also count the instructions of the queries, with Callgrind", read_switch,
     FIELD(instructions)},
    {"explain", NULL,
     "also count instructions, cache misses and mispredicted branches for a node, and say why one solver "
     "beat another",
     read_switch, FIELD(timing.explain)},
    {"simulate", NULL, "as --explain, but by Valgrind's simulation even if the processor has counters",
     read_switch, FIELD(timing.simulate)},
    {"shard", "K/N", "run only the Kth of N parts, for `gridbench merge`", read_shard, FIELD(shard)},
    {"no-precheck", NULL, "check your own solvers on the workloads alone, not on small maps first",
     read_switch, FIELD(sweep.skip_precheck)},
    {"dry-run", NULL, "list the workloads with estimates of time and memory, and stop", read_switch,
     FIELD(dry_run)},
    {"log-progress", NULL, "print progress now and then when standard error is not a terminal", read_switch,
     FIELD(sweep.log_progress)},
    {"details", NULL, "print a table for every workload, even of a large run", read_switch, FIELD(details)},
    {"json", NULL, "print the run file in place of the summary", read_switch, FIELD(json)},
    {0},
};

/* ---- The command to record ---------------------------------------------------------------- */

/* How many words, from this one on, say where the run goes and how it is shown, not what it measures. */
static size_t incidental_words(const char *word) {
    static const char *const switches[] = {"--force", "--resume", "--log-progress", "--details", "--json"};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(word, switches[i]) == 0) return 1;
    static const char *const with_values[] = {"-o", "--output", "--shard", "--per-query"};
    for (size_t i = 0; i < COUNT_OF(with_values); i++) {
        if (!text_starts_with(word, with_values[i])) continue;
        return strcmp(word, with_values[i]) == 0 ? 2 : 1;
    }
    return 0;
}

static char *reproducing_command(void) {
    char *line = NULL;
    size_t size = 0, dropping = 2; /* the program's path, and "bench" */
    if (!file_read("/proc/self/cmdline", &line, &size, NULL)) size = 0;
    text_list words = {0};
    text_list_split(&words, "gridbench bench -o run.json", ' ');
    for (size_t at = 0; at < size; at += strlen(line + at) + 1) {
        if (dropping == 0) dropping = incidental_words(line + at);
        if (dropping == 0)
            text_list_add(&words, line + at);
        else
            dropping--;
    }
    char *joined = shell_join(&words);
    text_list_free(&words);
    free(line);
    return joined;
}

/* ---- The plan ----------------------------------------------------------------------------- */

static bool add_experiment(const settings *given, bench_plan *plan, const solver_choice *chosen,
                           gb_error *error) {
    if (!workload_request_is_default(&given->workloads))
        return fail(error,
                    "an experiment names its own workloads: give either --experiment or workload options");
    gb_error missing;
    experiment_overrides overrides = {chosen, given->timing, &given->workloads.reading};
    if (!experiment_add(plan, given->experiment, &overrides, error)) return false;
    if (!given->timing.whole_process && plan_times_processes(plan) && !whole_process_is_possible(&missing)) {
        print_warning("%s; that part of the experiment is left out", missing.message);
        plan_drop_processes(plan);
    }
    if (!given->timing.explain && !given->timing.simulate) explain_only_if_possible(plan);
    return true;
}

/* `gridbench solve` would look through the repository before each run, and that would be timed. */
static bool check_whole_process(const bench_plan *plan, gb_error *error) {
    for (size_t i = 0; plan_times_processes(plan) && i < plan->solvers.count; i++) {
        const candidate *solver = plan->solvers.items[i].solver;
        if (solver->sources_hash && solver->kind != CANDIDATE_PLUGIN)
            return fail(error, "of a project's solvers, --whole-process times only plug-ins, and not %s",
                        solver->name);
    }
    return true;
}

static bool check_per_query(const settings *given, const bench_plan *plan, gb_error *error) {
    bool has_queries = false;
    for (size_t i = 0; i < plan->workloads.count; i++)
        has_queries |= plan->workloads.items[i].task != WORKLOAD_FIELDS;
    return !given->sweep.per_query || has_queries || fail(error, "--per-query has no rows for fields");
}

static bool add_sweeps(const settings *given, const project *owner, bench_plan *plan, solver_choice *chosen,
                       gb_error *error) {
    if (given->experiment) return add_experiment(given, plan, chosen, error);
    if (given->solver.project)
        return plan_add_project_sweeps(
            plan, owner, project_experiment_as_given(owner, &given->workloads, FIELD(workloads)), chosen,
            given->timing, error);
    return (chosen->count > 0 || plan_open_solvers(plan, "all", chosen, error)) &&
           plan_add_sweep(plan, NULL, &given->workloads, chosen, given->timing, error);
}

/* NULL without --per-query. */
static char *per_query_path(const settings *given) {
    static const char mark[] = "{shard}";
    const char *name = given->sweep.per_query, *at = name ? strstr(name, mark) : NULL;
    if (!at) return name ? text_copy(name) : NULL;
    int shard = given->shard.count > 0 ? given->shard.index : 1;
    return text_format("%.*s%d%s", (int)(at - name), name, shard, at + strlen(mark));
}

/* The run's own files are no sources. */
static bool load_project(const settings *given, project *loaded, project_revision *today, gb_error *error) {
    if (!project_load(given->solver.project, loaded, error)) return false;
    if (given->sweep.output) {
        char *journal = text_format("%s.partial", given->sweep.output);
        project_leave_out(loaded, given->sweep.output);
        project_leave_out(loaded, journal);
        free(journal);
    }
    char *rows = per_query_path(given);
    if (rows) project_leave_out(loaded, rows);
    free(rows);
    return project_revision_find(loaded, NULL, today, error);
}

static bool make_plan(const settings *given, project *loaded, bench_plan *plan, gb_error *error) {
    plan->counts_instructions = given->instructions;
    project_revision today = {0};
    solver_choice chosen = {0};
    bool made = (!given->solver.project || load_project(given, loaded, &today, error)) &&
                plan_open_given_solvers(plan, &given->solver, today.owner ? &today : NULL, &chosen, error) &&
                add_sweeps(given, loaded, plan, &chosen, error) && check_whole_process(plan, error) &&
                check_per_query(given, plan, error);
    LIST_FREE(&chosen);
    project_revision_free(&today);
    if (made && given->shard.count > 0) forecast_split_plan(plan, given->shard.index, given->shard.count);
    return made;
}

/* ---- Running it --------------------------------------------------------------------------- */

static bool is_standard_output(const char *path) { return path && strcmp(path, "-") == 0; }

static bool prints_json(const settings *given) {
    return given->json || is_standard_output(given->sweep.output);
}

static bool print_run(const settings *given, const run_file *run, gb_error *error) {
    if (prints_json(given)) return run_file_save(run, NULL, error);
    if (is_standard_output(given->sweep.per_query)) return true;
    summary_print(run, given->details, stdout);
    if (given->sweep.output) printf("The run is in %s.\n", given->sweep.output);
    return true;
}

static int run_plan(const settings *given, const bench_plan *plan, gb_error *error) {
    sweep_options sweep = given->sweep;
    if (is_standard_output(sweep.output)) sweep.output = NULL;
    char *line = reproducing_command(), *per_query = per_query_path(given);
    sweep.command = line;
    sweep.per_query = per_query;
    run_file run;
    sweep_outcome outcome = sweep_run(plan, &sweep, &run, error);
    free(per_query);
    free(line);
    if (outcome != SWEEP_DONE) return outcome == SWEEP_FOUND_WRONG ? EXIT_FINDING : EXIT_BAD_INPUT;

    bool printed = print_run(given, &run, error);
    run_file_free(&run);
    return printed ? EXIT_DONE : EXIT_BAD_INPUT;
}

static bool check_settings(const settings *given, gb_error *error) {
    if (given->sweep.force && given->sweep.resume) return fail(error, "give either --force or --resume");
    if (given->sweep.resume && !given->sweep.output)
        return fail(error, "--resume needs -o FILE, the run to continue");
    if (is_standard_output(given->sweep.per_query) && prints_json(given))
        return fail(error, "the rows of --per-query and the run cannot both go to standard output");
    return true;
}

static int run_bench(void *raw, const text_list *arguments, gb_error *error) {
    settings *given = raw;
    for (size_t i = 0; i < arguments->count; i++) text_list_add(&given->workloads.maps, arguments->items[i]);
    bench_plan plan = {0};
    project loaded = {0};
    int status = EXIT_BAD_INPUT;
    if (check_settings(given, error) && make_plan(given, &loaded, &plan, error)) {
        given->sweep.repository = loaded.folder;
        if (given->dry_run && given->json) json_print(stdout, forecast_to_json(&plan));
        if (given->dry_run && !given->json) forecast_print(&plan, stdout);
        status = given->dry_run ? EXIT_DONE : run_plan(given, &plan, error);
    }
    fflush(stdout);
    if (status == EXIT_DONE && !skipped_files_are_none(&plan.skipped, error)) status = EXIT_BAD_INPUT;
    plan_free(&plan);
    project_free(&loaded);
    return status;
}

const command bench_command = {
    .name = "bench",
    .arguments = "[MAP|SCENARIO|FOLDER ...] [OPTIONS]",
    .summary = "Check solvers on a sweep of workloads, then time them",
    .description =
        "Runs every solver on every workload: each family at each size and density, or each file. With "
        "no options, that is all built-in solvers on random maps of sizes 32 and 128. Among the "
        "solvers, all, textbook, tuned and peers stand for groups.\n\n"
        "A FOLDER stands for every Moving AI scenario under it, and each subfolder is a set. A file there "
        "that "
        "cannot be read is named and skipped, and the exit status is then 2.\n\n"
        "Every answer is judged before it is timed, and a wrong one ends the run with exit status 1. A "
        "solver that does not support a workload is marked skipped. One that passes --time-limit on a "
        "query, or --memory-limit (by default half of the machine's), is recorded as such, and the "
        "sweep goes on.\n\n"
        "Finished workloads are kept in FILE.partial, so that a run that was stopped can be continued "
        "with --resume.",
    .examples = "gridbench bench --sizes 64,256 --densities 0.1,0.3 --solvers csr-bfs,flat-bfs -o run.json\n"
                "gridbench bench arena.map.scen --solvers mine.c,auto -o run.json\n"
                "gridbench bench movingai/ --queries all --solvers flat-astar,jps -o run.json\n"
                "gridbench bench --project gridbench.json -o run.json\n"
                "gridbench bench --experiment full --shard 2/8 --resume -o shard-2.json",
    .groups = {{"Options", options, 0},
               {"Solvers", solver_options, FIELD(solver)},
               WORKLOAD_GROUPS(settings, workloads)},
    .max_arguments = ANY_NUMBER,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run_bench,
};
