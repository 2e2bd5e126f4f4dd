/* The eight steps, and what the rules say of them. */
#pragma once

#include <gridbench/solver.h>

#include "base/compiler.h"

/* A diagonal is MOVE_UP_LEFT + 2 * (goes down) + (goes right). */
enum {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP_LEFT,
    MOVE_UP_RIGHT,
    MOVE_DOWN_LEFT,
    MOVE_DOWN_RIGHT,
    MOVE_TELEPORT,
    STRAIGHT_MOVES = MOVE_UP_LEFT,
    ALL_MOVES = MOVE_TELEPORT,
};

static const gb_cell move_offsets[ALL_MOVES] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                                {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

static inline bool is_diagonal(unsigned move) { return move >= STRAIGHT_MOVES; }

/* The straight move with this letter of "UDLR". */
static inline unsigned move_named(char letter) {
    return letter == 'U' ? MOVE_UP : letter == 'D' ? MOVE_DOWN : letter == 'L' ? MOVE_LEFT : MOVE_RIGHT;
}

/* The move that comes at this slot of the neighbour order. */
static inline unsigned move_in_order(const gb_rules *rules, unsigned slot) {
    return slot < STRAIGHT_MOVES ? move_named(rules->order[slot]) : slot;
}

/* How many of its two shoulders a diagonal needs open. */
static inline int shoulders_needed(gb_corners corners) { return 2 - (int)corners; }

static inline gb_cell cell_after(gb_cell cell, unsigned move) {
    return (gb_cell){cell.row + move_offsets[move].row, cell.col + move_offsets[move].col};
}

static inline gb_cell cell_before(gb_cell cell, unsigned move) {
    return (gb_cell){cell.row - move_offsets[move].row, cell.col - move_offsets[move].col};
}

/* For a cell at most one step off the map. */
static inline gb_cell wrap_step(const gb_world *world, gb_cell cell) {
    if (cell.row < 0) cell.row += world->rows;
    if (cell.row == world->rows) cell.row = 0;
    if (cell.col < 0) cell.col += world->cols;
    if (cell.col == world->cols) cell.col = 0;
    return cell;
}

/* Whether the border and the corner rule allow a step, which may lead into a wall. Wraps `to`. */
GB_INLINE bool allows_step(const gb_world *world, bool wraps, gb_cell from, unsigned move, gb_cell *to) {
    if (!gb_contains(world, *to)) {
        if (!wraps) return false;
        *to = wrap_step(world, *to);
        if (gb_same_cell(from, *to)) return false;
    }
    if (!is_diagonal(move)) return true;
    int open_shoulders = (world->tiles[gb_index(world, (gb_cell){from.row, to->col})] != GB_TILE_WALL) +
                         (world->tiles[gb_index(world, (gb_cell){to->row, from.col})] != GB_TILE_WALL);
    return open_shoulders >= shoulders_needed(world->rules.corners);
}

GB_INLINE bool try_step(const gb_world *world, bool wraps, gb_cell from, unsigned move, gb_cell *to) {
    *to = cell_after(from, move);
    return allows_step(world, wraps, from, move, to);
}

/* What a step that pays this cost is charged under the world's objective. Turns are charged for elsewhere. */
static inline double step_price(const gb_world *world, double cost, unsigned move) {
    gb_objective objective = world->rules.objective;
    if (objective == GB_MINIMIZE_COST) return is_diagonal(move) ? cost * gb_diagonal_cost(world) : cost;
    return objective == GB_MINIMIZE_MOVES ? 1 : 0;
}

static inline double teleport_price(const gb_world *world, const gb_teleporter *teleporter) {
    return world->rules.objective == GB_MINIMIZE_COST ? teleporter->price : 1;
}

static inline bool teleporter_is_live(const gb_world *world, const gb_teleporter *teleporter) {
    return !gb_same_cell(teleporter->a, teleporter->b) && gb_is_open(world, teleporter->a) &&
           gb_is_open(world, teleporter->b);
}
