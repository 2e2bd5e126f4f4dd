/* A* on 256 cells at a time, for 4 moves that each cost 1.
 *
 * Idea: under the Manhattan estimate, a move toward the goal leaves the priority as it is, and any other
 * raises it by 2. So no queue is needed, only rounds: take one step in every direction, then flood all
 * the moves toward the goal. Both are a few shifts of a tile that holds 16 x 16 cells as bits.
 *
 * Invariant: after round r, the cells reached are exactly those with a route from the start that makes
 * at most r moves away from the goal.
 *
 * Source: Hadlock, "A shortest path algorithm for grid graphs" (1977), for the rounds; the fills of
 * bitboard chess programs for the floods. The rounds are in tiles/route.h. */
#include "solvers/tiles/search.h"

static gb_status prepare_scratch(gb_context *context) { return gb_wave_prepare(context, false); }

gb_status gb_tiled_astar_attempt(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    if (attempt->observer) return gb_tile_route_observed(context, true, attempt, path);
    return gb_tile_searches_for(context)->astar(context, attempt, path);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    gb_attempt attempt = gb_attempt_in_full(query, observer);
    return gb_tiled_astar_attempt(context, &attempt, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

const gb_solver gb_tiled_astar = {
    GB_SOLVER_HEADER,
    .name = "tiled-astar",
    .representation = "tiles",
    .search = "astar",
    .summary = "A* that floods 16 x 16 cells at a time; the tuned solver for 4-move routes",
    .features = GB_TILED_FEATURES,
    .prepare = gb_tile_map_prepare,
    .prepare_scratch = prepare_scratch,
    .release = gb_tile_map_release,
    .release_scratch = gb_wave_release,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_tile_map_update,
};
