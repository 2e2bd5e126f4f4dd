/* Dijkstra's algorithm from both ends, with 4 moves and costs. It scans for the cheapest cell, so it
 * takes only small maps. */
#include <gridbench/solver.h>

#include "fault.h"

enum { MAX_CELLS = 400, FORWARD = 0, BACKWARD = 1 };

typedef struct {
    double cost[MAX_CELLS];
    int parent[MAX_CELLS];
    bool settled[MAX_CELLS];
} half;

static int cheapest_open(const half *side, int cells) {
    int best = -1;
    for (int index = 0; index < cells; index++)
        if (!side->settled[index] && isfinite(side->cost[index]) &&
            (best < 0 || side->cost[index] < side->cost[best]))
            best = index;
    return best;
}

static void settle(const gb_world *world, half *side, int way, int index) {
    static const gb_cell moves[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    gb_cell cell = gb_cell_at(world, (size_t)index);
    side->settled[index] = true;
    for (int move = 0; move < 4; move++) {
        gb_cell next = {cell.row + moves[move].row, cell.col + moves[move].col};
        if (!gb_is_open(world, next)) continue;
        bool pays_for_next = way == FORWARD || has_fault("backward-half-pays-forward");
        double cost = side->cost[index] + gb_cost(world, pays_for_next ? next : cell);
        if (cost >= side->cost[gb_index(world, next)]) continue;
        side->cost[gb_index(world, next)] = cost;
        side->parent[gb_index(world, next)] = index;
    }
}

/* The cell where the best path passes from one half to the other, or -1. */
static int meet(const gb_world *world, half sides[2]) {
    int cells = (int)gb_cell_count(world), index = 0;
    for (int way = FORWARD; (index = cheapest_open(&sides[way], cells)) >= 0; way = !way) {
        settle(world, &sides[way], way, index);
        if (sides[!way].settled[index]) break;
    }
    if (index >= 0 && has_fault("stops-at-first-meeting")) return index;
    int best = -1;
    double least = INFINITY;
    for (index = 0; index < cells; index++) {
        double through = sides[FORWARD].cost[index] + sides[BACKWARD].cost[index];
        if (through < least) least = through, best = index;
    }
    return best;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    half sides[2] = {0};
    for (int way = FORWARD; way <= BACKWARD; way++) {
        for (size_t index = 0; index < gb_cell_count(world); index++) sides[way].cost[index] = INFINITY;
        size_t end = gb_index(world, way == FORWARD ? query.start : query.goal);
        sides[way].cost[end] = 0;
        sides[way].parent[end] = -1;
    }
    int middle = meet(world, sides);
    if (middle < 0) return GB_OK;
    for (int index = middle; index >= 0; index = sides[FORWARD].parent[index])
        if (!gb_path_append(path, gb_cell_at(world, (size_t)index))) return GB_NO_MEMORY;
    gb_path_reverse(path);
    for (int index = sides[BACKWARD].parent[middle]; index >= 0; index = sides[BACKWARD].parent[index])
        if (!gb_path_append(path, gb_cell_at(world, (size_t)index))) return GB_NO_MEMORY;
    return GB_OK;
}

const gb_solver *gridbench_solver(void) {
    static gb_solver solver = {GB_SOLVER_HEADER, .name = "faulty-two-way",
                               .features = GB_FOUR_MOVES | GB_COSTS, .solve = solve};
    solver.max_cells = has_fault("fixed-size-arrays") ? 2 * MAX_CELLS : MAX_CELLS;
    return &solver;
}
