/* The options that name solvers and say how to run them. */
#pragma once

#include "command.h"
#include "isolate/runner.h"
#include "project/build.h"

/* Zero is the default of each, so a command may set limits of its own in its defaults. Where solvers have
 * flags, bounds or conventions of their own, these fields hold the last. */
typedef struct {
    text_list solvers;    /* --solver, repeatable; --solvers a,b */
    text_list programs;   /* --program */
    text_list protocols;  /* --protocol */
    text_list entries;    /* --gppc */
    const char *project;  /* --project */
    const char *flags;    /* --cflags */
    double bound;         /* --bound */
    uint32_t conventions; /* --conventions */
    bool sanitize, in_process, allow_prints;
    double time_limit;
    size_t memory_limit;
} solver_settings;

/* In a command: {"Solvers", solver_options, offsetof(settings, solver)} */
extern const option solver_options[];

/* Opens all that were named, and the project's from its working tree. The list stays empty if there is
 * none. After a failure it is empty too. */
bool solver_settings_open(const solver_settings *settings, candidate_list *solvers, gb_error *error);
/* For a command that takes one solver: the one that was named, or else `fallback`. */
candidate *solver_settings_open_one(const solver_settings *settings, const char *fallback, gb_error *error);

/* Its two parts, which add to the list. The first opens the project's solvers that --solver names, or else
 * all. The second opens the others; `owner` may be NULL, and with `takes_groups`, a name such as `tuned`
 * stands for its members. */
bool solver_settings_open_project(const solver_settings *settings, const project_revision *revision,
                                  candidate_list *solvers, gb_error *error);
bool solver_settings_open_named(const solver_settings *settings, const project *owner, bool takes_groups,
                                candidate_list *solvers, gb_error *error);

/* For a solver that has no place on the command line. */
candidate_options solver_settings_candidate(const solver_settings *settings);
/* For the solver at that place: see given_solver_place. */
candidate_options solver_settings_candidate_at(const solver_settings *settings, size_t place);
runner_options solver_settings_runner(const solver_settings *settings);
/* For a duel: adds a warning for each rule that the command line gives its sides different values of. */
void solver_options_find_split_rules(text_list *warnings);
