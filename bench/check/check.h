/* Checking one solver, on generated cases or on chosen ones. The core of a check always runs whole, and
 * only its extra rounds follow the clock. The same seed gives the same failures on any number of threads. */
#pragma once

#include "check/failure.h"

enum { FEATURE_COUNT = 16 };
_Static_assert(KNOWN_FEATURES == (1 << FEATURE_COUNT) - 1, "a feature is not counted");

/* How the cases that have one feature went. A fault counts only against the features that it needs. */
typedef struct {
    uint64_t passed, failed;
    uint64_t faults; /* a bit for each failure of the result, by its place */
} feature_record;

typedef LIST(failure *) failure_list;

typedef struct {
    uint64_t cases, answers; /* that were found right */
    uint64_t core_cases;     /* how many of those cases are in the core */
    bool whole_core;         /* no case of the core was left out for a failure, or for slowness */
    size_t largest;          /* the number of cells in the largest case */
    feature_record features[FEATURE_COUNT];
    double seconds;
    text_list notes;      /* what was left out, and why */
    failure *failed;      /* the first failure; NULL if it passed */
    failure_list further; /* with `keep_going`, one for each other fault */
} check_result;

/* Each is false only if nothing could be checked: the solver could not be run, or it declined every
 * case (the status is then GB_UNSUPPORTED). The result is to be freed either way. */
bool check_generated(const candidate *solver, const check_options *options, check_result *result,
                     gb_error *error);
/* The problems run in order, in one process: as paths, observed, and as fields, if it has those. */
bool check_problems(const candidate *solver, const problem *problems, size_t count,
                    const check_options *options, check_result *result, gb_error *error);

void check_result_free(check_result *result);
