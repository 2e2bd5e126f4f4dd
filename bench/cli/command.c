#include "command.h"

#include <string.h>

#include "help.h"
#include "options.h"
#include "support/terminal.h"

static void print_error(const command *chosen, const gb_error *error) {
    char *printable = text_printable(error->message, strlen(error->message));
    fflush(stdout);
    fprintf(stderr, "%sgridbench %s:%s %s\n", style_code(stderr, STYLE_RED), chosen->name,
            style_code(stderr, STYLE_PLAIN), printable);
    free(printable);
}

int command_run(const command *chosen, int word_count, char **words) {
    void *settings = must_allocate(chosen->settings_size, 1);
    if (chosen->defaults) memcpy(settings, chosen->defaults, chosen->settings_size);
    text_list arguments = {0};
    gb_error error = {0};
    bool wants_help = false;
    int status = EXIT_DONE;

    if (!options_read(chosen, word_count, words, settings, &arguments, &wants_help, &error)) {
        print_error(chosen, &error);
        fprintf(stderr, "See `gridbench %s --help`.\n", chosen->name);
        status = EXIT_BAD_INPUT;
    } else if (wants_help) {
        help_print_command(stdout, chosen);
    } else {
        status = chosen->run(settings, &arguments, &error);
        if (status != EXIT_DONE && error.message[0]) print_error(chosen, &error);
    }
    if (status != EXIT_BAD_INPUT && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set_from_errno(&error, "cannot write standard output");
        print_error(chosen, &error);
        status = EXIT_BAD_INPUT;
    }

    options_free(chosen, settings);
    text_list_free(&arguments);
    free(settings);
    return status;
}
