/* Instruction counts through Callgrind. They hardly depend on what else the machine is doing, and
 * unlike the counters, they need nothing from the solver. */
#pragma once

#include "measure/measurement.h"

/* False, with what to install, if Valgrind is not on PATH. */
bool instructions_are_countable(gb_error *error);

typedef struct {
    char *name;
    double instructions; /* its own, without those of the functions that it calls */
} function_count;
typedef LIST(function_count) function_counts;

typedef struct {
    const checked_timer *timer;     /* gives the solver and the workload */
    const verified_answer *answers; /* checked, for every step of that workload */
    const index_list *steps;
    const char *entry_point; /* only what runs within this function is counted: "gb_pathfinder_solve" */
    runner_options running;
} profile_job;

/* Prepares the solver and runs the steps under Callgrind. Free the counts after a failure too. */
bool instructions_profile(profile_job job, function_counts *counts, gb_error *error);
void function_counts_free(function_counts *counts);

/* For a solver that has passed. Sets its count, unless it is a program or its task is fields. */
bool instructions_count(measurement *measured, const runner_options *options, gb_error *error);
