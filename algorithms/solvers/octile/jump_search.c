#include "solvers/octile/jump_search.h"

#include <string.h>

/* No jump costs more than this, so no mark is further than this above one that was expanded. */
#define MAX_JUMP_COST (512 * GB_MAX_STRAIGHT << GB_MARK_COST)
/* Past this base, a query might run out of bits. Getting here takes 2^29 steps of routes. */
#define MAX_BASE (UINT64_C(1) << 63)

gb_step_prices gb_jump_prices(const gb_world *world) {
    if (!(world->features & GB_DIAGONAL_COST)) return GB_USUAL_PRICES;
    double length = gb_diagonal_cost(world);
    for (uint64_t straight = GB_MAX_STRAIGHT / 2; straight < GB_MAX_STRAIGHT; straight++) {
        double exact = length * (double)straight;
        uint64_t whole = (uint64_t)llround(exact);
        if (fabs(exact - (double)whole) <= exact * 2.5e-10) return (gb_step_prices){straight, whole};
    }
    return (gb_step_prices){0, 0};
}

gb_status gb_jump_scratch_prepare(gb_context *context) {
    gb_jump_scratch *scratch = context->scratch = gb_allocate(context->allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    scratch->prices = gb_jump_prices(context->world);
    scratch->marks = gb_allocate(context->allocator, gb_cell_count(context->world), sizeof(gb_mark));
    return scratch->marks && gb_ring_grow(&scratch->ring, 64, context->allocator) ? GB_OK : GB_NO_MEMORY;
}

void gb_jump_scratch_release(gb_context *context) {
    gb_jump_scratch *scratch = context->scratch;
    gb_release(context->allocator, scratch->marks);
    gb_release(context->allocator, scratch->pocket);
    gb_release(context->allocator, scratch->ring.links);
    gb_release(context->allocator, scratch);
}

gb_mark gb_jump_restart(const gb_context *context, gb_jump_search search, gb_cell start) {
    gb_jump_scratch *scratch = context->scratch;
    uint64_t estimate = gb_jump_priority(&search, gb_pack_cell(start), 0);
    uint64_t cleared = gb_ring_restart(&scratch->ring, estimate);
    if (scratch->highest >= MAX_BASE) {
        memset(scratch->marks, 0, gb_cell_count(context->world) * sizeof(gb_mark));
        scratch->highest = 0;
        cleared += gb_cell_count(context->world);
    }
    if (search.observer) search.observer->counters.cleared += cleared;
    scratch->highest = (scratch->highest & ~GB_MARK_JUMP_BITS) + MAX_JUMP_COST;

    scratch->marks[gb_index(context->world, start)] = scratch->highest;
    gb_ring_push(&scratch->ring, gb_pack_cell(start), estimate);
    if (search.observer) gb_jump_observe_reach(search, gb_pack_cell(start), 0);
    return scratch->highest;
}

static gb_cell step_back(gb_cell step) { return (gb_cell){-step.row, -step.col}; }

static gb_cell turning_point_of(gb_cell end, gb_mark mark) {
    return gb_add_steps(end, gb_heading_step(gb_mark_heading(mark)), -gb_mark_straights(mark));
}

static gb_cell parent_of(gb_cell end, gb_mark mark) {
    return gb_add_steps(turning_point_of(end, mark), gb_quadrant_step(gb_mark_quadrant(mark)),
                        -gb_mark_diagonals(mark));
}

gb_status gb_jump_read_path(const gb_context *context, gb_mark base, gb_query query, gb_path *path) {
    const gb_mark *marks = ((const gb_jump_scratch *)context->scratch)->marks;
    if (marks[gb_index(context->world, query.goal)] < base) return GB_OK;
    if (!gb_path_append(path, query.goal)) return GB_NO_MEMORY;

    size_t all_diagonals = 0;
    for (gb_cell cell = query.goal; !gb_same_cell(cell, query.start);) {
        gb_mark mark = marks[gb_index(context->world, cell)];
        int32_t straights = gb_mark_straights(mark), diagonals = gb_mark_diagonals(mark);
        size_t length = path->length + (size_t)(straights + diagonals);
        if (!gb_path_reserve(path, length + GB_RUN_SLACK)) return GB_NO_MEMORY;
        gb_cell *end = path->cells + path->length;
        end = gb_write_run(end, cell, step_back(gb_heading_step(gb_mark_heading(mark))), straights);
        gb_write_run(end, turning_point_of(cell, mark), step_back(gb_quadrant_step(gb_mark_quadrant(mark))),
                     diagonals);
        path->length = length;
        all_diagonals += (size_t)diagonals;
        cell = parent_of(cell, mark);
    }
    gb_path_reverse(path);
    path->cost =
        (double)(path->length - 1 - all_diagonals) + (double)all_diagonals * gb_diagonal_cost(context->world);
    return GB_OK;
}

static double in_steps(const gb_jump_search *search, uint64_t cost) {
    return (double)cost / (double)search->prices.straight;
}

void gb_jump_observe_reach(gb_jump_search search, gb_packed_cell packed, gb_mark mark) {
    search.observer->counters.reached++;
    search.observer->counters.queue_steps++;
    gb_observe_reach(search.observer, gb_unpack_cell(packed), parent_of(gb_unpack_cell(packed), mark),
                     in_steps(&search, mark >> GB_MARK_COST),
                     in_steps(&search, gb_jump_priority(&search, packed, mark)));
}

void gb_jump_observe_expand(gb_jump_search search, gb_packed_cell packed, gb_mark mark) {
    search.observer->counters.expanded++;
    gb_observe_expand(search.observer, gb_unpack_cell(packed), in_steps(&search, mark >> GB_MARK_COST),
                      in_steps(&search, gb_jump_priority(&search, packed, mark)));
}
