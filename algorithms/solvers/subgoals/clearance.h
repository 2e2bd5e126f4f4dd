/* Clearance tables, which find the subgoals that a cell reaches by a straight route: one that would be
 * shortest on an empty map (Uras and Koenig call them h-reachable).
 *
 * A subgoal is a cell diagonally next to the corner of a wall. A route can bend around that corner only if
 * it passes by it, and does not head into it or away from it. So in each quadrant only half of the subgoals
 * count, as only tangents do in a visibility graph. On maps with slanted walls that saves most arcs. */
#pragma once

#include "solvers/octile/jump_table.h"

/* A jump table that is stored one diagonal after another, as that is the way it is read. A cell's index
 * is a weighted sum of its row and column, wrapped round the table once. */
typedef struct gb_diagonal_table {
    gb_jump_entry *entries;
    ptrdiff_t origin, row_stride, col_stride, size;
} gb_diagonal_table;

typedef struct gb_clearance_tables {
    const gb_world *world;
    gb_diagonal_table for_quadrant[2]; /* the even ones, and the odd ones */
} gb_clearance_tables;

GB_INLINE gb_jump_entry *gb_clearance_entry(const gb_clearance_tables *tables, unsigned quadrant,
                                            gb_cell cell) {
    const gb_diagonal_table *table = &tables->for_quadrant[quadrant % 2];
    ptrdiff_t index = table->origin + cell.row * table->row_stride + cell.col * table->col_stride;
    return &table->entries[index < 0 ? index + table->size : index];
}

/* `tables` starts zeroed, and is released even after a failure. */
gb_status gb_clearance_tables_fill(gb_clearance_tables *tables, const gb_context *context);
void gb_clearance_tables_release(gb_clearance_tables *tables, const gb_context *context);

enum { GB_ALL_QUADRANTS = 0xf };

/* A bit for each quadrant in which the cell counts as a subgoal. */
GB_INLINE unsigned gb_subgoal_quadrants(const gb_clearance_tables *tables, gb_cell cell) {
    const gb_jump_entry *entry = gb_clearance_entry(tables, 0, cell);
    return 0x5u * gb_has_corner_beside(entry, 0) | 0xau * gb_has_corner_beside(entry, 1);
}

/* The most subgoals that gb_direct_subgoals can list. */
static inline size_t gb_max_direct_subgoals(const gb_world *world) {
    return 4 * (size_t)(world->rows < world->cols ? world->rows : world->cols) + 8;
}

/* Lists the direct subgoals of a cell: the nearest subgoal in each heading, and those inside the given
 * quadrants to which every straight route is open and none passes another. Returns how many there are.
 * Between subgoals that each look into their own quadrants, the relation is symmetric. */
size_t gb_direct_subgoals(const gb_clearance_tables *tables, gb_cell from, unsigned quadrants,
                          gb_cell *found);

/* Whether the straight route that takes its diagonal steps first is open. */
bool gb_straight_route_is_open(const gb_clearance_tables *tables, gb_query query);
