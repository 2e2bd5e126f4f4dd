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

#include "solvers/octile/ring.h"
#include "solvers/watch.h"

/* A longer jump is cut short at a cell that is queued like any other jump point. This also keeps a
 * short query on a huge open map from scanning all of it. */
enum { GB_LONGEST_DIAGONAL = 32 };

/* The fields of a mark, by their lowest bit. */
enum {
    GB_MARK_STRAIGHTS = 0,
    GB_MARK_DIAGONALS = 8,
    GB_MARK_HEADING = 14, /* of the straight steps */
    GB_MARK_VEERED = 16,  /* the diagonal steps were to the left of that heading, not to its right */
    GB_MARK_EXPANDED = 17,
    GB_MARK_COST = 18,
};

typedef uint64_t gb_mark;

#define GB_MARK_JUMP_BITS ((UINT64_C(1) << GB_MARK_COST) - 1)

GB_INLINE int32_t gb_mark_straights(gb_mark mark) { return (int32_t)(mark >> GB_MARK_STRAIGHTS & 255); }
GB_INLINE int32_t gb_mark_diagonals(gb_mark mark) { return (int32_t)(mark >> GB_MARK_DIAGONALS & 63); }
GB_INLINE unsigned gb_mark_heading(gb_mark mark) { return mark >> GB_MARK_HEADING & 3; }

GB_INLINE unsigned gb_mark_quadrant(gb_mark mark) {
    return (gb_mark_heading(mark) - (mark >> GB_MARK_VEERED & 1)) % GB_HEADINGS;
}

/* A jump that has been found: the low bits of its mark, under the place in the batch of its source. */
typedef uint32_t gb_jump;

enum { GB_JUMP_SOURCE = 24 };

/* A jump of no steps yet that will end along a quadrant's first heading, or along its second. */
GB_INLINE gb_jump gb_first_way(unsigned quadrant) { return quadrant << GB_MARK_HEADING; }
GB_INLINE gb_jump gb_second_way(unsigned quadrant) {
    return gb_first_way(gb_right_of(quadrant)) | 1u << GB_MARK_VEERED;
}

typedef struct gb_jump_scratch {
    gb_mark *marks;  /* rows * cols */
    gb_mark highest; /* no mark that was expanded is above this */
    gb_ring ring;
} gb_jump_scratch;

gb_status gb_jump_scratch_prepare(gb_context *context);
void gb_jump_scratch_release(gb_context *context);

enum {
    GB_BATCH = 16,
    GB_BATCH_RAMP = 16,    /* rounds after which a batch may hold one more */
    GB_BATCH_WINDOW = 256, /* buckets */
    /* From each source, two diagonals: two rays a cell, a pause and the goal. A vector store may overhang. */
    GB_MOST_JUMPS = GB_BATCH * 2 * (2 * GB_LONGEST_DIAGONAL + 2) + 8,
};

/* One query. */
typedef struct gb_jump_search {
    gb_jump_scratch *scratch;
    const gb_allocator *allocator;
    gb_mark *marks;
    size_t cols;
    gb_mark base;
    gb_cell goal;
    size_t rounds;
    gb_observer *observer; /* a constant NULL in the copies that are timed */
} gb_jump_search;

/* The jump points that are being expanded, with their marks less the base. */
typedef struct gb_jump_batch {
    size_t count;
    gb_spot spots[GB_BATCH];
    gb_mark marks[GB_BATCH];
} gb_jump_batch;

/* Queues the start and nothing else. Returns the base for this query. */
gb_mark gb_jump_restart(const gb_context *context, gb_query query, gb_observer *observer);
/* Follows the marks back from the goal. Leaves the path empty if the goal has none. */
gb_status gb_jump_trace(const gb_context *context, gb_mark base, gb_query query, gb_path *path);
void gb_jump_watch_reach(gb_observer *observer, gb_spot spot, gb_mark mark, gb_cell goal);
void gb_jump_watch_expand(gb_observer *observer, gb_spot spot, gb_mark mark, gb_cell goal);

GB_INLINE gb_jump_search gb_jump_begin(const gb_context *context, gb_query query, gb_observer *observer) {
    gb_jump_scratch *scratch = context->scratch;
    return (gb_jump_search){
        .scratch = scratch,
        .allocator = context->allocator,
        .marks = scratch->marks,
        .cols = (size_t)context->world->cols,
        .base = gb_jump_restart(context, query, observer),
        .goal = query.goal,
        .observer = observer,
    };
}

GB_INLINE gb_mark *gb_mark_at(const gb_jump_search *search, gb_spot spot) {
    return &search->marks[gb_spot_index(spot, search->cols)];
}

GB_INLINE uint64_t gb_jump_priority(gb_spot spot, gb_mark mark, gb_cell goal) {
    return (mark >> GB_MARK_COST) + gb_octile(gb_cell_of(spot), goal);
}

/* Takes the next jump points to expand. False once none could lead to a cheaper route to the goal. */
GB_INLINE bool gb_jump_take(gb_jump_search *search, gb_jump_batch *batch) {
    gb_jump_scratch *scratch = search->scratch;
    if (gb_ring_is_empty(&scratch->ring)) return false;
    /* Batches start small: in a short search, all but the best jump point would be wasted. */
    size_t most = 1 + search->rounds++ / GB_BATCH_RAMP;
    size_t taken =
        gb_ring_take(&scratch->ring, batch->spots, most < GB_BATCH ? most : GB_BATCH, GB_BATCH_WINDOW);
    if (search->observer) search->observer->counters.queue_steps += taken;

    gb_mark at_goal = *gb_mark_at(search, gb_spot_of(search->goal)), highest = scratch->highest;
    bool arrived = at_goal >= search->base;
    uint64_t best = (at_goal - search->base) >> GB_MARK_COST;
    if (arrived && gb_ring_floor(&scratch->ring) >= best) return false;

    size_t count = 0;
    for (size_t i = 0; i < taken; i++) {
        gb_spot spot = batch->spots[count] = batch->spots[i];
        gb_mark *known = gb_mark_at(search, spot), mark = batch->marks[count] = *known - search->base;
        highest = *known > highest ? *known : highest;
        *known |= 1u << GB_MARK_EXPANDED;
        if (arrived && gb_jump_priority(spot, mark, search->goal) >= best) continue;
        count += ~mark >> GB_MARK_EXPANDED & 1;
    }
    scratch->highest = highest;
    batch->count = count;
    for (size_t i = 0; search->observer && i < count; i++)
        gb_jump_watch_expand(search->observer, batch->spots[i], batch->marks[i], search->goal);
    return true;
}

/* Queues the ends of those jumps that are the cheapest route there so far. Each loop is free of branches,
 * and the first starts all the cache misses at once. */
GB_INLINE bool gb_jump_relax(const gb_jump_search *search, const gb_jump_batch *batch, const gb_jump *jumps,
                             size_t count) {
    gb_spot spots[GB_MOST_JUMPS];
    for (size_t i = 0; i < count; i++) {
        gb_jump jump = jumps[i];
        spots[i] = batch->spots[jump >> GB_JUMP_SOURCE] +
                   (gb_spot)gb_mark_straights(jump) * gb_heading_spot(gb_mark_heading(jump)) +
                   (gb_spot)gb_mark_diagonals(jump) * gb_quadrant_spot(gb_mark_quadrant(jump));
        __builtin_prefetch(gb_mark_at(search, spots[i]));
    }

    gb_spot *improved = spots;
    size_t improved_count = 0;
    for (size_t i = 0; i < count; i++) {
        gb_jump jump = jumps[i];
        gb_spot spot = spots[i];
        uint64_t price =
            (uint64_t)gb_mark_straights(jump) * GB_STRAIGHT + (uint64_t)gb_mark_diagonals(jump) * GB_DIAGONAL;
        /* With all the low bits set, this is below another mark only if its cost is. */
        gb_mark cost = (batch->marks[jump >> GB_JUMP_SOURCE] | GB_MARK_JUMP_BITS) + (price << GB_MARK_COST);
        gb_mark *known = gb_mark_at(search, spot), old = *known - search->base;
        bool better = cost < old;
        gb_mark mark = cost & (jump | ~GB_MARK_JUMP_BITS);
        *known = search->base + (old ^ ((old ^ mark) & -(gb_mark)better));
        improved[improved_count] = spot;
        improved_count += better;
        if (search->observer && better) gb_jump_watch_reach(search->observer, spot, mark, search->goal);
    }

    gb_ring *ring = &search->scratch->ring;
    if (!gb_ring_reserve(ring, (uint32_t)improved_count, search->allocator)) return false;
    for (size_t i = 0; i < improved_count; i++) {
        gb_spot spot = improved[i];
        gb_ring_push(ring, spot,
                     gb_jump_priority(spot, *gb_mark_at(search, spot) - search->base, search->goal));
    }
    return true;
}

/* The jump of a diagonal that is cut short. */
GB_INLINE gb_jump gb_diagonal_pause(gb_jump source, unsigned quadrant) {
    return source | gb_first_way(quadrant) | GB_LONGEST_DIAGONAL << GB_MARK_DIAGONALS;
}
