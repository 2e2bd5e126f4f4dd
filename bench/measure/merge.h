/* Joins several run files into one. */
#pragma once

#include "measure/run_file.h"
#include "support/text.h"

/* Joins the shards of a sweep into the run that it would have been unsplit. Refuses shards that are
 * missing, doubled, or from another plan or build, and names them. */
bool merge_shards(const text_list *paths, run_file *merged, gb_error *error);

/* Whether a report may treat two runs as one, which it calls a pool. They must share their machine
 * and build, agree on each workload that both have, and have no result in common. */
bool can_pool_runs(const run_file *pool, const run_file *run);
/* Adds the run's workloads and results to the pool. If it fails, the pool is left empty. */
bool pool_runs(run_file *pool, const run_file *run, gb_error *error);
