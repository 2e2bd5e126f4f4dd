/* The backtrace: reading the path and the events from a finished tiled search, a cell at a time.
 *
 * No parents are stored. The rounds of two neighbours differ by at most one, so the round modulo 3 is
 * enough to tell which of them came first. */
#pragma once

#include "solvers/tiles/map.h"

enum { GB_NO_ROUND = -1 };

typedef struct gb_backtrace {
    const gb_wave *wave;
    gb_query query;
    bool is_astar;      /* moves toward the goal did not start a new round */
    int32_t last_round; /* that of the goal, or GB_NO_ROUND */
} gb_backtrace;

/* Fills in the path and its cost. False if memory runs out. */
bool gb_backtrace_path(const gb_backtrace *backtrace, gb_path *path);

/* What an observed search has reached. Starts zeroed but for `observer` and `allocator`. */
typedef struct gb_tile_log {
    gb_observer *observer;
    const gb_allocator *allocator;
    int32_t round;
    struct gb_logged_cell *cells; /* kept only if the observer wants events */
    size_t count, capacity;
    bool out_of_memory;
} gb_tile_log;

void gb_tile_log_add(gb_tile_log *log, gb_cell corner, const uint16_t columns[GB_TILE_SIDE]);

/* Sends the log to the observer round by round, parents first. False if the log ran out of memory. */
bool gb_backtrace_report(const gb_backtrace *backtrace, const gb_path *path, gb_tile_log *log);
