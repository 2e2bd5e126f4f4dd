/* The tiled searches, as compiled for each kind of processor. */
#pragma once

#include "solvers/attempt.h"
#include "solvers/cpu.h"
#include "solvers/tiles/map.h"

typedef struct gb_tile_searches {
    gb_attempt_hook *astar, *bfs;
    void (*field)(const gb_context *context, const gb_field_query *query, double *distances);
} gb_tile_searches;

extern const gb_tile_searches gb_portable_tile_searches, gb_avx2_tile_searches;

static inline const gb_tile_searches *gb_tile_searches_for(const gb_context *context) {
#if GB_HAS_VECTOR_PATH
    if (((const gb_tile_map *)context->prepared)->vector_path) return &gb_avx2_tile_searches;
#endif
    (void)context;
    return &gb_portable_tile_searches;
}

gb_status gb_tile_route_observed(const gb_context *context, bool is_astar, const gb_attempt *attempt,
                                 gb_path *path);
