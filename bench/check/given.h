/* Cases from the user's own files. */
#pragma once

#include "workload/read.h"
#include "workload/rules.h"

typedef struct {
    read_options reading;
    const rule_choices *rules;
    uint64_t seed;
    size_t queries; /* for a map that has none of its own */
} given_recipe;

/* Adds what a map, scenario or native file holds, under the chosen rules. A map with no queries gets
 * the one that it marks, and then seeded ones. */
bool given_cases_read(const char *path, const given_recipe *recipe, problem_list *cases, gb_error *error);
