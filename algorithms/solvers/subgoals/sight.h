/* What can be reached from a cell in a straight line: that is, by a route that would be shortest on an
 * empty map.
 *
 * A subgoal is a cell diagonally next to the corner of a wall. A route can bend around that corner only if
 * it passes by it, and does not head into it or away from it. So in each quadrant only half of the subgoals
 * count, as only tangents do in a visibility graph. On maps with slanted walls that saves most arcs. */
#pragma once

#include "solvers/octile/jump_table.h"

/* A jump table that is stored one diagonal after another, as that is the way it is read. A cell's place is
 * a weighted sum of its row and column, wrapped round the table once. */
typedef struct gb_slanted_table {
    gb_jump_entry *entries;
    ptrdiff_t origin, row_stride, col_stride, size;
} gb_slanted_table;

typedef struct gb_sight_tables {
    const gb_world *world;
    gb_slanted_table for_quadrant[2]; /* the even ones, and the odd ones */
} gb_sight_tables;

GB_INLINE gb_jump_entry *gb_sight_entry(const gb_sight_tables *tables, unsigned quadrant, gb_cell cell) {
    const gb_slanted_table *table = &tables->for_quadrant[quadrant % 2];
    ptrdiff_t place = table->origin + cell.row * table->row_stride + cell.col * table->col_stride;
    return &table->entries[place < 0 ? place + table->size : place];
}

/* `tables` starts zeroed, and is released even after a failure. */
gb_status gb_sight_tables_fill(gb_sight_tables *tables, const gb_context *context);
void gb_sight_tables_release(gb_sight_tables *tables, const gb_context *context);

enum { GB_ALL_QUADRANTS = 0xf };

/* A bit for each quadrant in which the cell counts as a subgoal. */
GB_INLINE unsigned gb_subgoal_quadrants(const gb_sight_tables *tables, gb_cell cell) {
    const gb_jump_entry *entry = gb_sight_entry(tables, 0, cell);
    return 0x5u * gb_has_corner_beside(entry, 0) | 0xau * gb_has_corner_beside(entry, 1);
}

/* The most subgoals that one cell can see. */
static inline size_t gb_most_in_sight(const gb_world *world) {
    return 4 * (size_t)(world->rows < world->cols ? world->rows : world->cols) + 8;
}

/* Lists the nearest subgoal in each heading, and those inside the given quadrants to which every straight
 * route is open and none passes another. Returns how many there are. Between subgoals that each look into
 * their own quadrants, the relation is symmetric. */
size_t gb_subgoals_in_sight(const gb_sight_tables *tables, gb_cell from, unsigned quadrants, gb_cell *found);

/* Whether the straight route that takes its diagonal steps first is open. */
bool gb_straight_route_is_open(const gb_sight_tables *tables, gb_query query);
