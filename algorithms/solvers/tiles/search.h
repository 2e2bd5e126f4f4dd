/* The tiled searches, as compiled for each kind of processor. */
#pragma once

#include "solvers/cpu.h"
#include "solvers/tiles/map.h"

typedef struct gb_tile_searches {
    gb_status (*astar)(const gb_context *context, gb_query query, gb_path *path);
    gb_status (*bfs)(const gb_context *context, gb_query query, gb_path *path);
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

gb_status gb_tile_route_observed(const gb_context *context, bool is_astar, gb_query query, gb_path *path,
                                 gb_observer *observer);
