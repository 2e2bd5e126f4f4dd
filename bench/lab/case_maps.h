/* One map with its queries, from a case's recipe. */
#pragma once

#include "lab/lab.h"
#include "support/random.h"

/* A generated map is mirrored in each of four ways as `variant` counts up, so that no direction is
 * favoured. The caller tests whether the start reaches the goal, as the recipe's `ends` may require. */
bool case_map_create(const case_recipe *recipe, int variant, bool with_queries, rng *random, problem *made,
                     gb_error *error);
