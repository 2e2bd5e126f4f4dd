/* What the attempts on a torus and among teleporters share. Both are for cells that cost 1, and are made of
 * searches on a plainer world. */
#pragma once

#include <stdlib.h>

#include "solvers/inner.h"
#include "solvers/pocket.h"

/* What each prepares begins with this, and is one block. */
typedef struct gb_plain_view {
    gb_world world;
    gb_inner solver;
} gb_plain_view;

typedef struct gb_walk_scratch {
    gb_inner_scratch solver;
    gb_pocket *pocket; /* on the whole world, not on the view */
    gb_path found;     /* by the last walk */
    gb_path kept;      /* the cells of earlier walks, if they are needed */
} gb_walk_scratch;

/* Once its world is filled in. */
gb_status gb_plain_view_prepare(gb_plain_view *view, const gb_allocator *allocator);
void gb_plain_view_release(gb_context *context);
gb_status gb_walk_scratch_prepare(gb_context *context);
void gb_walk_scratch_release(gb_context *context);

/* Searches the view as part of `whole`, and leaves the answer in the scratch's `found`. */
gb_status gb_walk(const gb_context *context, const gb_attempt *whole, gb_query query, double cost_limit);

/* The cost of so many rows and columns with nothing in the way. */
static inline double gb_open_cost(const gb_world *world, int32_t rows, int32_t cols) {
    int32_t down = abs(rows), across = abs(cols), diagonals = down < across ? down : across;
    double saving = world->rules.moves == 8 ? 2 - gb_diagonal_cost(world) : 0;
    return down + across - diagonals * saving;
}

/* A plain search that finds no route at all is a reason to look for a pocket in the whole world. */
static inline bool gb_walk_shows_pocket(const gb_walk_scratch *scratch) {
    return scratch->found.cost == INFINITY &&
           gb_pocket_follow(scratch->pocket, 500 * (int64_t)GB_WORK_PER_POCKET_TILE);
}

/* A route that costs much more than its estimate winds, and then one search of everything is the faster. */
static inline double gb_worthwhile_cost(const gb_attempt *attempt, double estimate) {
    return fmin(attempt->cost_limit, 2 * estimate + 32);
}
