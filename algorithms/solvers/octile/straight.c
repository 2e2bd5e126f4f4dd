#include "solvers/octile/straight.h"

#include <stdlib.h>

#include "solvers/observe.h"
#include "world/moves.h"

enum { MAX_STEPS = 24 };

static int32_t step_toward(int32_t from, int32_t to) { return from + (to > from) - (to < from); }

static bool is_open(const gb_world *world, int32_t row, int32_t col) {
    return world->tiles[gb_index(world, (gb_cell){row, col})] != GB_TILE_WALL;
}

static void observe_jump(gb_observer *observer, gb_query query, double cost) {
    observer->counters.reached++;
    observer->counters.expanded++;
    gb_observe_reach(observer, query.start, query.start, 0, cost);
    gb_observe_expand(observer, query.start, 0, cost);
    if (gb_same_cell(query.start, query.goal)) return;
    observer->counters.reached++;
    gb_observe_reach(observer, query.goal, query.start, cost, cost);
}

gb_status gb_walk_straight(const gb_world *world, gb_query query, gb_path *path, gb_observer *observer) {
    int32_t rows = abs(query.start.row - query.goal.row), cols = abs(query.start.col - query.goal.col);
    int32_t steps = rows > cols ? rows : cols, diagonals = rows + cols - steps;
    if (steps > MAX_STEPS) return GB_OK;
    if (!gb_path_reserve(path, (size_t)steps + 1)) return GB_NO_MEMORY;
    gb_cell at = path->cells[0] = query.start;
    for (int32_t step = 1; step <= steps; step++) {
        gb_cell next = {step_toward(at.row, query.goal.row), step_toward(at.col, query.goal.col)};
        /* The shoulders of a straight step are its own two cells. */
        int shoulders = is_open(world, at.row, next.col) + is_open(world, next.row, at.col);
        if (!is_open(world, next.row, next.col) || shoulders < shoulders_needed(world->rules.corners))
            return GB_OK;
        at = path->cells[step] = next;
    }
    path->length = (size_t)steps + 1;
    path->cost = steps - diagonals + diagonals * gb_diagonal_cost(world);
    if (observer) observe_jump(observer, query, path->cost);
    return GB_OK;
}
