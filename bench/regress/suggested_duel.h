/* Writes the command that duels one solver of a stored run with itself at an earlier commit. */
#pragma once

#include "measure/run_file.h"

/* Command lines, quoted for a shell, to run in the folder where `bench` ran. */
typedef struct {
    char *duel;       /* NULL unless `duel` can build the solver at both commits */
    char *bisect;     /* likewise; finds the first commit at which it is slower */
    char *options;    /* those that give the workload, for a duel of two builds that the user makes */
    bool lacks_sweep; /* the workload's sweep has no name to find it by, so its own options are missing */
} suggested_duel;

/* `result` is one of `after`. */
suggested_duel suggest_duel(const run_file *before, const run_file *after, const run_result *result);
void suggested_duel_free(suggested_duel *suggested);
