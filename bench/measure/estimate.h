/* A rough forecast, made before any map is: good to a factor of two or three on a common machine. It
 * depends on the plan alone, so every machine deals out shards alike. */
#pragma once

#include "measure/plan.h"

typedef struct {
    double seconds;
    double bytes; /* the most that the hungriest solver and the harness hold together */
} estimate;

estimate estimate_workload(const bench_plan *plan, size_t position);
/* Of the workloads in the plan's shard. */
estimate estimate_plan(const bench_plan *plan);

/* Both list its workloads, for --dry-run. */
void estimate_print(const bench_plan *plan, FILE *out);
json_t *estimate_to_json(const bench_plan *plan);
