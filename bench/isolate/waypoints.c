#include "isolate/waypoints.h"

#include <gridbench/world.h>

/* The 4 straight steps, then the diagonals. */
static const gb_cell STEPS[8] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
/* Stands for a step where the waypoint is reached in one jump. */
static const gb_cell JUMP = {0, 0};

enum { MAX_VISITS_OF_A_STATE = 4, LONGEST_PATH_SLACK = 1 << 12 };

bool waypoints_can_be_read(const gb_world *world) {
    return !(world->features & (GB_TORUS | GB_TELEPORTERS)) || !(world->features & GB_LAYERED);
}

static gb_cell step_from(const gb_world *world, gb_cell cell, gb_cell step) {
    gb_cell next = {cell.row + step.row, cell.col + step.col};
    if (!world->rules.torus) return next;
    return (gb_cell){(next.row + world->rows) % world->rows, (next.col + world->cols) % world->cols};
}

static bool may_step(const gb_world *world, gb_cell from, gb_cell to, bool diagonal) {
    if (!gb_is_open(world, to)) return false;
    if (!diagonal) return true;
    int walls =
        !gb_is_open(world, (gb_cell){from.row, to.col}) + !gb_is_open(world, (gb_cell){to.row, from.col});
    return walls <= (int)world->rules.corners;
}

/* The price of repeating one step until it arrives. INFINITY if it never does, or not for below `limit`. */
static double price_of_run(const gb_world *world, gb_cell from, gb_cell to, gb_cell step, double limit) {
    bool diagonal = step.row != 0 && step.col != 0;
    double price = 0;
    for (gb_cell at = from; !gb_same_cell(at, to);) {
        gb_cell next = step_from(world, at, step);
        if (gb_same_cell(next, from) || !may_step(world, at, next, diagonal)) return INFINITY;
        price += world->rules.objective == GB_MINIMIZE_COST ? gb_step_price(world, at, next, diagonal) : 1;
        if (price >= limit) return INFINITY;
        at = next;
    }
    return price;
}

static double price_of_teleporting(const gb_world *world, gb_cell from, gb_cell to) {
    double least = INFINITY;
    for (size_t i = 0; i < world->teleporter_count; i++) {
        const gb_teleporter *link = &world->teleporters[i];
        bool joins = (gb_same_cell(link->a, from) && gb_same_cell(link->b, to)) ||
                     (gb_same_cell(link->b, from) && gb_same_cell(link->a, to));
        if (joins) least = fmin(least, world->rules.objective == GB_MINIMIZE_COST ? link->price : 1);
    }
    return least;
}

static int32_t sign(int32_t number) { return (number > 0) - (number < 0); }

/* The step that leads there without wrapping, whatever is in the way; or JUMP. */
static gb_cell direct_step(gb_cell from, gb_cell to) {
    int32_t rows = to.row - from.row, cols = to.col - from.col;
    bool is_in_line = rows == 0 || cols == 0 || abs(rows) == abs(cols);
    return is_in_line ? (gb_cell){sign(rows), sign(cols)} : JUMP;
}

static gb_cell cheapest_step(const gb_world *world, gb_cell from, gb_cell to) {
    if (!(world->features & (GB_TORUS | GB_TELEPORTERS))) return direct_step(from, to);
    double least = price_of_teleporting(world, from, to);
    gb_cell best = isinf(least) ? direct_step(from, to) : JUMP;
    for (int i = 0; i < world->rules.moves; i++) {
        double price = price_of_run(world, from, to, STEPS[i], least);
        if (price >= least) continue;
        least = price;
        best = STEPS[i];
    }
    return best;
}

void waypoints_extend(const gb_world *world, path_cells *path, gb_cell waypoint) {
    gb_cell at = path->items[path->count - 1];
    /* A few waypoints that go back and forth must not fill our memory. */
    bool has_room = path->count < MAX_VISITS_OF_A_STATE * gb_world_state_count(world) + LONGEST_PATH_SLACK;
    bool can_fill =
        has_room && gb_contains(world, at) && gb_contains(world, waypoint) && !gb_same_cell(at, waypoint);
    gb_cell step = can_fill ? cheapest_step(world, at, waypoint) : JUMP;
    if (gb_same_cell(step, JUMP)) {
        LIST_PUSH(path, waypoint);
        return;
    }
    while (!gb_same_cell(at, waypoint)) {
        at = step_from(world, at, step);
        LIST_PUSH(path, at);
    }
}
