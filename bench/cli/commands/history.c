#include "regress/history.h"
#include "command.h"

typedef struct {
    text_list added;
    bool json, markdown;
} settings;

static const option options[] = {
    {"add", "RUN.json", "first copy this run into the folder, named after its commit; repeatable",
     read_each_text, offsetof(settings, added)},
    {"json", NULL, "print JSON, with every series", read_switch, offsetof(settings, json)},
    {"markdown", NULL, "print Markdown", read_switch, offsetof(settings, markdown)},
    {0},
};

static int run(void *data, const text_list *arguments, gb_error *error) {
    const settings *chosen = data;
    const char *folder = arguments->items[0];
    for (size_t i = 0; i < chosen->added.count; i++) {
        char *stored;
        bool done = history_add(folder, chosen->added.items[i], &stored, error);
        if (done) fprintf(stderr, "Stored as %s\n", stored);
        free(stored);
        if (!done) return EXIT_BAD_INPUT;
    }

    run_history history;
    bool loaded = history_load(folder, &history, error);
    if (loaded && chosen->json) json_print(stdout, history_json(&history));
    if (loaded && !chosen->json) history_print(&history, chosen->markdown, stdout);
    history_free(&history);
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
        "named and skipped. `gridbench report DIR` draws the trends.",
    .examples = "gridbench history benchmarks --add run.json\n"
                "gridbench history benchmarks --json",
    .groups = {{"Options", options, 0}},
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(settings),
    .run = run,
};
