/* Checking one solver, on generated cases or on chosen ones. A check ends at its first failure,
 * which it shrinks. The same seed gives the same failure on any number of threads. */
#pragma once

#include "check/failure.h"

typedef struct {
    uint64_t cases, answers; /* that were found right */
    uint32_t features;       /* of those cases */
    size_t largest;          /* the number of cells in the largest of them */
    double seconds;
    text_list notes; /* what was left out, and why */
    failure *failed; /* NULL if it passed */
} check_result;

/* Each is false only if nothing could be checked: the solver could not be run, or it declined every
 * case (the status is then GB_UNSUPPORTED). The result is to be freed either way. */
bool check_generated(const candidate *solver, const check_options *options, check_result *result,
                     gb_error *error);
/* The problems run in order, in one process: as paths, observed, and as fields, if it has those. */
bool check_problems(const candidate *solver, const problem *problems, size_t count,
                    const check_options *options, check_result *result, gb_error *error);

void check_result_free(check_result *result);
