/* Checking one solver, on generated cases or on chosen ones. A check ends at its first failure,
 * which it shrinks. The same seed gives the same failure on any number of threads. */
#pragma once

#include "check/failure.h"
#include "support/terminal.h"
#include "workload/rules.h"

typedef enum { DEPTH_QUICK, DEPTH_STANDARD, DEPTH_THOROUGH } check_depth;

#define DEFAULT_SHRINK_SECONDS 10.0

/* All may be left zero. */
typedef struct {
    runner_options running; /* with `seconds` 0, the time limit follows the size of each case */
    int jobs;               /* 0 for one on each core */
    double shrink_seconds;  /* 0 leaves a failure as it was found */
    bool keep_rules;        /* shrinking changes cells and steps, but no rule */
    progress *bar;

    /* For generated cases: */
    uint64_t seed;
    check_depth depth;
    double seconds;     /* keeps going for this long, whatever the depth */
    bool exhaustive;    /* every small grid, in place of the seeded ones */
    rule_choices rules; /* every case has these; borrowed */
    uint32_t features;  /* unless 0, only these of the solver's features are tried */
    uint32_t max_cells; /* unless 0, no larger case is tried */
} check_options;

typedef struct {
    uint64_t cases, answers; /* that were found right */
    uint32_t features;       /* that those cases had */
    size_t largest;          /* the cells of the largest */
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
