/* A rough forecast, made before any map is: good to a factor of two or three on a common machine. It
 * depends on the plan alone, so every machine deals out shards alike. */
#pragma once

#include "measure/plan.h"

typedef struct {
    double seconds;
    double bytes; /* the most that the largest solver and the harness hold together */
} forecast;

forecast forecast_workload(const bench_plan *plan, size_t position);
/* Of the workloads in the plan's shard. */
forecast forecast_plan(const bench_plan *plan);

/* Deals whole workloads to `count` shards of about equal length, and makes the plan shard `index`. */
void forecast_split_plan(bench_plan *plan, int index, int count);
/* Both list the plan's workloads, for --dry-run. */
void forecast_print(const bench_plan *plan, FILE *out);
json_t *forecast_to_json(const bench_plan *plan);
