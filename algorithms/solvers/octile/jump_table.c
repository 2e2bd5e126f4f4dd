/* Each entry follows from that of the next cell in its direction. The table is filled by applying those
 * rules from the far edge back, and mended by applying them backward from an edit until nothing changes. */
#include "solvers/octile/jump_table.h"

static uint8_t one_further(uint8_t entry, unsigned most) {
    unsigned steps = entry & most;
    return (uint8_t)((entry & GB_FINDS) | (steps + (steps < most)));
}

GB_KERNEL bool shoulders_open(const gb_world *world, gb_cell from, gb_cell to) {
    return gb_is_open(world, (gb_cell){from.row, to.col}) && gb_is_open(world, (gb_cell){to.row, from.col});
}

GB_KERNEL bool is_corner(const gb_world *world, gb_cell cell, unsigned quadrant) {
    gb_cell next = gb_moved(cell, gb_quadrant_step(quadrant), 1);
    return !gb_is_open(world, next) && shoulders_open(world, cell, next);
}

GB_KERNEL uint8_t ray_rule(const gb_jump_entry *table, const gb_world *world, gb_cell cell,
                           unsigned heading) {
    gb_cell next = gb_moved(cell, gb_heading_step(heading), 1);
    if (!gb_is_open(world, cell) || !gb_is_open(world, next)) return 0;
    unsigned behind_right = gb_right_of(heading);
    if (is_corner(world, next, behind_right) || is_corner(world, next, gb_right_of(behind_right)))
        return GB_FINDS | 1;
    return one_further(table[gb_index(world, next)].ray[heading], GB_RAY_STEPS);
}

GB_KERNEL uint8_t diagonal_rule(const gb_jump_entry *table, const gb_world *world, gb_cell cell,
                                unsigned quadrant) {
    gb_cell next = gb_moved(cell, gb_quadrant_step(quadrant), 1);
    if (!gb_is_open(world, cell) || !shoulders_open(world, cell, next)) return 0;
    if (!gb_is_open(world, next)) return GB_CORNER;
    const gb_jump_entry *ahead = &table[gb_index(world, next)];
    if ((ahead->ray[quadrant] | ahead->ray[gb_right_of(quadrant)]) & GB_FINDS) return GB_FINDS | 1;
    return one_further(ahead->diagonal[quadrant], GB_DIAGONAL_STEPS);
}

/* One pass against a quadrant's diagonal serves both it and its first heading. */
static void fill_pass(gb_jump_entry *table, const gb_world *world, unsigned quadrant, bool diagonals) {
    gb_cell step = gb_quadrant_step(quadrant);
    for (int32_t row = 0; row < world->rows; row++) {
        for (int32_t col = 0; col < world->cols; col++) {
            gb_cell cell = {step.row > 0 ? world->rows - 1 - row : row,
                            step.col > 0 ? world->cols - 1 - col : col};
            gb_jump_entry *entry = &table[gb_index(world, cell)];
            if (diagonals)
                entry->diagonal[quadrant] = diagonal_rule(table, world, cell, quadrant);
            else
                entry->ray[quadrant] = ray_rule(table, world, cell, quadrant);
        }
    }
}

void gb_jump_table_fill(gb_jump_entry *table, const gb_world *world) {
    for (unsigned heading = 0; heading < GB_HEADINGS; heading++) fill_pass(table, world, heading, false);
    for (unsigned quadrant = 0; quadrant < GB_HEADINGS; quadrant++) fill_pass(table, world, quadrant, true);
}

static void mend_diagonal(gb_jump_entry *table, const gb_world *world, gb_cell cell, unsigned quadrant) {
    for (; gb_contains(world, cell); cell = gb_moved(cell, gb_quadrant_step(quadrant), -1)) {
        uint8_t *entry = &table[gb_index(world, cell)].diagonal[quadrant], old = *entry;
        *entry = diagonal_rule(table, world, cell, quadrant);
        if (*entry == old) return;
    }
}

static void mend_ray(gb_jump_entry *table, const gb_world *world, gb_cell cell, unsigned heading) {
    for (; gb_contains(world, cell); cell = gb_moved(cell, gb_heading_step(heading), -1)) {
        uint8_t *entry = &table[gb_index(world, cell)].ray[heading], old = *entry;
        *entry = ray_rule(table, world, cell, heading);
        if (*entry == old) return;
        mend_diagonal(table, world, gb_moved(cell, gb_quadrant_step(heading), -1), heading);
        mend_diagonal(table, world, gb_moved(cell, gb_quadrant_step(gb_left_of(heading)), -1),
                      gb_left_of(heading));
    }
}

/* The rules read no tile more than one step away. */
void gb_jump_table_mend(gb_jump_entry *table, const gb_world *world, gb_cell changed) {
    for (int32_t row = changed.row - 1; row <= changed.row + 1; row++) {
        for (int32_t col = changed.col - 1; col <= changed.col + 1; col++) {
            for (unsigned direction = 0; direction < GB_HEADINGS; direction++) {
                mend_ray(table, world, (gb_cell){row, col}, direction);
                mend_diagonal(table, world, (gb_cell){row, col}, direction);
            }
        }
    }
}
