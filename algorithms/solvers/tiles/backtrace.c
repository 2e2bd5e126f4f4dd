#include "solvers/tiles/backtrace.h"

#include <stdlib.h>

#include "solvers/cpu.h"
#include "solvers/observe.h"

typedef struct gb_logged_cell {
    gb_cell cell;
    int32_t round, distance;
} logged_cell;

/* A cell on the way back, with the planes of its round and of the two before. */
typedef struct {
    gb_cell cell;
    const gb_bit_tile *plane, *previous, *earlier;
} backtrace_cursor;

static const gb_cell steps[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

static int32_t manhattan(gb_cell a, gb_cell b) { return abs(a.row - b.row) + abs(a.col - b.col); }

static int32_t distance_of(const gb_backtrace *backtrace, gb_cell cell, int32_t round) {
    if (!backtrace->is_astar) return round;
    return manhattan(backtrace->query.start, backtrace->query.goal) + 2 * round -
           manhattan(cell, backtrace->query.goal);
}

static backtrace_cursor cursor_at(const gb_backtrace *backtrace, gb_cell cell, int32_t round) {
    gb_bit_tile *const *round_planes = backtrace->wave->round_planes;
    return (backtrace_cursor){cell, round_planes[round % 3], round_planes[(round + 2) % 3],
                              round_planes[(round + 1) % 3]};
}

/* Takes the step if it leads to a cell that is one move nearer the start. */
GB_INLINE bool step_back(const gb_backtrace *backtrace, ptrdiff_t band, backtrace_cursor *at, gb_cell step) {
    gb_cell next = {at->cell.row + step.row, at->cell.col + step.col}, goal = backtrace->query.goal;
    int32_t ahead = (goal.row - at->cell.row) * step.row + (goal.col - at->cell.col) * step.col;
    if (backtrace->is_astar && ahead <= 0) {
        if (!gb_plane_has(at->plane, band, next)) return false;
        at->cell = next;
    } else {
        if (!gb_plane_has(at->previous, band, next)) return false;
        *at = (backtrace_cursor){next, at->previous, at->earlier, at->plane};
    }
    return true;
}

bool gb_backtrace_path(const gb_backtrace *shared, gb_path *path) {
    const gb_backtrace backtrace = *shared; /* a local copy, which stores to the path cannot alias */
    if (backtrace.last_round == GB_NO_ROUND) return true;
    size_t moves = (size_t)distance_of(&backtrace, backtrace.query.goal, backtrace.last_round);
    if (!gb_path_reserve(path, moves + 1)) return false;
    path->length = moves + 1;
    path->cost = (double)moves;

    ptrdiff_t band = backtrace.wave->band;
    backtrace_cursor at = cursor_at(&backtrace, backtrace.query.goal, backtrace.last_round);
    gb_cell *first = path->cells, *written = first + moves;
    *written = at.cell;
    /* Going straight on for as long as possible makes the branches easy to predict. */
    while (written > first) {
#pragma GCC unroll 4
        for (int way = 0; way < 4; way++)
            while (step_back(&backtrace, band, &at, steps[way])) *--written = at.cell;
    }
    return true;
}

static bool make_room(gb_tile_log *log) {
    size_t capacity = 2 * log->capacity + (size_t)GB_TILE_SIDE * GB_TILE_SIDE;
    logged_cell *cells = gb_resize(log->allocator, log->cells, capacity, sizeof *cells);
    if (!cells) return false;
    log->cells = cells;
    log->capacity = capacity;
    return true;
}

void gb_tile_log_add(gb_tile_log *log, gb_cell corner, const uint16_t columns[GB_TILE_SIDE]) {
    for (int32_t col = 0; col < GB_TILE_SIDE; col++) {
        for (unsigned bits = columns[col]; bits; bits &= bits - 1) {
            log->observer->counters.reached++;
            log->observer->counters.expanded++;
            if (!log->observer->on_event || log->out_of_memory) continue;
            log->out_of_memory = log->count == log->capacity && !make_room(log);
            gb_cell cell = {corner.row + __builtin_ctz(bits), corner.col + col};
            if (!log->out_of_memory) log->cells[log->count++] = (logged_cell){cell, log->round, 0};
        }
    }
}

static int compare_logged(const void *left, const void *right) {
    const logged_cell *a = left, *b = right;
    if (a->round != b->round) return a->round - b->round;
    if (a->distance != b->distance) return a->distance - b->distance;
    return a->cell.row != b->cell.row ? a->cell.row - b->cell.row : a->cell.col - b->cell.col;
}

/* On the path, the cell before; elsewhere, any that is one move nearer the start. */
static gb_cell parent_of(const gb_backtrace *backtrace, const gb_path *path, logged_cell entry) {
    size_t place = (size_t)entry.distance;
    if (place > 0 && place < path->length && gb_same_cell(path->cells[place], entry.cell))
        return path->cells[place - 1];
    backtrace_cursor at = cursor_at(backtrace, entry.cell, entry.round);
    for (int way = 0; way < 4; way++)
        if (step_back(backtrace, backtrace->wave->band, &at, steps[way])) break;
    return at.cell;
}

bool gb_backtrace_report(const gb_backtrace *backtrace, const gb_path *path, gb_tile_log *log) {
    for (size_t i = 0; i < log->count; i++)
        log->cells[i].distance = distance_of(backtrace, log->cells[i].cell, log->cells[i].round);
    if (log->count > 0) qsort(log->cells, log->count, sizeof *log->cells, compare_logged);

    for (size_t i = 0; i < log->count; i++) {
        logged_cell entry = log->cells[i];
        double priority =
            entry.distance + (backtrace->is_astar ? manhattan(entry.cell, backtrace->query.goal) : 0);
        gb_observe_reach(log->observer, entry.cell, parent_of(backtrace, path, entry), entry.distance,
                         priority);
        gb_observe_expand(log->observer, entry.cell, entry.distance, priority);
    }
    return !log->out_of_memory;
}
