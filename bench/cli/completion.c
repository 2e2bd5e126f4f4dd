#include "help.h"

#include <gridbench/pathfinder.h>
#include <string.h>

#include "options.h"

static void print_solver_names(FILE *out) {
    for (size_t i = 0; gb_solver_at(i); i++) fprintf(out, "%s ", gb_solver_at(i)->name);
}

/* The first word of each command's name after `prefix`. */
static void print_command_words(FILE *out, const char *prefix) {
    for (size_t i = 0; command_at(i); i++) {
        if (!command_at(i)->summary || !text_starts_with(command_at(i)->name, prefix)) continue;
        const char *rest = command_at(i)->name + strlen(prefix);
        fprintf(out, "%.*s ", (int)strcspn(rest, " "), rest);
    }
}

void help_print_completion(FILE *out) {
    fputs("# Completion of gridbench for bash, and for zsh after bashcompinit.\n"
          "_gridbench() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
          "    if ((COMP_CWORD == 1)); then\n        words='",
          out);
    print_command_words(out, "");
    fputs("--help --version'\n    elif [[ $COMP_CWORD == 2 && $previous == lab ]]; then\n        words='",
          out);
    print_command_words(out, "lab ");
    fputs("'\n    elif [[ $previous == --solver || $previous == --solvers ]]; then\n        words='", out);
    print_solver_names(out);
    fputs("'\n    elif [[ $current == -* ]]; then\n        case \"${COMP_WORDS[1]} ${COMP_WORDS[2]} \" in\n",
          out);
    for (size_t i = 0; command_at(i); i++) {
        fprintf(out, "        '%s '*) words='", command_at(i)->name);
        option_list list = options_list(command_at(i));
        for (size_t k = 0; k < list.count; k++) fprintf(out, "--%s ", list.items[k].name);
        LIST_FREE(&list);
        fputs("--help' ;;\n", out);
    }
    fputs("        esac\n    fi\n"
          "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
          "}\ncomplete -o default -F _gridbench gridbench\n",
          out);
}
