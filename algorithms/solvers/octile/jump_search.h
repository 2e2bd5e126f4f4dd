/* The A* of jump point search, apart from how jump points are found.
 *
 * A jump is some diagonal steps and then some straight ones. All that the search knows of a cell is
 * one word, its mark: the cost of the best route so far, and the jump that ended that route.
 *
 * Jump points are expanded in small batches, and each stage of the work runs over the whole batch. Cache
 * misses then overlap, and few branches depend on the map. The order is no longer strict, so a jump point
 * may be improved and expanded again.
 *
 * Nothing is cleared between queries. Each counts its costs from a base above every mark made before,
 * so an old mark, less the base, wraps round and reads as an enormous cost. */
#pragma once

#include "solvers/observe.h"
#include "solvers/octile/ring.h"
#include "solvers/pocket.h"

/* A longer jump is cut short at a cell that is queued like any other jump point. This also keeps a
 * short query on a huge open map from scanning all of it. */
enum { GB_MAX_DIAGONAL = 32 };

/* The fields of a mark, by their lowest bit. */
enum {
    GB_MARK_STRAIGHTS = 0,
    GB_MARK_DIAGONALS = 8,
    GB_MARK_HEADING = 14,       /* of the straight steps */
    GB_MARK_DIAGONAL_LEFT = 16, /* the diagonal steps were to the left of that heading, not to its right */
    GB_MARK_EXPANDED = 17,
    GB_MARK_COST = 18,
};

typedef uint64_t gb_mark;

#define GB_MARK_JUMP_BITS ((UINT64_C(1) << GB_MARK_COST) - 1)

GB_INLINE int32_t gb_mark_straights(gb_mark mark) { return (int32_t)(mark >> GB_MARK_STRAIGHTS & 255); }
GB_INLINE int32_t gb_mark_diagonals(gb_mark mark) { return (int32_t)(mark >> GB_MARK_DIAGONALS & 63); }
GB_INLINE unsigned gb_mark_heading(gb_mark mark) { return mark >> GB_MARK_HEADING & 3; }

GB_INLINE unsigned gb_mark_quadrant(gb_mark mark) {
    return (gb_mark_heading(mark) - (mark >> GB_MARK_DIAGONAL_LEFT & 1)) % GB_HEADINGS;
}

/* A jump that has been found: the low bits of its mark, and above them the index in the batch of its
 * source. */
typedef uint32_t gb_jump;

enum { GB_JUMP_SOURCE = 24 };

/* A jump of no steps yet that will end along a quadrant's first heading, or along its second. */
GB_INLINE gb_jump gb_first_ray_jump(unsigned quadrant) { return quadrant << GB_MARK_HEADING; }
GB_INLINE gb_jump gb_second_ray_jump(unsigned quadrant) {
    return gb_first_ray_jump(gb_right_of(quadrant)) | 1u << GB_MARK_DIAGONAL_LEFT;
}

typedef struct gb_jump_scratch {
    gb_mark *marks;  /* rows * cols */
    gb_mark highest; /* no mark that was expanded is above this */
    gb_step_prices prices;
    gb_pocket *pocket; /* only for jps */
    gb_ring ring;
} gb_jump_scratch;

/* Whole prices in the ratio of the world's two steps. They are 0 if none are as close as the usual ones. */
gb_step_prices gb_jump_prices(const gb_world *world);

gb_status gb_jump_scratch_prepare(gb_context *context);
void gb_jump_scratch_release(gb_context *context);

enum {
    GB_BATCH = 16,
    GB_BATCH_RAMP = 16,    /* rounds after which a batch may hold one more */
    GB_BATCH_WINDOW = 256, /* buckets */
    /* From each source, three diagonals. One that has passed a corner can be twice the usual length. Each has
     * two rays a cell, its own end and the goal. The 8 more are for a vector store past the end. */
    GB_MAX_JUMPS = GB_BATCH * 3 * (4 * GB_MAX_DIAGONAL + 2) + 8,
};

/* One query. */
typedef struct gb_jump_search {
    gb_jump_scratch *scratch;
    const gb_allocator *allocator;
    gb_mark *marks;
    size_t cols;
    gb_mark base;
    gb_step_prices prices;
    gb_cell goal;
    size_t rounds;
    gb_observer *observer; /* a constant NULL in the copies that are timed */
} gb_jump_search;

/* The jump points that are being expanded, with their marks less the base. */
typedef struct gb_jump_batch {
    size_t count;
    gb_packed_cell packed_cells[GB_BATCH];
    gb_mark marks[GB_BATCH];
} gb_jump_batch;

/* Queues the start and nothing else. Returns the base for this query. */
gb_mark gb_jump_restart(const gb_context *context, gb_jump_search search, gb_cell start);
/* Follows the marks back from the goal. Leaves the path empty if the goal has none. */
gb_status gb_jump_read_path(const gb_context *context, gb_mark base, gb_query query, gb_path *path);
void gb_jump_observe_reach(gb_jump_search search, gb_packed_cell packed, gb_mark mark);
void gb_jump_observe_expand(gb_jump_search search, gb_packed_cell packed, gb_mark mark);

GB_INLINE gb_jump_search gb_jump_begin(const gb_context *context, gb_query query, gb_step_prices prices,
                                       gb_observer *observer) {
    gb_jump_scratch *scratch = context->scratch;
    gb_jump_search search = {
        .scratch = scratch,
        .allocator = context->allocator,
        .marks = scratch->marks,
        .cols = (size_t)context->world->cols,
        .prices = prices,
        .goal = query.goal,
        .observer = observer,
    };
    search.base = gb_jump_restart(context, search, query.start);
    return search;
}

GB_INLINE gb_mark *gb_mark_at(const gb_jump_search *search, gb_packed_cell packed) {
    return &search->marks[gb_packed_index(packed, search->cols)];
}

GB_INLINE uint64_t gb_jump_priority(const gb_jump_search *search, gb_packed_cell packed, gb_mark mark) {
    return (mark >> GB_MARK_COST) + gb_octile_at(search->prices, gb_unpack_cell(packed), search->goal);
}

/* Takes the next jump points to expand. False once none could lead to a cheaper route to the goal. */
GB_INLINE bool gb_jump_take(gb_jump_search *search, gb_jump_batch *batch) {
    gb_jump_scratch *scratch = search->scratch;
    if (gb_ring_is_empty(&scratch->ring)) return false;
    /* Batches start small: in a short search, all but the best jump point would be wasted. */
    size_t max_count = 1 + search->rounds++ / GB_BATCH_RAMP;
    size_t taken = gb_ring_take(&scratch->ring, batch->packed_cells,
                                max_count < GB_BATCH ? max_count : GB_BATCH, GB_BATCH_WINDOW);
    if (search->observer) search->observer->counters.queue_steps += taken;

    gb_mark at_goal = *gb_mark_at(search, gb_pack_cell(search->goal)), highest = scratch->highest;
    bool goal_reached = at_goal >= search->base;
    uint64_t best = (at_goal - search->base) >> GB_MARK_COST;
    if (goal_reached && gb_ring_floor(&scratch->ring) >= best) return false;

    size_t count = 0;
    for (size_t i = 0; i < taken; i++) {
        gb_packed_cell packed = batch->packed_cells[count] = batch->packed_cells[i];
        gb_mark *stored = gb_mark_at(search, packed), mark = batch->marks[count] = *stored - search->base;
        highest = *stored > highest ? *stored : highest;
        *stored |= 1u << GB_MARK_EXPANDED;
        if (goal_reached && gb_jump_priority(search, packed, mark) >= best) continue;
        count += ~mark >> GB_MARK_EXPANDED & 1;
    }
    scratch->highest = highest;
    batch->count = count;
    for (size_t i = 0; search->observer && i < count; i++)
        gb_jump_observe_expand(*search, batch->packed_cells[i], batch->marks[i]);
    return true;
}

/* Queues the ends of those jumps that are the cheapest route there so far. Each loop is free of branches,
 * and the first starts all the cache misses at once. */
GB_INLINE bool gb_jump_relax(const gb_jump_search *search, const gb_jump_batch *batch, const gb_jump *jumps,
                             size_t count) {
    gb_packed_cell packed_cells[GB_MAX_JUMPS];
    for (size_t i = 0; i < count; i++) {
        gb_jump jump = jumps[i];
        packed_cells[i] =
            batch->packed_cells[jump >> GB_JUMP_SOURCE] +
            (gb_packed_cell)gb_mark_straights(jump) * gb_packed_heading_step(gb_mark_heading(jump)) +
            (gb_packed_cell)gb_mark_diagonals(jump) * gb_packed_quadrant_step(gb_mark_quadrant(jump));
        __builtin_prefetch(gb_mark_at(search, packed_cells[i]));
    }

    gb_packed_cell *improved = packed_cells;
    size_t improved_count = 0;
    for (size_t i = 0; i < count; i++) {
        gb_jump jump = jumps[i];
        gb_packed_cell packed = packed_cells[i];
        uint64_t price = (uint64_t)gb_mark_straights(jump) * search->prices.straight +
                         (uint64_t)gb_mark_diagonals(jump) * search->prices.diagonal;
        /* With all the low bits set, this is below another mark only if its cost is. */
        gb_mark cost = (batch->marks[jump >> GB_JUMP_SOURCE] | GB_MARK_JUMP_BITS) + (price << GB_MARK_COST);
        gb_mark *stored = gb_mark_at(search, packed), old = *stored - search->base;
        bool better = cost < old;
        gb_mark mark = cost & (jump | ~GB_MARK_JUMP_BITS);
        *stored = search->base + (old ^ ((old ^ mark) & -(gb_mark)better));
        improved[improved_count] = packed;
        improved_count += better;
        if (search->observer && better) gb_jump_observe_reach(*search, packed, mark);
    }

    gb_ring *ring = &search->scratch->ring;
    if (!gb_ring_reserve(ring, (uint32_t)improved_count, search->allocator)) return false;
    for (size_t i = 0; i < improved_count; i++) {
        gb_packed_cell packed = improved[i];
        gb_ring_push(ring, packed,
                     gb_jump_priority(search, packed, *gb_mark_at(search, packed) - search->base));
    }
    return true;
}

/* The jump of a diagonal that is cut short. */
GB_INLINE gb_jump gb_capped_diagonal(gb_jump source, unsigned quadrant) {
    return (source | gb_first_ray_jump(quadrant)) + (GB_MAX_DIAGONAL << GB_MARK_DIAGONALS);
}
