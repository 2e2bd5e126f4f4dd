/* What the attempts on a torus and among teleporters share. Both are for cells that cost 1, and are made of
 * searches on a plainer world. */
#pragma once

#include <stdlib.h>

#include "solvers/inner.h"
#include "solvers/pocket.h"

/* The cost of so many rows and columns with nothing in the way. */
static inline double gb_open_cost(const gb_world *world, int32_t rows, int32_t cols) {
    int32_t down = abs(rows), across = abs(cols), diagonals = down < across ? down : across;
    double saving = world->rules.moves == 8 ? 2 - gb_diagonal_cost(world) : 0;
    return down + across - diagonals * saving;
}

/* A plain search that finds no route at all is a reason to look for a pocket in the whole world. */
static inline bool gb_walk_shows_pocket(gb_pocket *pocket, const gb_path *found) {
    return found->cost == INFINITY && gb_pocket_follow(pocket, 500 * (int64_t)GB_WORK_PER_POCKET_TILE);
}

/* A route that costs much more than its estimate winds, and then one search of everything is the faster. */
static inline double gb_worthwhile_cost(const gb_attempt *attempt, double estimate) {
    return fmin(attempt->cost_limit, 2 * estimate + 32);
}
