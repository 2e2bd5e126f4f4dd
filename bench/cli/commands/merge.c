#include <string.h>

#include "command.h"
#include "measure/merge.h"
#include "measure/summary.h"
#include "support/files.h"

typedef struct {
    const char *output;
    bool force, json;
} settings;

static const option options[] = {
    {"output,o", "FILE", "the run file to write (default: standard output)", read_text,
     offsetof(settings, output)},
    {"force", NULL, "replace it if it is there", read_switch, offsetof(settings, force)},
    {"json", NULL, "print the run file in place of the summary", read_switch, offsetof(settings, json)},
    {0},
};

static int run_merge(void *data, const text_list *arguments, gb_error *error) {
    const settings *chosen = data;
    bool to_file = chosen->output && strcmp(chosen->output, "-") != 0;
    if (to_file && !chosen->force && path_exists(chosen->output)) {
        gb_fail(error, GB_INVALID, "%s exists: replace it with --force", chosen->output);
        return EXIT_BAD_INPUT;
    }
    run_file merged;
    if (!merge_shards(arguments, &merged, error)) return EXIT_BAD_INPUT;
    bool saved = run_file_save(&merged, chosen->output, error);
    if (saved && to_file && chosen->json) saved = run_file_save(&merged, NULL, error);
    if (saved && to_file && !chosen->json) {
        summary_print(&merged, false, stdout);
        printf("The run is in %s.\n", chosen->output);
    }
    run_file_free(&merged);
    return saved ? EXIT_DONE : EXIT_BAD_INPUT;
}

const command merge_command = {
    .name = "merge",
    .arguments = "SHARD.json ... [OPTIONS]",
    .summary = "Join the shards of a sweep into one run",
    .description =
        "Takes the files that `gridbench bench --shard K/N` wrote, in any order, and gives the run that "
        "the unsplit sweep would have. It names any shard that is missing, doubled or from another sweep.",
    .examples = "gridbench merge shard-*.json -o run.json",
    .groups = {{"Options", options, 0}},
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .settings_size = sizeof(settings),
    .run = run_merge,
};
