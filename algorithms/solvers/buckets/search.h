/* The search that bucket-dijkstra and bucket-astar share, and the hooks of their scratch. */
#pragma once

#include <gridbench/solver.h>

#include "solvers/buckets/map.h"

enum {
    GB_BUCKET_FEATURES =
        GB_FOUR_MOVES | GB_EIGHT_MOVES | GB_ANY_CORNERS | GB_ANY_COSTS | GB_FEWEST_MOVES | GB_PRICE_RULES,
};

typedef enum gb_bucket_algorithm { GB_BUCKET_DIJKSTRA, GB_BUCKET_ASTAR } gb_bucket_algorithm;

/* The `declines` hook. */
const char *gb_bucket_declines(const gb_world *world);

gb_status gb_bucket_scratch_prepare(gb_context *context);
void gb_bucket_scratch_release(gb_context *context);

/* `observer` may be NULL. */
gb_status gb_bucket_route(const gb_context *context, gb_bucket_algorithm algorithm, gb_query query,
                          gb_path *path, gb_observer *observer);
gb_status gb_bucket_field(const gb_context *context, const gb_field_query *query, double *distances);
