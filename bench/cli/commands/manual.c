#include "help.h"
#include "support/files.h"
#include "support/parse.h"

typedef struct {
    const char *output;
} manual_settings;

static const option options[] = {
    {"output,o", "FILE", "where to write (default: standard output)", read_text,
     offsetof(manual_settings, output)},
    {0},
};

static int run(void *data, const text_list *arguments, gb_error *error) {
    static const char *const forms[] = {"man", "bash", NULL};
    const manual_settings *chosen = data;
    int form;
    output file;
    if (!parse_choice(arguments->items[0], forms, &form, error) || !output_open(&file, chosen->output, error))
        return EXIT_BAD_INPUT;
    if (form == 0)
        help_print_man_page(file.stream);
    else
        help_print_completion(file.stream);
    return output_commit(&file, error) ? EXIT_DONE : EXIT_BAD_INPUT;
}

const command manual_command = {
    .name = "manual",
    .arguments = "man|bash [OPTIONS]",
    .summary = "Print the man page, or the script for shell completion",
    .examples = "gridbench manual man | man -l -\n"
                "source <(gridbench manual bash)",
    .groups = {{"Options", options, 0}},
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(manual_settings),
    .run = run,
};
