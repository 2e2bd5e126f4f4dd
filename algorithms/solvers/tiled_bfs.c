/* Breadth-first search on 256 cells at a time, for 4 moves that each cost 1.
 *
 * Idea: with a bit for each cell, the next level is the last one shifted four ways, less the walls and
 * the cells already reached. Only the tiles that the front is crossing are shifted.
 *
 * Invariant: after round r, the cells reached are exactly those at most r moves from a source.
 *
 * Source: Lee, "An algorithm for path connections and its applications" (1961); Akers (1967) for
 * finding the way back from a few bits a cell. The step is in tiles/wave.h, fields in tiles/field.h. */
#include "solvers/tiles/search.h"

static gb_status prepare_scratch(gb_context *context) { return gb_wave_prepare(context, true); }

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    gb_attempt attempt = gb_attempt_in_full(query, NULL);
    return gb_tile_searches_for(context)->bfs(context, &attempt, path);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    gb_attempt attempt = gb_attempt_in_full(query, observer);
    return gb_tile_route_observed(context, false, &attempt, path);
}

/* Every move costs the same both ways, so the direction makes no difference. */
static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) {
    gb_tile_searches_for(context)->field(context, query, distances);
    return GB_OK;
}

const gb_solver gb_tiled_bfs = {
    GB_SOLVER_HEADER,
    .name = "tiled-bfs",
    .representation = "tiles",
    .search = "bfs",
    .summary = "BFS that steps 16 x 16 cells at a time; the tuned solver for 4-move fields",
    .features = GB_TILED_FEATURES,
    .prepare = gb_tile_map_prepare,
    .prepare_scratch = prepare_scratch,
    .release = gb_tile_map_release,
    .release_scratch = gb_wave_release,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_tile_map_update,
    .field = field,
};
