/* The tiled searches for any processor: the compiler splits a tile into whatever vectors it has. */
#include "solvers/tiles/field.h"
#include "solvers/tiles/route.h"
#include "solvers/tiles/search.h"

static gb_status astar(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    return find_route(context, true, attempt, path, NULL);
}

static gb_status bfs(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    return find_route(context, false, attempt, path, NULL);
}

static void field(const gb_context *context, const gb_field_query *query, double *distances) {
    fill_field(context, query, distances);
}

const gb_tile_searches gb_portable_tile_searches = {astar, bfs, field};

gb_status gb_tile_route_observed(const gb_context *context, bool is_astar, const gb_attempt *attempt,
                                 gb_path *path) {
    gb_tile_log log = {.observer = attempt->observer, .allocator = context->allocator};
    gb_status status = find_route(context, is_astar, attempt, path, &log);
    gb_release(context->allocator, log.cells);
    return status;
}
