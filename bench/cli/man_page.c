#include "help.h"

#include "options.h"

/* Escapes the text for roff. `between` goes between its lines. */
static void print_roff(FILE *out, const char *text, const char *between) {
    fputs("\\&", out); /* or roff would take a leading dot or quote for a command */
    for (const char *at = text; *at; at++) {
        switch (*at) {
        case '\\': fputs("\\e", out); break;
        case '-': fputs("\\-", out); break;
        case '\'': fputs("\\(aq", out); break;
        case '`': fputs("\\(ga", out); break;
        case '\n': fprintf(out, "\n%s\\&", between); break;
        default: fputc(*at, out);
        }
    }
    fputc('\n', out);
}

static void print_option(FILE *out, const listed_option *listed) {
    const char *value = listed->source->value;
    char *spelling = text_format("--%s%s%s", listed->name, value ? " " : "", value ? value : "");
    fputs(".TP\n\\fB", out);
    if (listed->letter) fprintf(out, "\\-%c, ", listed->letter);
    print_roff(out, spelling, "");
    fputs("\\fR", out);
    print_roff(out, listed->source->help, ".br\n");
    free(spelling);
}

static void print_command(FILE *out, const command *listed) {
    fputs(".SS\n", out);
    char *usage = text_format("gridbench %s %s", listed->name, listed->arguments);
    print_roff(out, usage, "");
    free(usage);
    print_roff(out, listed->description ? listed->description : listed->summary, ".PP\n");
    option_list list = options_list(listed);
    for (size_t i = 0; i < list.count; i++) print_option(out, &list.items[i]);
    LIST_FREE(&list);
    fputs(".PP\nExamples:\n.RS\n.nf\n", out);
    print_roff(out, listed->examples, "");
    fputs(".fi\n.RE\n", out);
}

void help_print_man_page(FILE *out) {
    fputs(".\\\" -*- coding: UTF-8 -*-\n"
          ".TH GRIDBENCH 1 \"\" \"gridbench " GRIDBENCH_VERSION "\" \"User Commands\"\n"
          ".nh\n.ad l\n"
          ".SH NAME\ngridbench \\- check, time and compare grid pathfinders\n"
          ".SH SYNOPSIS\n.B gridbench\n.I COMMAND\n[\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]\n"
          ".SH DESCRIPTION\nResults go to standard output, and progress and warnings to standard error.\n"
          "A file named \\- is standard input. A cell is ROW,COL, counted from 0 at the top left.\n.PP\n",
          out);
    print_roff(out, exit_status_summary, "");
    fputs(".SH COMMANDS\n", out);
    for (size_t i = 0; command_at(i); i++) {
        if (command_at(i)->summary) print_command(out, command_at(i));
    }
    fputs(".SH ENVIRONMENT\n"
          ".TP\n.B NO_COLOR\nTurns colour off.\n"
          ".TP\n.BR CC \", \" CXX\nThe compilers for plug-ins.\n"
          ".TP\n.B GRIDBENCH_PORTABLE\nSet to 1 to keep the tuned solvers off their vector paths.\n"
          ".SH SEE ALSO\nThe manual, in share/doc/gridbench under the installation's prefix.\n",
          out);
}
