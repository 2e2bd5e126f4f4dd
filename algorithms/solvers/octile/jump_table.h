/* For every cell and each of the eight directions, how far it is to the next wall, jump point or corner. */
#pragma once

#include "solvers/octile/octile.h"

/* An entry is a count of steps, and a flag that says why it ends. With GB_FOUND, a ray ends at a jump
 * point, and a diagonal at a cell from which one of its two rays does. Without it, a wall is next.
 * A count that would overflow stays at its greatest value. */
enum {
    GB_FOUND = 0x80,
    GB_RAY_STEPS = 0x7f,
    GB_DIAGONAL_STEPS = 0x3f,
    GB_CORNER = 0x40, /* on a diagonal: the next cell is a wall, and neither shoulder is */
};

typedef struct gb_jump_entry {
    uint8_t ray[GB_HEADINGS];
    uint8_t diagonal[GB_HEADINGS];
} gb_jump_entry;

typedef enum gb_table_stops {
    /* Rays and diagonals end at each cell that has a corner in quadrant 1 or 3; or in quadrant 0 or 2. */
    GB_STOP_AT_ODD_CORNERS,
    GB_STOP_AT_EVEN_CORNERS,
    /* Rays end where a wall alongside has just ended. */
    GB_STOP_AT_JUMP_POINTS,
} gb_table_stops;

typedef struct gb_jump_table {
    gb_jump_entry *entries; /* rows * cols */
    const gb_world *world;
    gb_table_stops stops;
} gb_jump_table;

/* Allocates the entries, which the caller releases. */
gb_status gb_jump_table_fill(gb_jump_table *table, const gb_allocator *allocator);
void gb_jump_table_repair(const gb_jump_table *table, gb_cell changed);

GB_INLINE gb_jump_entry *gb_entry_at(const gb_jump_table *table, gb_cell cell) {
    return &table->entries[gb_index(table->world, cell)];
}

/* Whether the cell has a corner that a route within this quadrant could bend around: one to the side. */
GB_INLINE bool gb_has_corner_beside(const gb_jump_entry *entry, unsigned quadrant) {
    return (entry->diagonal[gb_right_of(quadrant)] | entry->diagonal[gb_left_of(quadrant)]) & GB_CORNER;
}

/* Whether a route that enters this cell along the heading has a forced neighbour on that side: a wall
 * alongside has just ended. */
GB_INLINE bool gb_is_forced_right(const gb_jump_entry *entry, unsigned heading) {
    return entry->diagonal[gb_right_of(heading)] & GB_CORNER;
}

GB_INLINE bool gb_is_forced_left(const gb_jump_entry *entry, unsigned heading) {
    return gb_is_forced_right(entry, gb_right_of(heading));
}
