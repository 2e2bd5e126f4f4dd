/* A* on buckets.
 *
 * Idea: bucket-dijkstra, with each cell queued by its distance plus an estimate of the rest. Within a
 * bucket the newest cells go first, so on even ground the search runs straight for the goal. Once there,
 * it finishes the bucket, dropping every cell that could at best tie.
 *
 * Invariant: no route to the goal is cheaper than both the best one found and the lowest priority in
 * the queue. The estimate is always the tightest admissible one, whatever the rules prefer.
 *
 * Source: Hart, Nilsson and Raphael (1968), on the queue of Ahuja, Mehlhorn, Orlin and Tarjan (1990). */
#include "solvers/buckets/search.h"

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    gb_attempt attempt = gb_attempt_in_full(query, observer);
    return gb_bucket_astar_attempt(context, &attempt, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

const gb_solver gb_bucket_astar = {
    GB_SOLVER_HEADER,
    .name = "bucket-astar",
    .representation = "masks",
    .search = "astar",
    .summary = "A* on a radix queue, a bucket at a time; the tuned solver for weighted routes",
    .features = GB_BUCKET_FEATURES,
    .prepare = gb_bucket_map_prepare,
    .prepare_scratch = gb_bucket_scratch_prepare,
    .release = gb_bucket_map_release,
    .release_scratch = gb_bucket_scratch_release,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_bucket_map_update,
};
