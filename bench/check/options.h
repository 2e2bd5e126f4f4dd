/* The choices that a check is run with. */
#pragma once

#include "isolate/runner.h"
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
