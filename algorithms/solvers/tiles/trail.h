/* Reading a finished tiled search, a cell at a time.
 *
 * No parents are stored. The rounds of two neighbours differ by at most one, so the round modulo 3 is
 * enough to tell which of them came first. */
#pragma once

#include "solvers/tiles/map.h"

enum { GB_NO_ROUND = -1 };

typedef struct gb_trail {
    const gb_wave *wave;
    gb_query query;
    bool guided;        /* moves toward the goal stayed in their round */
    int32_t last_round; /* that of the goal, or GB_NO_ROUND */
} gb_trail;

/* Fills in the path and its cost. False if memory runs out. */
bool gb_trail_walk(const gb_trail *trail, gb_path *path);

/* What an observed search has claimed. Starts zeroed but for `observer` and `allocator`. */
typedef struct gb_tile_log {
    gb_observer *observer;
    const gb_allocator *allocator;
    int32_t round;
    struct gb_logged_cell *cells; /* kept only if the observer wants events */
    size_t count, capacity;
    bool out_of_memory;
} gb_tile_log;

void gb_tile_log_add(gb_tile_log *log, gb_cell corner, const uint16_t columns[GB_TILE_SIDE]);

/* Sends the log to the observer round by round, parents first. False if it is not whole. */
bool gb_trail_report(const gb_trail *trail, const gb_path *path, gb_tile_log *log);
