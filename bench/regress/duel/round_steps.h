/* The map and the queries of each round of a duel. */
#pragma once

#include "measure/prepared_workload.h"
#include "regress/duel/duel_metric.h"
#include "support/random.h"

/* Names a round's map and queries, so that they can be made again. */
typedef struct {
    size_t number;          /* round 0 has the workload's counted batch */
    int queries;            /* how many a later round draws */
    bool needs_unreachable; /* else it draws none beside those with a route: they are dear to check */
} round_recipe;

/* Each round has new queries, and a new map unless --maps or a file limits them. A file with queries of
 * its own has only those. */
bool round_prepare(const workload *planned, round_recipe recipe, prepared_workload *prepared,
                   gb_error *error);

/* Whether rounds on this workload can give that metric. */
bool workload_has_metric(const workload *planned, duel_metric metric);

/* Sorts the steps that `can_ask` allows under the metric that times them. Edits go with their queries. */
void round_sort_steps(const prepared_workload *prepared, const bool *can_ask,
                      step_batch batches[DUEL_METRICS]);

/* Keeps about `most` queries, evenly spaced from a random first one. With edits, it keeps them all. */
void round_thin_batch(step_batch *batch, size_t most, rng *random);
