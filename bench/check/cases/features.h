/* Everything in a case but its walls: rules, costs, keys, refills and teleporters. */
#pragma once

#include "workload/generate/raw_problem.h"

/* A set of the allowed features that go together, with all of `wanted` that are allowed. Leaving most
 * out of each case finds more bugs than putting all in (Groce et al., Swarm Testing, 2012). */
uint32_t choose_features(uint32_t allowed, uint32_t wanted, rng *random);

/* Sets the rules, and lays the features over the walls. */
void add_features(raw_problem *raw, uint32_t features, rng *random);

/* A cost that these features allow, often one of those that the map already has. */
double random_cost(const raw_problem *raw, uint32_t features, rng *random);
