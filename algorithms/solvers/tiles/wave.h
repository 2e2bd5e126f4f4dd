/* Moving the front of a search on by one step, a tile at a time.
 *
 * Each active tile pulls the front in from its neighbours, so it writes only to itself. One that gains
 * nothing becomes inactive, and is activated again when the front comes next to one of its cells.
 *
 * For a field, the wave also numbers its levels, from 1 for the sources. The number is kept in planes,
 * one for each of its bits. All unreached cells hold the current level, and a cell keeps the one at which
 * it is reached. Levels are in Gray code, so that going to the next changes only one plane. */
#pragma once

#include "solvers/tiles/backtrace.h"
#include "solvers/tiles/tile.h"

enum { UNNUMBERED = 0 }; /* the level, throughout the search for a route */

TILE_KERNEL tile *level_planes(const gb_wave *wave, ptrdiff_t index) {
    return &wave->levels[index * GB_LEVEL_BITS];
}

/* Gives this level to the unreached cells of a tile, or if they have it, takes it away. */
TILE_KERNEL void toggle_level(const gb_wave *wave, int32_t index, unsigned level) {
    tile unreached = wave->unreached[index];
    for (unsigned bits = level ^ level >> 1; bits; bits &= bits - 1)
        level_planes(wave, index)[__builtin_ctz(bits)] ^= unreached;
}

TILE_KERNEL gb_tile_position neighbor_tile(const gb_wave *wave, gb_tile_position position, heading way) {
    static const int32_t row_steps[HEADINGS] = {-1, 1, 0, 0}, col_steps[HEADINGS] = {0, 0, -1, 1};
    return (gb_tile_position){position.index + row_steps[way] * (int32_t)wave->band + col_steps[way],
                              position.col + col_steps[way]};
}

TILE_KERNEL void touch(gb_wave *wave, gb_tile_position position) {
    wave->touched[wave->touched_count] = position;
    wave->touched_count += !wave->is_touched[position.index];
    wave->is_touched[position.index] = true;
}

TILE_KERNEL void activate(gb_wave *wave, gb_tile_position position, unsigned level) {
    wave->unreached[position.index] = wave->inactive_unreached[position.index];
    wave->inactive_unreached[position.index] = NO_CELLS;
    wave->active[wave->active_count++] = position;
    touch(wave, position);
    toggle_level(wave, position.index, level);
}

/* The last tile in the list takes the place of the one that becomes inactive. */
TILE_KERNEL void deactivate(gb_wave *wave, gb_tile_position *listed, unsigned level) {
    int32_t index = listed->index;
    toggle_level(wave, index, level);
    wave->inactive_unreached[index] = wave->unreached[index];
    wave->unreached[index] = NO_CELLS;
    *listed = wave->active[--wave->active_count];
}

/* `cells` are in an active tile. */
TILE_KERNEL void activate_neighbors(gb_wave *wave, gb_tile_position position, tile cells, unsigned level) {
    const tile *inactive_unreached = &wave->inactive_unreached[position.index];
    if (GB_LIKELY(!any(cells & shift_plane_all_ways(inactive_unreached, wave->band)))) return;
    unsigned ways = any(cells & shift_plane(inactive_unreached, wave->band, DOWN)) << UP |
                    any(cells & shift_plane(inactive_unreached, wave->band, UP)) << DOWN |
                    any(cells & shift_plane(inactive_unreached, wave->band, RIGHT)) << LEFT |
                    any(cells & shift_plane(inactive_unreached, wave->band, LEFT)) << RIGHT;
    for (; ways; ways &= ways - 1) activate(wave, neighbor_tile(wave, position, __builtin_ctz(ways)), level);
}

/* Moves `cells` of an active tile from the unreached ones to `plane`. */
TILE_KERNEL void reach_cells(gb_wave *wave, tile *plane, gb_tile_position position, tile cells,
                             gb_tile_log *log) {
    wave->unreached[position.index] &= ~cells;
    plane[position.index] |= cells;
    if (log) gb_tile_log_add(log, gb_tile_corner(wave->band, position), (const uint16_t *)&cells);
}

/* Reaches an open cell to search from, unless that is already done. */
TILE_KERNEL void add_source(gb_wave *wave, tile *plane, gb_cell cell, unsigned level, gb_tile_log *log) {
    gb_tile_position position = gb_tile_of(wave->band, cell);
    if (!wave->is_touched[position.index]) activate(wave, position, level);
    reach_cells(wave, plane, position, only_cell(cell), log);
    activate_neighbors(wave, position, only_cell(cell), level);
}

/* Adds to `next` every unreached cell beside one of `front`. The cells of earlier rounds may be left in
 * both: they have no unreached neighbours. */
TILE_KERNEL void advance(gb_wave *wave, const tile *front, tile *next, unsigned level, gb_tile_log *log) {
    if (log) log->observer->counters.scanned += wave->active_count;
    /* Backward, to pass over the tiles that are activated meanwhile. */
    for (gb_tile_position *listed = wave->active + wave->active_count; listed != wave->active;) {
        gb_tile_position position = *--listed;
        tile unreached = wave->unreached[position.index];
        tile new_cells = unreached & shift_plane_all_ways(&front[position.index], wave->band);
        if (level != UNNUMBERED) level_planes(wave, position.index)[__builtin_ctz(level)] ^= unreached;
        if (GB_LIKELY(any(new_cells))) {
            reach_cells(wave, next, position, new_cells, log);
            activate_neighbors(wave, position, new_cells, level);
        } else if (!any(unreached & shift_plane_all_ways(&next[position.index], wave->band))) {
            deactivate(wave, listed, level);
        }
    }
}

/* Puts the touched tiles back as they were before the search. */
TILE_KERNEL void restore(gb_wave *wave, const gb_tile_map *map) {
    const tile *open = map->open;
    for (size_t i = 0; i < wave->touched_count; i++) {
        int32_t index = wave->touched[i].index;
        wave->inactive_unreached[index] = open[index];
        wave->unreached[index] = NO_CELLS;
        for (int plane = 0; plane < GB_ROUND_PLANES; plane++) wave->round_planes[plane][index] = NO_CELLS;
        wave->is_touched[index] = false;
    }
}
