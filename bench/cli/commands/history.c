#include "regress/history.h"

#include <string.h>

#include "given_options.h"
#include "project_options.h"
#include "regress/backfill.h"
#include "support/escape.h"
#include "workload_options.h"

typedef struct {
    text_list added;
    const char *range;
    bool first_parent, json, markdown;

    /* As for `bench`. */
    solver_settings solver;
    workload_request workloads;
    timing_settings timing;
    bool instructions, skip_precheck;
} settings;

static const option options[] = {
    {"add", "RUN.json", "first copy this run into the folder, named after its commit; repeatable",
     read_each_text, offsetof(settings, added)},
    {"backfill", "A..B", "first measure each commit after A, up to B, that has no run; needs --project",
     read_text, offsetof(settings, range)},
    {"first-parent", NULL, "with --backfill, leave out the commits of merged branches", read_switch,
     offsetof(settings, first_parent)},
    {"repetitions", "N", "with --backfill, samples of each time (default 9)", read_positive,
     offsetof(settings, timing.repetitions)},
    {"instructions", NULL, "with --backfill, also count instructions, with Callgrind", read_switch,
     offsetof(settings, instructions)},
    {"no-precheck", NULL, "with --backfill, check the solvers on the workloads alone", read_switch,
     offsetof(settings, skip_precheck)},
    {"json", NULL, "print JSON, with every series", read_switch, offsetof(settings, json)},
    {"markdown", NULL, "print Markdown", read_switch, offsetof(settings, markdown)},
    {0},
};

static bool plan_commit(void *context, const project_revision *revision, bench_plan *plan, gb_error *error) {
    const settings *chosen = context;
    plan->counts_instructions = chosen->instructions;
    solver_choice solvers = {0};
    bool planned = plan_open_given_solvers(plan, &chosen->solver, revision, &solvers, error);
    if (planned) {
        json_t *experiment =
            project_experiment_as_given(revision->owner, &chosen->workloads, offsetof(settings, workloads));
        planned = plan_add_project_sweeps(plan, revision->owner, experiment, &solvers, chosen->timing, error);
    }
    LIST_FREE(&solvers);
    return planned;
}

static bool is_for_bench(const given_option *given) {
    return given->source && given->offset >= offsetof(settings, solver);
}

/* The `bench` that makes such a run in a checkout of its commit. */
static char *reproducing_command(void) {
    text_list words = {0};
    text_list_split(&words, "gridbench bench -o run.json", ' ');
    for (size_t i = 0; given_option_at(i); i++)
        if (is_for_bench(given_option_at(i))) given_option_to_words(given_option_at(i), &words);
    char *line = shell_join(&words);
    text_list_free(&words);
    return line;
}

static bool backfill(settings *chosen, const char *folder, json_t **summary, gb_error *error) {
    if (!chosen->solver.project)
        return fail(error, "--backfill needs --project FILE, which says how to build a commit");
    project loaded;
    char *line = reproducing_command();
    backfill_job job = {&loaded,
                        folder,
                        chosen->range,
                        chosen->first_parent,
                        .sweep = {.skip_precheck = chosen->skip_precheck, .command = line},
                        .plan = plan_commit,
                        .context = chosen};
    bool done = project_load(chosen->solver.project, &loaded, error);
    project_leave_out(&loaded, folder);
    done = done && backfill_run(&job, summary, error);
    project_free(&loaded);
    free(line);
    return done;
}

/* --project alone is harmless, so that one command line can serve with and without a range. */
static bool check_no_options_for_backfill(gb_error *error) {
    for (size_t i = 0; given_option_at(i); i++) {
        const given_option *given = given_option_at(i);
        if (is_for_bench(given) && strcmp(given->name, "project") != 0)
            return fail(error, "--%s goes with --backfill A..B", given->name);
    }
    return true;
}

static bool add_runs(const settings *chosen, const char *folder, gb_error *error) {
    for (size_t i = 0; i < chosen->added.count; i++) {
        char *stored;
        bool done = history_add(folder, chosen->added.items[i], &stored, error);
        if (done) fprintf(stderr, "Stored as %s\n", stored);
        free(stored);
        if (!done) return false;
    }
    return true;
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    const char *folder = arguments->items[0];
    json_t *backfilled = NULL;
    run_history history = {0};
    bool loaded = (chosen->range || check_no_options_for_backfill(error)) &&
                  add_runs(chosen, folder, error) &&
                  (!chosen->range || backfill(chosen, folder, &backfilled, error)) &&
                  history_load(folder, &history, error);
    if (loaded && chosen->json) {
        json_t *json = history_json(&history);
        if (backfilled) json_object_set(json, "backfill", backfilled);
        json_print(stdout, json);
    }
    if (loaded && !chosen->json) history_print(&history, chosen->markdown, stdout);
    history_free(&history);
    json_decref(backfilled);
    return loaded ? EXIT_DONE : EXIT_BAD_INPUT;
}

const command history_command = {
    .name = "history",
    .arguments = "DIR [OPTIONS]",
    .summary = "Find the commits at which a figure shifted",
    .description =
        "Reads a folder of run files, puts them in the order of their commits, and finds where a counter, "
        "a byte count or a time moved to a new level. It blames a commit only if the runs single it out; "
        "otherwise it names the range, and the duel that would settle it. A file that cannot be read is "
        "named and skipped. `gridbench report DIR` draws the trends.\n"
        "With --backfill, it first builds and measures past commits of a project, as `bench` would. It names "
        "and skips those that do not build or are wrong, and goes on where it was stopped.",
    .examples = "gridbench history benchmarks --add run.json\n"
                "gridbench history benchmarks --project gridbench.json --backfill v1.0..main\n"
                "gridbench history benchmarks --json",
    .groups = {{"Options", options, 0},
               {"Solvers", solver_options, offsetof(settings, solver)},
               WORKLOAD_GROUPS(settings, workloads)},
    .defaults = &(const settings){.workloads = DEFAULT_WORKLOAD_REQUEST},
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(settings),
    .run = run,
};
