/* For every cell and each of the eight directions, how far it is to the next thing of interest. */
#pragma once

#include "solvers/octile/octile.h"

/* An entry is a count of steps, and a flag that says why it ends. With GB_FINDS, a ray ends at a jump
 * point, and a diagonal at a cell from which one of its two rays does. Without it, a wall is next.
 * A count that would overflow stays at its greatest value. */
enum {
    GB_FINDS = 0x80,
    GB_RAY_STEPS = 0x7f,
    GB_DIAGONAL_STEPS = 0x3f,
    GB_CORNER = 0x40, /* on a diagonal: the next cell is a wall, and neither shoulder is */
};

typedef struct gb_jump_entry {
    uint8_t ray[GB_HEADINGS];
    uint8_t diagonal[GB_HEADINGS];
} gb_jump_entry;

/* The table has rows * cols entries. */
void gb_jump_table_fill(gb_jump_entry *table, const gb_world *world);
void gb_jump_table_mend(gb_jump_entry *table, const gb_world *world, gb_cell changed);

/* Whether a wall alongside has just ended, for one who came to this cell along the heading. */
GB_KERNEL bool gb_opens_right(const gb_jump_entry *entry, unsigned heading) {
    return entry->diagonal[gb_right_of(heading)] & GB_CORNER;
}

GB_KERNEL bool gb_opens_left(const gb_jump_entry *entry, unsigned heading) {
    return gb_opens_right(entry, gb_right_of(heading));
}
