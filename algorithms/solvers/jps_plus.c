/* JPS+: jump point search that looks its jumps up.
 *
 * Idea: where a scan from a cell ends does not depend on the query, except when it passes the goal. So
 * store the end of every scan, in eight bytes a cell, and test for the goal apart: of all the rays that
 * leave a diagonal, only one can point at it. An edit repairs only the entries whose scans cross the
 * edited cell.
 *
 * Invariant: that of jps. The table holds what scanning the present map would find.
 *
 * Source: Harabor and Grastien, "Improving jump point search" (2014); the test for the goal is from Rabin
 * and Silva, "JPS+: an extreme A* speed optimization for static uniform cost grids" (2015). */
#include "solvers/octile/jump_search.h"
#include "solvers/octile/jump_table.h"
#include "solvers/regions.h"

typedef struct prepared {
    gb_jump_table table;
    gb_regions regions;
} prepared;

/* Like all that follow, adds what it finds to a list of jumps, and returns the new end of the list. */
GB_INLINE gb_jump *add_ray(uint8_t ray, gb_jump jump, gb_jump *end) {
    *end = jump + (ray & GB_RAY_STEPS);
    return end + (ray >= GB_FOUND);
}

/* For a ray that points at the goal. One too long for the table goes as far as is known to be open. */
GB_INLINE gb_jump *add_ray_to_goal(uint8_t ray, unsigned distance, gb_jump jump, gb_jump *end) {
    unsigned open_steps = ray & GB_RAY_STEPS;
    *end = jump + (distance < open_steps ? distance : open_steps);
    return end + (distance <= open_steps || open_steps == GB_RAY_STEPS);
}

/* How far the goal lies in a heading's direction; a huge number if it lies behind. */
GB_INLINE unsigned goal_along(const gb_jump_search *search, gb_cell from, unsigned heading) {
    gb_cell step = gb_heading_step(heading);
    return (unsigned)((search->goal.row - from.row) * step.row + (search->goal.col - from.col) * step.col);
}

GB_INLINE gb_jump *sweep(const gb_jump_search *search, const gb_jump_entry *origin, gb_cell from,
                         unsigned quadrant, gb_jump source, gb_jump *end) {
    gb_cell step = gb_quadrant_step(quadrant);
    ptrdiff_t stride = step.row * (ptrdiff_t)search->cols + step.col;
    unsigned second = gb_right_of(quadrant), steps = 0;
    uint8_t diagonal;
    do {
        const gb_jump_entry *entry = origin + steps * stride;
        if (search->observer) search->observer->counters.scanned++;
        gb_jump jump = source | steps << GB_MARK_DIAGONALS;
        end = add_ray(entry->ray[quadrant], jump | gb_first_ray_jump(quadrant), end);
        end = add_ray(entry->ray[second], jump | gb_second_ray_jump(quadrant), end);
        diagonal = entry->diagonal[quadrant];
        steps += diagonal & GB_DIAGONAL_STEPS;
    } while (diagonal >= GB_FOUND && steps < GB_MAX_DIAGONAL);
    if (steps >= GB_MAX_DIAGONAL) {
        *end++ = gb_capped_diagonal(source, quadrant);
        steps = GB_MAX_DIAGONAL - 1;
    }

    unsigned ahead = goal_along(search, from, quadrant), aside = goal_along(search, from, second);
    unsigned turning_point = ahead < aside ? ahead : aside;
    if (GB_LIKELY(turning_point > steps || (ahead | aside) > GB_MAX_SIDE)) return end;
    gb_jump jump = source | turning_point << GB_MARK_DIAGONALS |
                   (ahead < aside ? gb_second_ray_jump(quadrant) : gb_first_ray_jump(quadrant));
    return add_ray_to_goal(origin[turning_point * stride].ray[gb_mark_heading(jump)],
                           ahead + aside - 2 * turning_point, jump, end);
}

GB_INLINE gb_jump *expand(const gb_jump_search *search, const gb_jump_entry *table, gb_packed_cell packed,
                          gb_mark mark, gb_jump source, gb_jump *end) {
    const gb_jump_entry *entry = &table[gb_packed_index(packed, search->cols)];
    gb_cell cell = gb_unpack_cell(packed);
    unsigned heading = gb_mark_heading(mark);
    unsigned quadrants = (unsigned)gb_is_forced_left(entry, heading) << gb_left_of(heading) |
                         (unsigned)gb_is_forced_right(entry, heading) << heading;
    if (GB_UNLIKELY(gb_mark_straights(mark) == 0)) /* a diagonal that was cut short, or the start */
        quadrants = gb_mark_diagonals(mark) ? 1u << heading : (1u << GB_HEADINGS) - 1;
    if (GB_UNLIKELY(quadrants == 0)) { /* a ray that was cut short */
        gb_jump jump = source | gb_first_ray_jump(heading);
        unsigned ahead = goal_along(search, cell, heading);
        if (goal_along(search, cell, gb_right_of(heading)) == 0 && ahead <= GB_MAX_SIDE)
            end = add_ray_to_goal(entry->ray[heading], ahead, jump, end);
        return add_ray(entry->ray[heading], jump, end);
    }
    for (; quadrants; quadrants &= quadrants - 1)
        end = sweep(search, entry, cell, (unsigned)__builtin_ctz(quadrants), source, end);
    return end;
}

GB_INLINE gb_status find_path(const gb_context *context, gb_query query, gb_path *path,
                              gb_observer *observer) {
    const prepared *map = context->prepared;
    if (!gb_regions_may_connect(&map->regions, context->world, query)) return GB_OK;
    gb_jump_search search = gb_jump_begin(context, query, GB_USUAL_PRICES, observer);
    gb_jump jumps[GB_MAX_JUMPS];
    for (gb_jump_batch batch = {0}; gb_jump_take(&search, &batch);) {
        gb_jump *end = jumps;
        for (unsigned i = 0; i < batch.count; i++)
            __builtin_prefetch(&map->table.entries[gb_packed_index(batch.packed_cells[i], search.cols)]);
        for (unsigned i = 0; i < batch.count; i++)
            end = expand(&search, map->table.entries, batch.packed_cells[i], batch.marks[i],
                         i << GB_JUMP_SOURCE, end);
        if (!gb_jump_relax(&search, &batch, jumps, (size_t)(end - jumps))) return GB_NO_MEMORY;
    }
    return gb_jump_read_path(context, search.base, query, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return find_path(context, query, path, NULL);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    return find_path(context, query, path, observer);
}

static gb_status prepare(gb_context *context) {
    prepared *map = context->prepared = gb_allocate(context->allocator, 1, sizeof *map);
    if (!map) return GB_NO_MEMORY;
    map->table = (gb_jump_table){.world = context->world, .stops = GB_STOP_AT_JUMP_POINTS};
    gb_status status = gb_jump_table_fill(&map->table, context->allocator);
    return status == GB_OK ? gb_regions_label(&map->regions, context) : status;
}

static void release(gb_context *context) {
    prepared *map = context->prepared;
    gb_regions_release(&map->regions, context);
    gb_release(context->allocator, map->table.entries);
    gb_release(context->allocator, map);
}

static gb_status update(gb_context *context, gb_cell changed) {
    prepared *map = context->prepared;
    gb_jump_table_repair(&map->table, changed);
    return gb_regions_update(&map->regions, context, changed);
}

const gb_solver gb_jps_plus = {
    GB_SOLVER_HEADER,
    .name = "jps-plus",
    .representation = "jump-table",
    .search = "jps",
    .summary = "Jump point search with every scan stored; an index that edits mend in place",
    .features = GB_EIGHT_MOVES,
    .flags = GB_BUILDS_INDEX,
    .prepare = prepare,
    .prepare_scratch = gb_jump_scratch_prepare,
    .release = release,
    .release_scratch = gb_jump_scratch_release,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = update,
};
