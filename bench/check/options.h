/* The choices that a check is run with. */
#pragma once

#include "isolate/runner.h"
#include "support/terminal.h"
#include "workload/rules.h"

typedef enum {
    DEPTH_QUICK,
    DEPTH_STANDARD,
    DEPTH_THOROUGH,
    DEPTH_BRIEF, /* a few small cases of each telling kind, for a check that is part of other work */
} check_depth;

#define KNOWN_FEATURES ((uint32_t)(GB_EVERY_FEATURE | GB_PRICE_RULES))

#define DEFAULT_SHRINK_SECONDS 10.0

/* All may be left zero. */
typedef struct {
    runner_options running; /* with `seconds` 0, the time limit follows the size of each case */
    int jobs;               /* 0 for one on each core */
    double shrink_seconds;  /* 0 leaves a failure as it was found */
    bool exact_shrink_time; /* that time does not grow for a solver that starts slowly */
    bool investigates;      /* looks for the cause of each failure, and for options that account for it */
    bool keep_going;        /* goes on after a failure, to find the solver's other faults */
    bool keep_rules;        /* shrinking changes cells and steps, but no rule */
    progress *bar;

    /* For generated cases: */
    uint64_t seed;
    check_depth depth;
    double seconds;     /* after the core, adds extra rounds until this time is up */
    bool exhaustive;    /* every small grid, in place of the seeded ones */
    rule_choices rules; /* every case has these; borrowed */
    uint32_t features;  /* unless 0, only these of the solver's features are tried */
    uint32_t max_cells; /* unless 0, no larger case is tried */
} check_options;
