/* What the bucket searches prepare: a byte a cell that says which neighbours are open. */
#pragma once

#include "representations/teleports.h"

/* Directions are numbered in reading order, and a set of them is a byte:  0 1 2
 *                                                                         3 . 4
 *                                                                         5 6 7 */
enum { GB_DIRECTION_UP = 1, GB_DIRECTION_LEFT = 3, GB_DIRECTION_RIGHT = 4, GB_DIRECTION_DOWN = 6 };
enum { GB_DIRECTIONS = 8, GB_DIRECTION_SETS = 1 << GB_DIRECTIONS };
static const int GB_DIRECTION_ROW[GB_DIRECTIONS] = {-1, -1, -1, 0, 0, 1, 1, 1};
static const int GB_DIRECTION_COL[GB_DIRECTIONS] = {-1, 0, 1, -1, 1, -1, 0, 1};

typedef struct gb_bucket_map {
    bool vector_path;
    double cheap_cost; /* a low sample of the costs above 0; it sets the bucket width */
    int32_t offset[GB_DIRECTIONS];
    double length[GB_DIRECTIONS];
    uint8_t legal[GB_DIRECTION_SETS];                  /* the moves allowed, given the open neighbours */
    uint8_t members[GB_DIRECTION_SETS][GB_DIRECTIONS]; /* a set of directions as a list */
    uint8_t member_count[GB_DIRECTION_SETS];
    /* If all costs are whole and below 256, a copy of them that takes an eighth of the cache; or NULL. */
    uint8_t *byte_costs;
    teleport_index teleports;
    uint8_t open_around[]; /* for each cell, without wrapping round a torus */
} gb_bucket_map;

gb_status gb_bucket_map_prepare(gb_context *context);
gb_status gb_bucket_map_update(gb_context *context, gb_cell changed);
void gb_bucket_map_release(gb_context *context);

/* The costs that count under this world's objective, or NULL if every cell costs 1. */
static inline const double *gb_bucket_costs(const gb_world *world) {
    return world->rules.objective == GB_MINIMIZE_COST ? world->costs : NULL;
}
