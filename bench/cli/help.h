/* --help, the man page and shell completion, all written from the commands' tables. */
#pragma once

#include <stdio.h>

#include "command.h"

extern const char exit_status_summary[];

/* Lists the commands whose names start with `prefix`. */
void help_print_overview(FILE *out, const char *prefix);
void help_print_command(FILE *out, const command *chosen);
void help_print_man_page(FILE *out);
void help_print_completion(FILE *out);
