/* The generated cases of a check, in groups. A case depends only on the seed, its group and its place
 * there, so any thread can make it, and make it again. */
#pragma once

#include "check/options.h"
#include "check/trial.h"
#include "workload/generate/raw_problem.h"

/* The solver that cases are made for, and the user's choices. Both are borrowed. */
typedef struct {
    const candidate *solver;
    const check_options *options;
} case_source;

/* When time is short, extra groups are dropped first, and essential ones last. */
typedef enum { GROUP_ESSENTIAL, GROUP_USUAL, GROUP_EXTRA, GROUP_PRIORITIES } group_priority;

/* Cases that one process of the solver is given in turn. */
typedef struct {
    const char *suite;
    size_t cases;
    group_priority priority;
} case_group;

typedef struct {
    /* SIZE_MAX if the check runs until its time is up. */
    size_t (*group_count)(const case_source *source);
    case_group (*group_at)(const case_source *source, size_t group);
    /* False if no case at this place suits the solver. `why` may be NULL, and gets any reason. */
    bool (*make)(const case_source *source, size_t group, size_t place, trial *made, gb_error *why);
} case_generator;

extern const case_generator seeded_cases, exhaustive_cases;

/* The features that a case may have. */
uint32_t source_allowed_features(const case_source *source);
/* The features that the user's rules give to every case. */
uint32_t source_wanted_features(const case_source *source);
size_t source_max_cells(const case_source *source);

/* Builds the problem under the user's rules, for the mode that `made` already has, and without the
 * queries that the solver cannot be asked. False if the solver does not take it. */
bool source_build(const case_source *source, const raw_problem *raw, trial *made, gb_error *why);
