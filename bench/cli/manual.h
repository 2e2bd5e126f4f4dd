/* The man page and shell completion, from the same tables as --help. */
#pragma once

#include <stdio.h>

void manual_print_man(FILE *out);
void manual_print_bash(FILE *out);
