/* The cases of a check, in groups. A case depends only on the seed, its group and its place
 * there, so any thread can make it, and make it again. */
#pragma once

#include "check/options.h"
#include "check/trial.h"
#include "workload/generate/raw_problem.h"

/* The solver that cases are made for, and the user's choices. All are borrowed. */
typedef struct {
    const candidate *solver;
    const check_options *options;
    const problem *problems; /* for given_cases; otherwise NULL */
    size_t problem_count;
} case_source;

/* Cases that one process of the solver is given in turn. */
typedef struct {
    const char *suite;
    size_t cases;
    bool is_core;   /* it runs however long the check has taken; such groups come first */
    bool is_repeat; /* its cases were counted in an earlier group */
} case_group;

typedef struct {
    /* SIZE_MAX if the check runs until its time is up. */
    size_t (*group_count)(const case_source *source);
    case_group (*group_at)(const case_source *source, size_t group);
    /* False if no case at this place suits the solver. `why` may be NULL, and gets any reason. */
    bool (*make)(const case_source *source, size_t group, size_t place, trial *made, gb_error *why);
} case_generator;

extern const case_generator seeded_cases, exhaustive_cases, given_cases;

/* The features that a case may have. */
uint32_t source_allowed_features(const case_source *source);
/* Whether the solver follows this rule with 8 moves, as far as its `corner_rules` say. */
bool source_allows_corners(const case_source *source, gb_corners corners);
/* The features that the user's rules give to every case. */
uint32_t source_wanted_features(const case_source *source);
size_t source_max_cells(const case_source *source);

/* Builds the problem under the user's rules, for the mode that `made` already has, and without the
 * queries that the solver cannot be asked. False if the solver does not take it. */
bool source_build(const case_source *source, const raw_problem *raw, trial *made, gb_error *why);
