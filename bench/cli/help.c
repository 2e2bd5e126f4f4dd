#include "help.h"

#include <string.h>

#include "options.h"
#include "support/terminal.h"

enum { WIDEST_HELP = 100, HELP_COLUMN = 30 };

const char exit_status_summary[] =
    "Exit status: 0 when done (\"unreachable\" is an answer), 1 for a finding such as "
    "a wrong path or a regression, 2 for bad usage or input.";

/* Prints the text from column `indent`, and wraps it to that column. Newlines in the text are kept. */
static void print_wrapped(FILE *out, const char *text, int indent) {
    int width = terminal_width(out) < WIDEST_HELP ? terminal_width(out) : WIDEST_HELP;
    int column = indent;
    while (*text) {
        int blanks = (int)strspn(text, " "), length = (int)strcspn(text + blanks, " \n");
        if (*text == '\n' || (column > indent && column + blanks + length > width)) {
            fprintf(out, "\n%*s", indent, "");
            text += *text == '\n' ? 1 : blanks;
            column = indent;
        } else {
            column += fprintf(out, "%.*s", blanks + length, text);
            text += blanks + length;
        }
    }
    fputc('\n', out);
}

static void print_heading(FILE *out, const char *title) {
    fprintf(out, "\n%s%s:%s\n", style_code(out, STYLE_BOLD), title, style_code(out, STYLE_PLAIN));
}

static void print_option(FILE *out, const listed_option *listed) {
    int column = listed->letter ? fprintf(out, "  -%c, ", listed->letter) : fprintf(out, "  ");
    column += fprintf(out, "--%s", listed->name);
    if (listed->source->value) column += fprintf(out, " %s", listed->source->value);
    if (column + 2 > HELP_COLUMN) {
        fputc('\n', out);
        column = 0;
    }
    fprintf(out, "%*s", HELP_COLUMN - column, "");
    print_wrapped(out, listed->source->help, HELP_COLUMN);
}

void help_print_overview(FILE *out, const char *prefix) {
    fprintf(out, "Usage: gridbench %sCOMMAND [ARGUMENTS] [OPTIONS]\n\n", prefix);
    fputs("Checks, times and compares grid pathfinders.\n", out);
    print_heading(out, "Commands");
    for (size_t i = 0; command_at(i); i++) {
        const command *listed = command_at(i);
        if (!listed->summary || !text_starts_with(listed->name, prefix)) continue;
        print_wrapped(out, listed->summary, fprintf(out, "  %-13s", listed->name));
    }
    print_heading(out, "Example");
    fputs(*prefix ? "  gridbench lab new bfs my-lab\n"
                  : "  gridbench gen maze --size 21 | gridbench solve -\n",
          out);
    fprintf(out,
            "\n`gridbench COMMAND --help` describes one command; `gridbench --version` names the release.\n");
    print_wrapped(out, exit_status_summary, 0);
}

void help_print_command(FILE *out, const command *chosen) {
    fprintf(out, "Usage: gridbench %s %s\n\n", chosen->name, chosen->arguments);
    print_wrapped(out, chosen->description ? chosen->description : chosen->summary, 0);

    option_list list = options_list(chosen);
    for (size_t i = 0; i < list.count; i++) {
        const char *title = list.items[i].group_title;
        if (i == 0 || strcmp(title, list.items[i - 1].group_title) != 0) print_heading(out, title);
        print_option(out, &list.items[i]);
    }
    LIST_FREE(&list);

    if (!chosen->examples) return;
    text_list examples = {0};
    text_list_split(&examples, chosen->examples, '\n');
    print_heading(out, "Examples");
    for (size_t i = 0; i < examples.count; i++) {
        if (*examples.items[i]) fprintf(out, "  %s\n", examples.items[i]);
    }
    text_list_free(&examples);
}
