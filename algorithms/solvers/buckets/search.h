/* The search that bucket-dijkstra and bucket-astar share, and the hooks of their scratch. */
#pragma once

#include "solvers/attempt.h"
#include "solvers/buckets/map.h"

enum { GB_BUCKET_FEATURES = (GB_EVERY_FEATURE | GB_PRICE_RULES) & ~GB_LAYERED };

gb_status gb_bucket_scratch_prepare(gb_context *context);
void gb_bucket_scratch_release(gb_context *context);

gb_status gb_bucket_field(const gb_context *context, const gb_field_query *query, double *distances);
