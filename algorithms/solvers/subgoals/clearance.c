#include "solvers/subgoals/clearance.h"

/* Cells are copied in squares of this side, so that both tables stay in cache. */
enum { SQUARE = 16 };

static gb_diagonal_table lay_out(const gb_world *world, unsigned quadrant) {
    bool wide = world->cols >= world->rows;
    ptrdiff_t length = wide ? world->rows : world->cols, size = (ptrdiff_t)gb_cell_count(world);
    ptrdiff_t short_way = quadrant == 0 ? 1 - length : 1 + length;
    return (gb_diagonal_table){NULL, quadrant == 0 ? 0 : -size, wide ? short_way : length,
                               wide ? length : short_way, size};
}

static void copy_square(const gb_clearance_tables *tables, unsigned quadrant, const gb_jump_table *row_major,
                        gb_cell first) {
    for (gb_cell cell = first; cell.row < first.row + SQUARE && cell.row < tables->world->rows; cell.row++)
        for (cell.col = first.col; cell.col < first.col + SQUARE && cell.col < tables->world->cols;
             cell.col++)
            *gb_clearance_entry(tables, quadrant, cell) = *gb_entry_at(row_major, cell);
}

static gb_status fill_for(gb_clearance_tables *tables, unsigned quadrant, const gb_allocator *allocator) {
    const gb_world *world = tables->world;
    gb_diagonal_table *table = &tables->for_quadrant[quadrant];
    *table = lay_out(world, quadrant);
    table->entries = gb_allocate(allocator, gb_cell_count(world), sizeof *table->entries);
    gb_jump_table row_major = {NULL, world, quadrant == 0 ? GB_STOP_AT_ODD_CORNERS : GB_STOP_AT_EVEN_CORNERS};
    if (!table->entries || gb_jump_table_fill(&row_major, allocator) != GB_OK) return GB_NO_MEMORY;
    for (int32_t row = 0; row < world->rows; row += SQUARE)
        for (int32_t col = 0; col < world->cols; col += SQUARE)
            copy_square(tables, quadrant, &row_major, (gb_cell){row, col});
    gb_release(allocator, row_major.entries);
    return GB_OK;
}

gb_status gb_clearance_tables_fill(gb_clearance_tables *tables, const gb_context *context) {
    tables->world = context->world;
    gb_status status = fill_for(tables, 0, context->allocator);
    return status == GB_OK ? fill_for(tables, 1, context->allocator) : status;
}

void gb_clearance_tables_release(gb_clearance_tables *tables, const gb_context *context) {
    gb_release(context->allocator, tables->for_quadrant[0].entries);
    gb_release(context->allocator, tables->for_quadrant[1].entries);
}

#define NOTHING_FOUND INT32_MAX

/* The steps to the subgoal that a ray finds. One longer than the table can count goes on from there. */
GB_INLINE int32_t ray_length(const gb_clearance_tables *tables, unsigned quadrant, gb_cell from,
                             unsigned heading) {
    uint8_t ray = gb_clearance_entry(tables, quadrant, from)->ray[heading];
    int32_t length = ray & GB_RAY_STEPS;
    for (uint8_t more = ray; GB_UNLIKELY(more == (GB_FOUND | GB_RAY_STEPS)); length += more & GB_RAY_STEPS) {
        const gb_jump_entry *entry =
            gb_clearance_entry(tables, quadrant, gb_add_steps(from, gb_heading_step(heading), length));
        more = gb_has_corner_beside(entry, quadrant) ? 0 : entry->ray[heading];
    }
    return ray & GB_FOUND ? length : NOTHING_FOUND;
}

/* A subgoal hides all that is as far along the later rays of its heading: `limit` is that distance. */
GB_INLINE gb_cell *scan_ray(const gb_clearance_tables *tables, unsigned quadrant, gb_cell from,
                            unsigned heading, int32_t *limit, gb_cell *end) {
    if (*limit <= GB_RAY_STEPS &&
        (gb_clearance_entry(tables, quadrant, from)->ray[heading] & GB_RAY_STEPS) >= *limit)
        return end;
    int32_t length = ray_length(tables, quadrant, from, heading);
    if (length >= *limit) return end;
    *limit = length;
    *end = gb_add_steps(from, gb_heading_step(heading), length);
    return end + 1;
}

GB_INLINE gb_cell *scan_quadrant(const gb_clearance_tables *tables, unsigned quadrant, gb_cell cell,
                                 gb_cell *end) {
    unsigned second = gb_right_of(quadrant);
    int32_t first_limit = ray_length(tables, quadrant, cell, quadrant),
            second_limit = ray_length(tables, quadrant, cell, second);
    for (;;) {
        uint8_t diagonal = gb_clearance_entry(tables, quadrant, cell)->diagonal[quadrant];
        if (!(diagonal & GB_FOUND)) break;
        cell = gb_add_steps(cell, gb_quadrant_step(quadrant), diagonal & GB_DIAGONAL_STEPS);
        if (gb_has_corner_beside(gb_clearance_entry(tables, quadrant, cell), quadrant)) {
            *end = cell;
            return end + 1;
        }
        end = scan_ray(tables, quadrant, cell, quadrant, &first_limit, end);
        end = scan_ray(tables, quadrant, cell, second, &second_limit, end);
    }
    return end;
}

size_t gb_direct_subgoals(const gb_clearance_tables *tables, gb_cell from, unsigned quadrants,
                          gb_cell *restrict found) {
    gb_cell *end = found;
    GB_UNROLL
    for (unsigned heading = 0; heading < GB_HEADINGS; heading++) {
        int32_t even = ray_length(tables, 0, from, heading), odd = ray_length(tables, 1, from, heading);
        int32_t nearest = even < odd ? even : odd;
        if (nearest != NOTHING_FOUND) *end++ = gb_add_steps(from, gb_heading_step(heading), nearest);
        if (quadrants >> heading & 1) end = scan_quadrant(tables, heading, from, end);
    }
    return (size_t)(end - found);
}

bool gb_straight_route_is_open(const gb_clearance_tables *tables, gb_query query) {
    for (gb_cell cell = query.start; !gb_same_cell(cell, query.goal);) {
        int32_t down = query.goal.row - cell.row, east = query.goal.col - cell.col, open, wanted;
        unsigned quadrant = down > 0 ? (east > 0 ? 0 : 1) : (east > 0 ? 3 : 2);
        const gb_jump_entry *entry = gb_clearance_entry(tables, quadrant, cell);
        gb_cell step;
        if (down != 0 && east != 0) {
            step = gb_quadrant_step(quadrant);
            open = entry->diagonal[quadrant] & GB_DIAGONAL_STEPS;
            wanted = abs(down) < abs(east) ? abs(down) : abs(east);
        } else {
            unsigned heading = (down != 0) + (down + east < 0 ? 2u : 0u);
            step = gb_heading_step(heading);
            open = entry->ray[heading] & GB_RAY_STEPS;
            wanted = abs(down + east);
        }
        if (open == 0) return false;
        cell = gb_add_steps(cell, step, open < wanted ? open : wanted);
    }
    return true;
}
