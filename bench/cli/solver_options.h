/* The options that name solvers and say how to run them. */
#pragma once

#include "command.h"
#include "isolate/runner.h"

/* Zero is the default of each, so a command may set limits of its own in its defaults. */
typedef struct {
    text_list solvers;    /* --solver, repeatable; --solvers a,b */
    text_list programs;   /* --program */
    text_list protocols;  /* --protocol */
    text_list entries;    /* --gppc */
    const char *flags;    /* --cflags */
    double bound;         /* --bound */
    uint32_t conventions; /* --conventions */
    bool sanitize, in_process, allow_prints;
    double time_limit;
    size_t memory_limit;
} solver_settings;

/* In a command: {"Solvers", solver_options, offsetof(settings, solver)} */
extern const option solver_options[];

/* Opens all that were named; the list stays empty if none was. After a failure it is empty too. */
bool solver_settings_open(const solver_settings *settings, candidate_list *solvers, gb_error *error);
/* For a command that takes one solver: the one that was named, or else `fallback`. */
candidate *solver_settings_open_one(const solver_settings *settings, const char *fallback, gb_error *error);

candidate_options solver_settings_candidate(const solver_settings *settings);
runner_options solver_settings_runner(const solver_settings *settings);
