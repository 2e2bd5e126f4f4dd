/* Makes a failing problem as small and as plain as it can be while it still fails. */
#pragma once

#include "workload/problem.h"

typedef struct {
    bool (*still_fails)(const problem *smaller, void *self);
    void *self;
    double seconds;     /* the budget */
    bool keep_rules;    /* otherwise it drops those that are not needed */
    bool cheap_queries; /* an attempt with a hundred queries takes little longer than one with one */
    uint32_t may_add;   /* features that it may bring in to get down to 16 cells */
} shrink_plan;

/* Replaces the problem by the last one for which `still_fails` was true. An attempt has no feature
 * that the first problem lacked, bar those and 4 moves. The attempts are the same each time, and
 * it is false if the budget ran out before they did. */
bool shrink(problem *failing, const shrink_plan *plan);
