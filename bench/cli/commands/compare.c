#include "regress/compare.h"
#include "command.h"

typedef struct {
    compare_options options;
    bool strict, json, markdown;
} settings;

static const option options[] = {
    {"threshold", "PERCENT", "how far apart two timings must be for a verdict (default 50)", read_percent,
     offsetof(settings, options.time_threshold)},
    {"ignore-times", NULL, "compare only answers, counters, instructions and bytes", read_switch,
     offsetof(settings, options.ignore_times)},
    {"strict", NULL,
     "exit 1 unless the verdict is `same` and both runs have the same results, as for a committed baseline",
     read_switch, offsetof(settings, strict)},
    {"json", NULL, "print JSON", read_switch, offsetof(settings, json)},
    {"markdown", NULL, "print Markdown, for a pull request", read_switch, offsetof(settings, markdown)},
    {0},
};

static int print_comparison(const settings *chosen, const run_file *before, const run_file *after) {
    comparison outcome = compare_runs(before, after, &chosen->options);
    if (chosen->json) {
        json_print(stdout, comparison_json(&outcome));
    } else {
        comparison_print(&outcome, chosen->markdown, stdout);
    }
    bool changed = outcome.verdict != VERDICT_SAME || outcome.unmatched > 0;
    bool finding = outcome.verdict == VERDICT_SLOWER || outcome.answers_differ || (chosen->strict && changed);
    comparison_free(&outcome);
    return finding ? EXIT_FINDING : EXIT_DONE;
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    run_file before, after;
    int status = EXIT_BAD_INPUT;
    if (!run_file_load(arguments->items[0], &before, error)) return status;
    if (run_file_load(arguments->items[1], &after, error)) {
        status = print_comparison(data, &before, &after);
        run_file_free(&after);
    }
    run_file_free(&before);
    return status;
}

static const settings defaults = {.options.time_threshold = DEFAULT_TIME_THRESHOLD};

const command compare_command = {
    .name = "compare",
    .arguments = "OLD.json NEW.json [OPTIONS]",
    .summary = "Compare two stored runs",
    .description =
        "Compares answers, work counters and bytes exactly, and times and estimates of memory only as far "
        "as two separate runs can support. A changed workload, timing method, machine or compiler is named, "
        "and is never a regression.\n"
        "The verdict is same, faster, slower or inconclusive. The exit status is 1 for slower, and when "
        "an exact solver's answers changed.",
    .examples = "gridbench compare main.json branch.json\n"
                "gridbench compare baseline.json run.json --ignore-times --markdown",
    .groups = {{"Options", options, 0}},
    .min_arguments = 2,
    .max_arguments = 2,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
