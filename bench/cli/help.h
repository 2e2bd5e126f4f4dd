/* What --help prints. */
#pragma once

#include <stdio.h>

#include "command.h"

/* Lists the commands whose names start with `prefix`. */
void help_print_overview(FILE *out, const char *prefix);
void help_print_command(FILE *out, const command *chosen);
