/* Finds the files that ship with the program, installed or in a checkout. The caller frees each. */
#pragma once

char *program_path(void);
/* `relative` is a path in the source tree, such as "labs" or "bench/experiments/quick.json". */
char *resource_path(const char *relative);
/* The folder to give a compiler for <gridbench/solver.h>. */
char *resource_include_folder(void);
