/* One bucket search in progress, and how it reaches a cell. */
#pragma once

#include "solvers/attempt.h"
#include "solvers/buckets/batch.h"
#include "solvers/observe.h"
#include "solvers/pocket.h"

/* An arrival that was not by a step. */
enum { BY_TELEPORTER = GB_DIRECTIONS };

typedef struct {
    gb_bucket_queue queue;
    double *distances;    /* XORed with the bits of INFINITY; all unreached between queries */
    uint8_t *arrival;     /* the direction of the move into each reached cell */
    uint32_t *reached;    /* the cells to reset */
    gb_cell *jumped_from; /* by the first teleporter end of a cell that was arrived at so */
    gb_pocket *pocket;
} bucket_scratch;

/* LINKED_ASTAR has an estimate that allows for a torus and teleporters. */
typedef enum { FIELD, DIJKSTRA, ASTAR, LINKED_ASTAR } search_kind;

typedef struct {
    search_kind kind;
    const gb_world *world;
    const gb_attempt *attempt; /* NULL for a field */
    bucket_scratch *scratch;
    bool has_links;  /* a torus or teleporters */
    bool backward;   /* a move pays what its reverse does */
    bool overflowed; /* across a seam or through a teleporter */
    gb_observer *observer;
    gb_distance_table table;
    gb_bucket_queue *queue;
    uint8_t *arrival;
    uint32_t *reached;
    size_t reached_count;
    gb_cell goal;
    size_t goal_index;
    double long_axis_price, short_axis_price; /* of the estimate, for each cell of the gap to the goal */
    int32_t round_rows, round_cols;           /* the sides of a torus; otherwise INT32_MAX */
    double after_teleporting;                 /* the least cost from entering a teleporter to the goal */
} bucket_search;

GB_INLINE gb_cell entry_cell(gb_bucket_entry entry) { return (gb_cell){entry.row, entry.col}; }

GB_INLINE bool is_astar(const bucket_search *search) { return search->kind >= ASTAR; }

GB_INLINE double estimate_walk(const bucket_search *search, gb_cell cell) {
    int32_t rows = __builtin_abs(cell.row - search->goal.row),
            cols = __builtin_abs(cell.col - search->goal.col);
    if (search->kind == LINKED_ASTAR) {
        rows = rows < search->round_rows - rows ? rows : search->round_rows - rows;
        cols = cols < search->round_cols - cols ? cols : search->round_cols - cols;
    }
    int32_t longer = rows > cols ? rows : cols, shorter = rows + cols - longer;
    return longer * search->long_axis_price + shorter * search->short_axis_price;
}

GB_INLINE double priority_of(const bucket_search *search, gb_cell cell, double distance) {
    if (!is_astar(search)) return distance;
    double estimate = estimate_walk(search, cell);
    if (search->kind == LINKED_ASTAR && search->after_teleporting < estimate)
        estimate = search->after_teleporting;
    return distance + estimate;
}

GB_INLINE bool reach(bucket_search *search, gb_cell cell, size_t index, gb_cell parent, double distance) {
    if (search->kind != FIELD) search->reached[search->reached_count] = (uint32_t)index;
    search->reached_count += gb_distance_at(&search->table, index) >= INFINITY;
    gb_set_distance(&search->table, index, distance);

    double priority = priority_of(search, cell, distance);
    if (search->observer) {
        search->observer->counters.reached++;
        gb_observe_reach(search->observer, cell, parent, distance, priority);
    }
    gb_bucket_entry entry = {priority, (uint32_t)index, (uint16_t)cell.row, (uint16_t)cell.col};
    return gb_bucket_queue_push(search->queue, entry);
}
