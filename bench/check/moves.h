/* The rules of movement, written out plainly for the reference search and the judge. */
#pragma once

#include <gridbench/solver.h>

#include "support/memory.h"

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

/* A wall that has been broken costs 1. */
static inline double cell_cost(const gb_world *world, gb_cell cell) {
    return is_wall(world, cell) ? 1 : gb_cost(world, cell);
}

/* The mean over a diagonal's two ends and its open shoulders. */
static inline double area_cost(const gb_world *world, gb_cell from, gb_cell to) {
    gb_cell beside = {from.row, to.col}, below = {to.row, from.col};
    int cells = 4 - is_wall(world, beside) - is_wall(world, below);
    double mean = cell_cost(world, from) / cells + cell_cost(world, to) / cells;
    if (!is_wall(world, beside)) mean += cell_cost(world, beside) / cells;
    if (!is_wall(world, below)) mean += cell_cost(world, below) / cells;
    return mean;
}

static inline double cost_paid(const gb_world *world, bool diagonal, gb_cell from, gb_cell to) {
    gb_pricing pricing = world->rules.pricing;
    if (pricing == GB_PRICING_ENTER) return cell_cost(world, to);
    if (pricing == GB_PRICING_LEAVE) return cell_cost(world, from);
    if (pricing == GB_PRICING_AREA && diagonal) return area_cost(world, from, to);
    return cell_cost(world, from) / 2 + cell_cost(world, to) / 2;
}

/* What a legal move costs, given the heading before it and the cells that it joins. */
static inline double move_price(const gb_world *world, int32_t heading, size_t move, gb_cell from,
                                gb_cell to) {
    size_t steps = (size_t)world->rules.moves;
    if (world->rules.objective == GB_MINIMIZE_MOVES) return 1;
    if (world->rules.objective == GB_MINIMIZE_TURNS) return heading != 0 && heading != (int32_t)move + 1;
    if (move >= steps) return world->teleporters[move - steps].price;
    bool diagonal = move >= 4;
    double cost = cost_paid(world, diagonal, from, to);
    return diagonal ? cost * gb_diagonal_cost(world) : cost;
}

/* ---- Finding a cell's teleporters without a look at all the others ------------------------ */

#define NO_END SIZE_MAX

/* A hash table, with chains, of the teleporters' ends by their cells. End 2k is `a` of teleporter k, and
 * end 2k + 1 is its `b`. */
typedef struct {
    size_t buckets; /* 0 if there are no teleporters; otherwise a power of 2 */
    size_t *first;  /* for each bucket, its first end, or NO_END */
    size_t *next;   /* for each end, the next in its bucket, or NO_END */
} teleporter_table;

static inline gb_cell cell_of_end(const gb_world *world, size_t end) {
    return end % 2 ? world->teleporters[end / 2].b : world->teleporters[end / 2].a;
}

static inline size_t bucket_of(const gb_world *world, const teleporter_table *table, gb_cell cell) {
    return (size_t)(gb_index(world, cell) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (table->buckets - 1);
}

static inline teleporter_table teleporter_table_create(const gb_world *world) {
    size_t ends = 2 * world->teleporter_count;
    if (ends == 0) return (teleporter_table){0};
    teleporter_table table = {.buckets = 1};
    while (table.buckets < 2 * ends) table.buckets *= 2;
    table.first = must_allocate(table.buckets, sizeof *table.first);
    table.next = must_allocate(ends, sizeof *table.next);
    for (size_t bucket = 0; bucket < table.buckets; bucket++) table.first[bucket] = NO_END;
    for (size_t end = ends; end-- > 0;) {
        size_t *first = &table.first[bucket_of(world, &table, cell_of_end(world, end))];
        table.next[end] = *first;
        *first = end;
    }
    return table;
}

static inline void teleporter_table_free(teleporter_table *table) {
    free(table->first);
    free(table->next);
}

/* The move to try from a cell after this one, or move_count(world) after the last. It skips the
 * teleporters that have no end there. */
static inline size_t move_after(const gb_world *world, const teleporter_table *table, gb_cell from,
                                size_t move) {
    size_t steps = (size_t)world->rules.moves;
    if (move + 1 < steps || table->buckets == 0) return move + 1;
    size_t end = table->first[bucket_of(world, table, from)];
    if (move >= steps) {
        bool at_b = gb_same_cell(from, world->teleporters[move - steps].b);
        end = table->next[2 * (move - steps) + at_b];
    }
    while (end != NO_END && !gb_same_cell(from, cell_of_end(world, end))) end = table->next[end];
    return end == NO_END ? move_count(world) : steps + end / 2;
}
