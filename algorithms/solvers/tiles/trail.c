#include "solvers/tiles/trail.h"

#include <stdlib.h>

#include "solvers/cpu.h"
#include "solvers/watch.h"

typedef struct gb_logged_cell {
    gb_cell cell;
    int32_t round, distance;
} logged_cell;

/* A place on the way back, with the layers of its round and of the two before. */
typedef struct {
    gb_cell cell;
    const gb_bit_tile *layer, *previous, *earlier;
} walker;

static const gb_cell steps[4] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

static int32_t manhattan(gb_cell a, gb_cell b) { return abs(a.row - b.row) + abs(a.col - b.col); }

static int32_t distance_of(const gb_trail *trail, gb_cell cell, int32_t round) {
    if (!trail->guided) return round;
    return manhattan(trail->query.start, trail->query.goal) + 2 * round - manhattan(cell, trail->query.goal);
}

static walker walker_at(const gb_trail *trail, gb_cell cell, int32_t round) {
    gb_bit_tile *const *layers = trail->wave->layers;
    return (walker){cell, layers[round % 3], layers[(round + 2) % 3], layers[(round + 1) % 3]};
}

/* Takes the step if it leads to a cell that is one move nearer the start. */
GB_INLINE bool step_back(const gb_trail *trail, ptrdiff_t band, walker *at, gb_cell step) {
    gb_cell next = {at->cell.row + step.row, at->cell.col + step.col}, goal = trail->query.goal;
    int32_t ahead = (goal.row - at->cell.row) * step.row + (goal.col - at->cell.col) * step.col;
    if (trail->guided && ahead <= 0) {
        if (!gb_plane_has(at->layer, band, next)) return false;
        at->cell = next;
    } else {
        if (!gb_plane_has(at->previous, band, next)) return false;
        *at = (walker){next, at->previous, at->earlier, at->layer};
    }
    return true;
}

bool gb_trail_walk(const gb_trail *shared, gb_path *path) {
    const gb_trail trail = *shared; /* a copy, which no store to the path can be thought to change */
    if (trail.last_round == GB_NO_ROUND) return true;
    size_t moves = (size_t)distance_of(&trail, trail.query.goal, trail.last_round);
    if (!gb_path_reserve(path, moves + 1)) return false;
    path->length = moves + 1;
    path->cost = (double)moves;

    ptrdiff_t band = trail.wave->band;
    walker at = walker_at(&trail, trail.query.goal, trail.last_round);
    gb_cell *first = path->cells, *written = first + moves;
    *written = at.cell;
    /* Going straight on for as long as possible makes the branches easy to predict. */
    while (written > first) {
#pragma GCC unroll 4
        for (int way = 0; way < 4; way++)
            while (step_back(&trail, band, &at, steps[way])) *--written = at.cell;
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
static gb_cell parent_of(const gb_trail *trail, const gb_path *path, logged_cell entry) {
    size_t place = (size_t)entry.distance;
    if (place > 0 && place < path->length && gb_same_cell(path->cells[place], entry.cell))
        return path->cells[place - 1];
    walker at = walker_at(trail, entry.cell, entry.round);
    for (int way = 0; way < 4; way++)
        if (step_back(trail, trail->wave->band, &at, steps[way])) break;
    return at.cell;
}

bool gb_trail_report(const gb_trail *trail, const gb_path *path, gb_tile_log *log) {
    for (size_t i = 0; i < log->count; i++)
        log->cells[i].distance = distance_of(trail, log->cells[i].cell, log->cells[i].round);
    if (log->count > 0) qsort(log->cells, log->count, sizeof *log->cells, compare_logged);

    for (size_t i = 0; i < log->count; i++) {
        logged_cell entry = log->cells[i];
        double priority = entry.distance + (trail->guided ? manhattan(entry.cell, trail->query.goal) : 0);
        gb_watch_reach(log->observer, entry.cell, parent_of(trail, path, entry), entry.distance, priority);
        gb_watch_expand(log->observer, entry.cell, entry.distance, priority);
    }
    return !log->out_of_memory;
}
