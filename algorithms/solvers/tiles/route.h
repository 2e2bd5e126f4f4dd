/* The rounds of tiled-astar and tiled-bfs. Each round takes one step in all directions. A* then floods:
 * it makes every move toward the goal, since those leave A*'s priority as it is. */
#pragma once

#include <stdlib.h>

#include "solvers/attempt.h"
#include "solvers/tiles/wave.h"

/* Where a tile lies, along one axis, from the tile of the goal. */
typedef enum { BEFORE, LEVEL, AFTER, SIDES } side;

typedef struct {
    /* For each heading and side, the cells that a move that way enters on its way toward the goal. */
    tile approach[HEADINGS][SIDES];
    tile cell;
    gb_tile_position position;
    int32_t band_start, band_end; /* the indices of the tiles in its band */
} target;

TILE_KERNEL void target_init(target *goal, gb_cell cell, ptrdiff_t band) {
    int32_t row = cell.row % GB_TILE_SIDE, col = cell.col % GB_TILE_SIDE;
    const tile level[HEADINGS] = {
        [UP] = ~first_rows(row),
        [DOWN] = first_rows(row + 1),
        [LEFT] = ~first_columns(col),
        [RIGHT] = first_columns(col + 1),
    };
    for (heading way = UP; way < HEADINGS; way++) {
        goal->approach[way][BEFORE] = way == DOWN || way == RIGHT ? ~NO_CELLS : NO_CELLS;
        goal->approach[way][LEVEL] = level[way];
        goal->approach[way][AFTER] = ~goal->approach[way][BEFORE];
    }
    goal->cell = only_cell(cell);
    goal->position = gb_tile_of(band, cell);
    goal->band_start = goal->position.index - goal->position.col;
    goal->band_end = goal->band_start + (int32_t)band - 1;
}

TILE_KERNEL side row_side(const target *goal, gb_tile_position position) {
    return (position.index >= goal->band_start) + (position.index >= goal->band_end);
}

TILE_KERNEL side col_side(const target *goal, gb_tile_position position) {
    return (position.col >= goal->position.col) + (position.col > goal->position.col);
}

/* The unreached cells of a tile that are one move toward the goal from a cell of `plane`. */
TILE_KERNEL tile flood_seeds(const gb_wave *wave, const target *goal, const tile *plane,
                             gb_tile_position position) {
    side rows = row_side(goal, position), cols = col_side(goal, position);
    const tile *here = &plane[position.index];
    return wave->unreached[position.index] &
           ((shift_plane(here, wave->band, UP) & goal->approach[UP][rows]) |
            (shift_plane(here, wave->band, DOWN) & goal->approach[DOWN][rows]) |
            (shift_plane(here, wave->band, LEFT) & goal->approach[LEFT][cols]) |
            (shift_plane(here, wave->band, RIGHT) & goal->approach[RIGHT][cols]));
}

/* All that `cells` reach within `passable`, going only these two ways. */
TILE_KERNEL tile flood_quadrant(tile cells, tile passable, heading vertical, heading horizontal) {
    cells &= passable;
    do {
        cells = occluded_fill(occluded_fill(cells, passable, vertical), passable, horizontal);
    } while (any(shift(cells, vertical, 1) & passable & ~cells));
    return cells;
}

/* Only a tile in line with the goal lies in more than one quadrant. */
TILE_KERNEL tile flood_tile(const target *goal, tile cells, tile passable, side rows, side cols) {
    tile above = passable & goal->approach[DOWN][rows], below = passable & goal->approach[UP][rows];
    tile left = goal->approach[RIGHT][cols], right = goal->approach[LEFT][cols];
    if (rows != AFTER && cols != AFTER) cells |= flood_quadrant(cells, above & left, DOWN, RIGHT);
    if (rows != AFTER && cols != BEFORE) cells |= flood_quadrant(cells, above & right, DOWN, LEFT);
    if (rows != BEFORE && cols != AFTER) cells |= flood_quadrant(cells, below & left, UP, RIGHT);
    if (rows != BEFORE && cols != BEFORE) cells |= flood_quadrant(cells, below & right, UP, LEFT);
    return cells;
}

/* Floods from `cells` into the next tile. Returns 1 if any do, and then that tile is at `slot`. */
TILE_KERNEL size_t flood_into_neighbor(gb_wave *wave, tile *plane, gb_tile_position position, tile cells,
                                       heading way, gb_tile_position *slot, gb_tile_log *log) {
    gb_tile_position next = neighbor_tile(wave, position, way);
    tile entered = shift_out(cells, way) & wave->unreached[next.index];
    if (!any(entered)) return 0;
    reach_cells(wave, plane, next, entered, log);
    *slot = next;
    return 1;
}

TILE_KERNEL bool has_more_columns_to_go(const gb_wave *wave, const target *goal, gb_tile_position position) {
    return abs(position.col - goal->position.col) * wave->band >
           abs(position.index - position.col - goal->band_start);
}

/* Floods from tile to tile, depth first, so that it need not fill the map to find the goal. Returns
 * true as soon as it does. */
TILE_KERNEL bool flood(gb_wave *wave, const target *goal, tile *plane, gb_tile_position position, tile seeds,
                       gb_tile_log *log) {
    for (gb_tile_position *top = wave->stack;; position = *--top, seeds = NO_CELLS) {
        side rows = row_side(goal, position), cols = col_side(goal, position);
        tile reached = plane[position.index], unreached = wave->unreached[position.index];
        tile cells = flood_tile(goal, reached | seeds, reached | unreached, rows, cols);
        reach_cells(wave, plane, position, cells & unreached, log);
        if (log) log->observer->counters.scanned++;
        if (position.index == goal->position.index && any(cells & goal->cell)) return true;

        activate_neighbors(wave, position, cells, UNNUMBERED);
        gb_tile_position *pushed = top;
        if (cols == BEFORE) top += flood_into_neighbor(wave, plane, position, cells, RIGHT, top, log);
        if (cols == AFTER) top += flood_into_neighbor(wave, plane, position, cells, LEFT, top, log);
        if (rows == BEFORE) top += flood_into_neighbor(wave, plane, position, cells, DOWN, top, log);
        if (rows == AFTER) top += flood_into_neighbor(wave, plane, position, cells, UP, top, log);
        if (top == wave->stack) return false;

        /* Closing the longer gap first leaves the most ways around the walls to come. */
        if (top - pushed == 2 && has_more_columns_to_go(wave, goal, position)) {
            gb_tile_position sideways = pushed[0];
            pushed[0] = pushed[1];
            pushed[1] = sideways;
        }
    }
}

/* Stops early if it finds the goal. */
TILE_KERNEL void flood_everywhere(gb_wave *wave, const target *goal, tile *plane, gb_tile_log *log) {
    for (size_t i = wave->active_count; i-- > 0;) {
        gb_tile_position position = wave->active[i];
        tile seeds = flood_seeds(wave, goal, plane, position);
        if (GB_UNLIKELY(any(seeds)) && flood(wave, goal, plane, position, seeds, log)) return;
    }
}

/* In rough nanoseconds, for a round of A*. */
enum { WORK_PER_ACTIVE_TILE = 10 };

/* `log` is NULL unless the search is observed. */
TILE_KERNEL gb_status find_route(const gb_context *context, bool is_astar, const gb_attempt *attempt,
                                 gb_path *path, gb_tile_log *log) {
    gb_query query = attempt->query;
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    const gb_wave *scratch = gb_wave_sync(context);
    if (is_astar && gb_pocket_rules_out(scratch->pocket, query)) return GB_OK;
    int32_t estimate = abs(query.start.row - query.goal.row) + abs(query.start.col - query.goal.col);
    int64_t work_left = attempt->work_limit;
    gb_wave wave = *scratch;
    target goal;
    target_init(&goal, query.goal, wave.band);

    gb_backtrace backtrace = {scratch, query, is_astar, GB_NO_ROUND};
    tile *plane = wave.round_planes[0], *next = wave.round_planes[1], *spare = wave.round_planes[2];
    add_source(&wave, plane, query.start, UNNUMBERED, log);
    for (int32_t round = 0; wave.active_count > 0; round++) {
        if (is_astar) flood_everywhere(&wave, &goal, plane, log);
        if (any(plane[goal.position.index] & goal.cell)) {
            backtrace.last_round = round;
            break;
        }
        if (is_astar) {
            int64_t work = (int64_t)wave.active_count * WORK_PER_ACTIVE_TILE;
            double least_cost = estimate + 2.0 * (round + 1);
            if (gb_pocket_follow(wave.pocket, work)) break;
            work_left -= work;
            if (GB_UNLIKELY(least_cost >= attempt->cost_limit || work_left < 0)) {
                gb_no_route_below(least_cost, path);
                break;
            }
        }
        if (log) log->round = round + 1;
        advance(&wave, plane, next, UNNUMBERED, log);
        tile *finished = plane;
        plane = next;
        next = spare;
        spare = finished;
    }

    bool has_memory =
        gb_backtrace_path(&backtrace, path) && (!log || gb_backtrace_report(&backtrace, path, log));
    if (log) log->observer->counters.cleared += wave.touched_count;
    restore(&wave, context->prepared);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}
