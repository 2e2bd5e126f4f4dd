/* The rounds of tiled-astar and tiled-bfs. Each round takes one step in all directions. A guided
 * search then floods: it makes every move toward the goal, since those leave A*'s priority as it is. */
#pragma once

#include <stdlib.h>

#include "solvers/tiles/wave.h"

/* Where a tile lies, along one axis, from the tile of the goal. */
typedef enum { BEFORE, LEVEL, AFTER, SIDES } side;

typedef struct {
    /* For each heading and side, the cells that a move that way enters on its way toward the goal. */
    tile approach[HEADINGS][SIDES];
    tile cell;
    gb_tile_place place;
    int32_t band_start, band_end; /* the indices of the tiles in its band */
} target;

TILE_KERNEL void aim(target *goal, gb_cell cell, ptrdiff_t band) {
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
    goal->place = gb_tile_of(band, cell);
    goal->band_start = goal->place.index - goal->place.col;
    goal->band_end = goal->band_start + (int32_t)band - 1;
}

TILE_KERNEL side row_side(const target *goal, gb_tile_place place) {
    return (place.index >= goal->band_start) + (place.index >= goal->band_end);
}

TILE_KERNEL side col_side(const target *goal, gb_tile_place place) {
    return (place.col >= goal->place.col) + (place.col > goal->place.col);
}

/* The vacant cells of a tile that are one move toward the goal from a cell of `layer`. */
TILE_KERNEL tile flood_seeds(const gb_wave *wave, const target *goal, const tile *layer,
                             gb_tile_place place) {
    side rows = row_side(goal, place), cols = col_side(goal, place);
    const tile *here = &layer[place.index];
    return wave->vacant[place.index] & ((arriving(here, wave->band, UP) & goal->approach[UP][rows]) |
                                        (arriving(here, wave->band, DOWN) & goal->approach[DOWN][rows]) |
                                        (arriving(here, wave->band, LEFT) & goal->approach[LEFT][cols]) |
                                        (arriving(here, wave->band, RIGHT) & goal->approach[RIGHT][cols]));
}

/* All that `cells` reach within `room`, going only these two ways. */
TILE_KERNEL tile flood_quadrant(tile cells, tile room, heading vertical, heading horizontal) {
    cells &= room;
    do {
        cells = slid(slid(cells, room, vertical), room, horizontal);
    } while (any(moved(cells, vertical, 1) & room & ~cells));
    return cells;
}

/* Only a tile in line with the goal lies in more than one quadrant. */
TILE_KERNEL tile flood_tile(const target *goal, tile cells, tile room, side rows, side cols) {
    tile above = room & goal->approach[DOWN][rows], below = room & goal->approach[UP][rows];
    tile left = goal->approach[RIGHT][cols], right = goal->approach[LEFT][cols];
    if (rows != AFTER && cols != AFTER) cells |= flood_quadrant(cells, above & left, DOWN, RIGHT);
    if (rows != AFTER && cols != BEFORE) cells |= flood_quadrant(cells, above & right, DOWN, LEFT);
    if (rows != BEFORE && cols != AFTER) cells |= flood_quadrant(cells, below & left, UP, RIGHT);
    if (rows != BEFORE && cols != BEFORE) cells |= flood_quadrant(cells, below & right, UP, LEFT);
    return cells;
}

/* Lets `cells` run over into the next tile. Returns 1 if any do, and then that tile is at `slot`. */
TILE_KERNEL size_t overflow(gb_wave *wave, tile *layer, gb_tile_place place, tile cells, heading way,
                            gb_tile_place *slot, gb_tile_log *log) {
    gb_tile_place next = beside(wave, place, way);
    tile entered = spilled(cells, way) & wave->vacant[next.index];
    if (!any(entered)) return 0;
    claim(wave, layer, next, entered, log);
    *slot = next;
    return 1;
}

TILE_KERNEL bool has_more_columns_to_go(const gb_wave *wave, const target *goal, gb_tile_place place) {
    return abs(place.col - goal->place.col) * wave->band > abs(place.index - place.col - goal->band_start);
}

/* Floods from tile to tile, depth first, so that it need not fill the map to find the goal. Returns
 * true as soon as it does. */
TILE_KERNEL bool flood(gb_wave *wave, const target *goal, tile *layer, gb_tile_place place, tile seeds,
                       gb_tile_log *log) {
    for (gb_tile_place *top = wave->stack;; place = *--top, seeds = NO_CELLS) {
        side rows = row_side(goal, place), cols = col_side(goal, place);
        tile claimed = layer[place.index], vacant = wave->vacant[place.index];
        tile cells = flood_tile(goal, claimed | seeds, claimed | vacant, rows, cols);
        claim(wave, layer, place, cells & vacant, log);
        if (log) log->observer->counters.scanned++;
        if (place.index == goal->place.index && any(cells & goal->cell)) return true;

        wake_neighbors(wave, place, cells, UNNUMBERED);
        gb_tile_place *pushed = top;
        if (cols == BEFORE) top += overflow(wave, layer, place, cells, RIGHT, top, log);
        if (cols == AFTER) top += overflow(wave, layer, place, cells, LEFT, top, log);
        if (rows == BEFORE) top += overflow(wave, layer, place, cells, DOWN, top, log);
        if (rows == AFTER) top += overflow(wave, layer, place, cells, UP, top, log);
        if (top == wave->stack) return false;

        /* Closing the longer gap first leaves the most ways around the walls to come. */
        if (top - pushed == 2 && has_more_columns_to_go(wave, goal, place)) {
            gb_tile_place sideways = pushed[0];
            pushed[0] = pushed[1];
            pushed[1] = sideways;
        }
    }
}

/* Stops early if it finds the goal. */
TILE_KERNEL void flood_everywhere(gb_wave *wave, const target *goal, tile *layer, gb_tile_log *log) {
    for (size_t i = wave->awake_count; i-- > 0;) {
        gb_tile_place place = wave->awake[i];
        tile seeds = flood_seeds(wave, goal, layer, place);
        if (GB_UNLIKELY(any(seeds)) && flood(wave, goal, layer, place, seeds, log)) return;
    }
}

/* Whether all that the goal is joined to lies in its own tile. Most unreachable goals on a random map
 * are in such a pocket, and without this look each would cost a flood of the whole map. */
TILE_KERNEL bool is_walled_in(const gb_tile_map *map, const target *goal) {
    const tile *open = &map->open[goal->place.index];
    tile exits = spilled(open[map->band], UP) | spilled(open[-map->band], DOWN) | spilled(open[1], LEFT) |
                 spilled(open[-1], RIGHT);
    tile pocket = goal->cell, before;
    do {
        before = pocket;
        pocket = slid(pocket, *open, UP) | slid(pocket, *open, DOWN);
        pocket = slid(pocket, *open, LEFT) | slid(pocket, *open, RIGHT);
        if (any(pocket & exits)) return false;
    } while (any(pocket ^ before));
    return true;
}

/* `log` is NULL unless the search is observed. */
TILE_KERNEL gb_status find_route(const gb_context *context, bool guided, gb_query query, gb_path *path,
                                 gb_tile_log *log) {
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    const gb_wave *scratch = gb_wave_ready(context);
    gb_wave wave = *scratch;
    target goal;
    aim(&goal, query.goal, wave.band);

    gb_trail trail = {scratch, query, guided, GB_NO_ROUND};
    tile *layer = wave.layers[0], *next = wave.layers[1], *spare = wave.layers[2];
    plant(&wave, layer, query.start, UNNUMBERED, log);
    for (int32_t round = 0; wave.awake_count > 0; round++) {
        if (guided) flood_everywhere(&wave, &goal, layer, log);
        if (any(layer[goal.place.index] & goal.cell)) {
            trail.last_round = round;
            break;
        }
        if (guided && round == 1 && gb_tile_of(wave.band, query.start).index != goal.place.index &&
            is_walled_in(context->prepared, &goal))
            break;
        if (log) log->round = round + 1;
        advance(&wave, layer, next, UNNUMBERED, log);
        tile *finished = layer;
        layer = next, next = spare, spare = finished;
    }

    bool enough_memory = gb_trail_walk(&trail, path) && (!log || gb_trail_report(&trail, path, log));
    if (log) log->observer->counters.cleared += wave.touched_count;
    restore(&wave, context->prepared);
    return enough_memory ? GB_OK : GB_NO_MEMORY;
}
