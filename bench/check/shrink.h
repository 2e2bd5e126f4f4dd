/* Makes a failing problem as small and as plain as it can be while it still fails. */
#pragma once

#include "workload/problem.h"

typedef struct {
    bool (*still_fails)(const problem *smaller, void *self);
    void *self;
    double seconds;     /* the budget */
    bool keep_rules;    /* if false, rules that the failure does not need are dropped */
    bool cheap_queries; /* an attempt with a hundred queries takes little longer than one with one */
    uint32_t may_add;   /* features that may be added, if they bring the map down to 16 cells */
} shrink_plan;

/* Replaces the problem by the last one for which `still_fails` was true. An attempt has only features
 * of the first problem, those of `may_add`, and 4 moves. Every run makes the same attempts. Returns
 * false if the budget ran out before the last of them. */
bool shrink(problem *failing, const shrink_plan *plan);
