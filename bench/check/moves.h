/* The rules of movement, written out plainly for the reference search and the judge. */
#pragma once

#include <gridbench/solver.h>

/* In the order in which the rules are applied. */
typedef enum {
    MOVE_ABSENT, /* it leaves the map, goes nowhere, or is a teleporter that starts elsewhere */
    MOVE_INTO_WALL,
    MOVE_DEAD_TELEPORTER,
    MOVE_CUTS_CORNER,
    MOVE_LOCKED_DOOR,
    MOVE_NO_ENERGY,
    MOVE_LEGAL,
} move_status;

/* A state's heading is 0 before the first move, and otherwise 1 + the number of the last step. */
enum { HEADINGS = 9 };

/* Moves are numbered: first the 4 or 8 steps, then the teleporters. */
static inline size_t move_count(const gb_world *world) {
    return (size_t)world->rules.moves + world->teleporter_count;
}

static inline bool is_wall(const gb_world *world, gb_cell cell) {
    return world->tiles[gb_index(world, cell)] == GB_TILE_WALL;
}

static inline uint32_t key_at(const gb_world *world, gb_cell cell) {
    uint8_t tile = world->tiles[gb_index(world, cell)];
    return gb_is_key(tile) ? 1U << (tile - GB_TILE_KEY) : 0;
}

static inline gb_state first_state(const gb_world *world, gb_cell start) {
    return (gb_state){.cell = start, .keys = key_at(world, start)};
}

/* Where a move leads, whatever stands there. False if there is no such move from this cell. */
static inline bool move_target(const gb_world *world, gb_cell from, size_t move, gb_cell *to) {
    static const gb_cell steps[8] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    if (move < (size_t)world->rules.moves) {
        *to = (gb_cell){from.row + steps[move].row, from.col + steps[move].col};
        if (!gb_contains(world, *to)) {
            if (!world->rules.torus) return false;
            *to = (gb_cell){(to->row + world->rows) % world->rows, (to->col + world->cols) % world->cols};
        }
    } else {
        const gb_teleporter *link = &world->teleporters[move - (size_t)world->rules.moves];
        if (!gb_same_cell(from, link->a) && !gb_same_cell(from, link->b)) return false;
        *to = gb_same_cell(from, link->a) ? link->b : link->a;
    }
    return !gb_same_cell(from, *to);
}

static inline bool cuts_corner(const gb_world *world, gb_cell from, gb_cell to) {
    int walls = is_wall(world, (gb_cell){from.row, to.col}) + is_wall(world, (gb_cell){to.row, from.col});
    if (world->rules.corners == GB_CORNERS_NEVER) return walls > 0;
    return world->rules.corners == GB_CORNERS_ONE && walls > 1;
}

/* Makes a move to the cell that move_target gave. `next` means something only if it is legal. */
static inline move_status make_move(const gb_world *world, const gb_state *from, size_t move, gb_cell to,
                                    gb_state *next) {
    const gb_rules *rules = &world->rules;
    uint8_t tile = world->tiles[gb_index(world, to)];
    bool teleports = move >= (size_t)rules->moves;

    if (teleports && (is_wall(world, from->cell) || tile == GB_TILE_WALL)) return MOVE_DEAD_TELEPORTER;
    if (tile == GB_TILE_WALL && from->breaks_used >= rules->breaks) return MOVE_INTO_WALL;
    if (!teleports && move >= 4 && cuts_corner(world, from->cell, to)) return MOVE_CUTS_CORNER;
    if (gb_is_door(tile) && !(from->keys >> (tile - GB_TILE_DOOR) & 1)) return MOVE_LOCKED_DOOR;
    if (rules->energy != GB_UNLIMITED_ENERGY && from->energy_used >= rules->energy) return MOVE_NO_ENERGY;

    bool tank_is_full = rules->energy == GB_UNLIMITED_ENERGY || tile == GB_TILE_REFILL;
    *next = (gb_state){
        .cell = to,
        .keys = from->keys | key_at(world, to),
        .breaks_used = from->breaks_used + (tile == GB_TILE_WALL),
        .energy_used = tank_is_full ? 0 : from->energy_used + 1,
        .heading = rules->objective == GB_MINIMIZE_TURNS ? (int32_t)move + 1 : 0,
    };
    return MOVE_LEGAL;
}

/* What a legal move costs, given the heading before it and the cell that it enters. */
static inline double move_price(const gb_world *world, int32_t heading, size_t move, gb_cell entered) {
    size_t steps = (size_t)world->rules.moves;
    if (world->rules.objective == GB_MINIMIZE_MOVES) return 1;
    if (world->rules.objective == GB_MINIMIZE_TURNS) return heading != 0 && heading != (int32_t)move + 1;
    if (move >= steps) return world->teleporters[move - steps].price;
    double cost = is_wall(world, entered) ? 1 : gb_cost(world, entered);
    return move >= 4 ? cost * GB_SQRT2 : cost;
}
