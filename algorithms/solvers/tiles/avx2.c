/* The tiled searches with a tile in one AVX2 register. */
#include "solvers/tiles/search.h"

#if GB_HAS_VECTOR_PATH
#define TILES_USE_AVX2
#include "solvers/tiles/field.h"
#include "solvers/tiles/route.h"

GB_VECTOR_PATH static gb_status astar(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    return find_route(context, true, attempt, path, NULL);
}

GB_VECTOR_PATH static gb_status bfs(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    return find_route(context, false, attempt, path, NULL);
}

GB_VECTOR_PATH static void field(const gb_context *context, const gb_field_query *query, double *distances) {
    fill_field(context, query, distances);
}

const gb_tile_searches gb_avx2_tile_searches = {astar, bfs, field};
#endif
