/* Dijkstra's algorithm on buckets.
 *
 * Idea: cells whose distances differ by less than the cheapest move cannot improve one another, so
 * they need no sorting. They share a bucket, and are expanded as a batch with almost no branches.
 * Where some moves are cheaper than a bucket is wide, a cell that improves is expanded again.
 *
 * Invariant: a cell whose distance belongs to a bucket below the current one has its final distance.
 *
 * Source: Dial (1969) for the buckets; Dinitz (1978) for their width; Meyer and Sanders,
 * "Delta-stepping" (2003), for wider ones. */
#include "solvers/buckets/search.h"

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    gb_attempt attempt = gb_attempt_in_full(query, observer);
    return gb_bucket_dijkstra_attempt(context, &attempt, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

const gb_solver gb_bucket_dijkstra = {
    GB_SOLVER_HEADER,
    .name = "bucket-dijkstra",
    .representation = "masks",
    .search = "dijkstra",
    .summary = "Dijkstra on a radix queue, a bucket at a time; the tuned solver for weighted fields",
    .features = GB_BUCKET_FEATURES,
    .prepare = gb_bucket_map_prepare,
    .prepare_scratch = gb_bucket_scratch_prepare,
    .release = gb_bucket_map_release,
    .release_scratch = gb_bucket_scratch_release,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_bucket_map_update,
    .field = gb_bucket_field,
};
