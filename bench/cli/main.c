#include <string.h>

#include "command_table.h"
#include "help.h"

/* How many of the words spell the command's name: 0 if they do not. */
static int words_naming(const command *candidate, char **words) {
    const char *rest = candidate->name;
    for (int count = 0; words[count]; count++) {
        size_t length = strcspn(rest, " ");
        if (strlen(words[count]) != length || strncmp(words[count], rest, length) != 0) return 0;
        if (rest[length] == '\0') return count + 1;
        rest += length + 1;
    }
    return 0;
}

static bool asks_for_help(const char *word) {
    return word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0);
}

static int answer_without_command(char **words, bool wants_help) {
    const char *prefix = *words && strcmp(*words, "lab") == 0 ? "lab " : "";
    const char *word = words[*prefix ? 1 : 0];
    if (asks_for_help(word) || (wants_help && !word)) {
        help_print_overview(stdout, prefix);
        return EXIT_DONE;
    }
    if (word) fprintf(stderr, "gridbench: unknown command '%s%s'\n\n", prefix, word);
    help_print_overview(stderr, prefix);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        puts("gridbench " GRIDBENCH_VERSION);
        return EXIT_DONE;
    }
    bool wants_help = asks_for_help(argv[1]);
    char **words = argv + (wants_help ? 2 : 1);
    for (size_t i = 0; command_at(i); i++) {
        int named = words_naming(command_at(i), words);
        if (named == 0) continue;
        if (!wants_help) return command_run(command_at(i), argc - named, argv + named);
        help_print_command(stdout, command_at(i));
        return EXIT_DONE;
    }
    return answer_without_command(words, wants_help);
}
