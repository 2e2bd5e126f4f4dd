/* Each entry follows from that of the next cell in its direction. The table is filled by applying those
 * rules from the far edge back, and repaired by applying them backward from an edit until nothing
 * changes. */
#include "solvers/octile/jump_table.h"

GB_INLINE uint8_t one_further(uint8_t entry, unsigned max_steps) {
    unsigned steps = entry & max_steps;
    return (uint8_t)((entry & GB_FOUND) | (steps + (steps < max_steps)));
}

GB_INLINE bool shoulders_open(const gb_world *world, gb_cell from, gb_cell to) {
    return gb_is_open(world, (gb_cell){from.row, to.col}) && gb_is_open(world, (gb_cell){to.row, from.col});
}

/* The rules below read these flags. */
GB_INLINE void flag_corners(const gb_jump_table *table, gb_cell cell) {
    const gb_world *world = table->world;
    uint8_t *diagonals = gb_entry_at(table, cell)->diagonal;
    bool open = gb_is_open(world, cell);
    for (unsigned quadrant = 0; quadrant < GB_HEADINGS; quadrant++) {
        gb_cell next = gb_add_steps(cell, gb_quadrant_step(quadrant), 1);
        bool corner = open && !gb_is_open(world, next) && shoulders_open(world, cell, next);
        diagonals[quadrant] = (uint8_t)((diagonals[quadrant] & ~GB_CORNER) | corner * GB_CORNER);
    }
}

GB_INLINE uint8_t ray_rule(const gb_jump_table *table, gb_cell cell, unsigned heading) {
    gb_cell next = gb_add_steps(cell, gb_heading_step(heading), 1);
    if (!gb_is_open(table->world, cell) || !gb_is_open(table->world, next)) return 0;
    const gb_jump_entry *ahead = gb_entry_at(table, next);
    bool stops = table->stops == GB_STOP_AT_JUMP_POINTS
                     ? gb_is_forced_left(ahead, heading) || gb_is_forced_right(ahead, heading)
                     : gb_has_corner_beside(ahead, table->stops);
    return stops ? GB_FOUND | 1 : one_further(ahead->ray[heading], GB_RAY_STEPS);
}

GB_INLINE uint8_t diagonal_rule(const gb_jump_table *table, gb_cell cell, unsigned quadrant) {
    gb_cell next = gb_add_steps(cell, gb_quadrant_step(quadrant), 1);
    if (!gb_is_open(table->world, cell) || !shoulders_open(table->world, cell, next)) return 0;
    if (!gb_is_open(table->world, next)) return GB_CORNER;
    const gb_jump_entry *ahead = gb_entry_at(table, next);
    bool stops = ((ahead->ray[quadrant] | ahead->ray[gb_right_of(quadrant)]) & GB_FOUND) ||
                 (table->stops != GB_STOP_AT_JUMP_POINTS && gb_has_corner_beside(ahead, table->stops));
    return stops ? GB_FOUND | 1 : one_further(ahead->diagonal[quadrant], GB_DIAGONAL_STEPS);
}

/* Walking against a quadrant's diagonal serves both it and its first heading. */
GB_INLINE void fill_pass(gb_jump_table table, unsigned quadrant, bool diagonals) {
    const gb_world world = *table.world; /* a copy that no store to the table can alias */
    table.world = &world;
    gb_cell step = gb_quadrant_step(quadrant);
    for (int32_t row = 0; row < world.rows; row++) {
        for (int32_t col = 0; col < world.cols; col++) {
            gb_cell cell = {step.row > 0 ? world.rows - 1 - row : row,
                            step.col > 0 ? world.cols - 1 - col : col};
            if (diagonals)
                gb_entry_at(&table, cell)->diagonal[quadrant] = diagonal_rule(&table, cell, quadrant);
            else
                gb_entry_at(&table, cell)->ray[quadrant] = ray_rule(&table, cell, quadrant);
        }
    }
}

gb_status gb_jump_table_fill(gb_jump_table *table, const gb_allocator *allocator) {
    table->entries = gb_allocate(allocator, gb_cell_count(table->world), sizeof *table->entries);
    if (!table->entries) return GB_NO_MEMORY;
    for (int32_t row = 0; row < table->world->rows; row++)
        for (int32_t col = 0; col < table->world->cols; col++) flag_corners(table, (gb_cell){row, col});
    for (unsigned heading = 0; heading < GB_HEADINGS; heading++) fill_pass(*table, heading, false);
    for (unsigned quadrant = 0; quadrant < GB_HEADINGS; quadrant++) fill_pass(*table, quadrant, true);
    return GB_OK;
}

static void repair_diagonal(const gb_jump_table *table, gb_cell cell, unsigned quadrant) {
    for (; gb_contains(table->world, cell); cell = gb_add_steps(cell, gb_quadrant_step(quadrant), -1)) {
        uint8_t *entry = &gb_entry_at(table, cell)->diagonal[quadrant], old = *entry;
        *entry = diagonal_rule(table, cell, quadrant);
        if (*entry == old) return;
    }
}

static void repair_ray(const gb_jump_table *table, gb_cell cell, unsigned heading) {
    for (; gb_contains(table->world, cell); cell = gb_add_steps(cell, gb_heading_step(heading), -1)) {
        uint8_t *entry = &gb_entry_at(table, cell)->ray[heading], old = *entry;
        *entry = ray_rule(table, cell, heading);
        if (*entry == old) return;
        repair_diagonal(table, gb_add_steps(cell, gb_quadrant_step(heading), -1), heading);
        repair_diagonal(table, gb_add_steps(cell, gb_quadrant_step(gb_left_of(heading)), -1),
                        gb_left_of(heading));
    }
}

/* A flag depends on the tiles one step away, and a rule on the flags one step away. */
void gb_jump_table_repair(const gb_jump_table *table, gb_cell changed) {
    for (int32_t row = changed.row - 1; row <= changed.row + 1; row++)
        for (int32_t col = changed.col - 1; col <= changed.col + 1; col++)
            if (gb_contains(table->world, (gb_cell){row, col})) flag_corners(table, (gb_cell){row, col});
    for (int32_t row = changed.row - 2; row <= changed.row + 2; row++) {
        for (int32_t col = changed.col - 2; col <= changed.col + 2; col++) {
            for (unsigned direction = 0; direction < GB_HEADINGS; direction++) {
                repair_ray(table, (gb_cell){row, col}, direction);
                repair_diagonal(table, (gb_cell){row, col}, direction);
            }
        }
    }
}
