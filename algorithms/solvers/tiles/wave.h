/* Moving the front of a search on by one step, a tile at a time.
 *
 * Each tile that is awake pulls the front in from its neighbours, so it writes only to itself. One that
 * gains nothing falls asleep, and is woken when the front comes next to one of its cells.
 *
 * For a field, the wave also numbers its levels, from 1 for the sources. The number is kept in planes, one
 * for each of its bits. All vacant cells hold the current level, and a cell keeps the one at which it is
 * claimed. Levels are in Gray code, so that going to the next changes only one plane. */
#pragma once

#include "solvers/tiles/tile.h"
#include "solvers/tiles/trail.h"

enum { UNNUMBERED = 0 }; /* the level, throughout the search for a route */

TILE_KERNEL tile *level_planes(const gb_wave *wave, ptrdiff_t index) {
    return &wave->levels[index * GB_LEVEL_BITS];
}

/* Gives this level to the vacant cells of a tile, or if they have it, takes it away. */
TILE_KERNEL void toggle_level(const gb_wave *wave, int32_t index, unsigned level) {
    tile vacant = wave->vacant[index];
    for (unsigned bits = level ^ level >> 1; bits; bits &= bits - 1)
        level_planes(wave, index)[__builtin_ctz(bits)] ^= vacant;
}

TILE_KERNEL gb_tile_place beside(const gb_wave *wave, gb_tile_place place, heading way) {
    static const int32_t row_steps[HEADINGS] = {-1, 1, 0, 0}, col_steps[HEADINGS] = {0, 0, -1, 1};
    return (gb_tile_place){place.index + row_steps[way] * (int32_t)wave->band + col_steps[way],
                           place.col + col_steps[way]};
}

TILE_KERNEL void touch(gb_wave *wave, gb_tile_place place) {
    wave->touched[wave->touched_count] = place;
    wave->touched_count += !wave->is_touched[place.index];
    wave->is_touched[place.index] = true;
}

TILE_KERNEL void wake(gb_wave *wave, gb_tile_place place, unsigned level) {
    wave->vacant[place.index] = wave->dormant[place.index];
    wave->dormant[place.index] = NO_CELLS;
    wave->awake[wave->awake_count++] = place;
    touch(wave, place);
    toggle_level(wave, place.index, level);
}

/* The last tile in the list takes the place of the one that leaves it. */
TILE_KERNEL void put_to_sleep(gb_wave *wave, gb_tile_place *listed, unsigned level) {
    int32_t index = listed->index;
    toggle_level(wave, index, level);
    wave->dormant[index] = wave->vacant[index];
    wave->vacant[index] = NO_CELLS;
    *listed = wave->awake[--wave->awake_count];
}

/* `cells` are in a tile that is awake. */
TILE_KERNEL void wake_neighbors(gb_wave *wave, gb_tile_place place, tile cells, unsigned level) {
    const tile *dormant = &wave->dormant[place.index];
    if (GB_LIKELY(!any(cells & arriving_any_way(dormant, wave->band)))) return;
    unsigned ways = any(cells & arriving(dormant, wave->band, DOWN)) << UP |
                    any(cells & arriving(dormant, wave->band, UP)) << DOWN |
                    any(cells & arriving(dormant, wave->band, RIGHT)) << LEFT |
                    any(cells & arriving(dormant, wave->band, LEFT)) << RIGHT;
    for (; ways; ways &= ways - 1) wake(wave, beside(wave, place, __builtin_ctz(ways)), level);
}

/* Moves `cells` of a tile that is awake from the vacant ones to `layer`. */
TILE_KERNEL void claim(gb_wave *wave, tile *layer, gb_tile_place place, tile cells, gb_tile_log *log) {
    wave->vacant[place.index] &= ~cells;
    layer[place.index] |= cells;
    if (log) gb_tile_log_add(log, gb_tile_corner(wave->band, place), (const uint16_t *)&cells);
}

/* Claims an open cell to search from, unless that is already done. */
TILE_KERNEL void plant(gb_wave *wave, tile *layer, gb_cell cell, unsigned level, gb_tile_log *log) {
    gb_tile_place place = gb_tile_of(wave->band, cell);
    if (!wave->is_touched[place.index]) wake(wave, place, level);
    claim(wave, layer, place, only_cell(cell), log);
    wake_neighbors(wave, place, only_cell(cell), level);
}

/* Claims for `next` every vacant cell beside one of `front`. The cells of earlier rounds may be left in
 * both: they have no vacant neighbours. */
TILE_KERNEL void advance(gb_wave *wave, const tile *front, tile *next, unsigned level, gb_tile_log *log) {
    if (log) log->observer->counters.scanned += wave->awake_count;
    /* Backward, to pass over the tiles that are woken meanwhile. */
    for (gb_tile_place *listed = wave->awake + wave->awake_count; listed != wave->awake;) {
        gb_tile_place place = *--listed;
        tile vacant = wave->vacant[place.index];
        tile gained = vacant & arriving_any_way(&front[place.index], wave->band);
        if (level != UNNUMBERED) level_planes(wave, place.index)[__builtin_ctz(level)] ^= vacant;
        if (GB_LIKELY(any(gained))) {
            claim(wave, next, place, gained, log);
            wake_neighbors(wave, place, gained, level);
        } else if (!any(vacant & arriving_any_way(&next[place.index], wave->band))) {
            put_to_sleep(wave, listed, level);
        }
    }
}

/* Puts the touched tiles back as they were before the search. */
TILE_KERNEL void restore(gb_wave *wave, const gb_tile_map *map) {
    const tile *open = map->open;
    for (size_t i = 0; i < wave->touched_count; i++) {
        int32_t index = wave->touched[i].index;
        wave->dormant[index] = open[index];
        wave->vacant[index] = NO_CELLS;
        for (int layer = 0; layer < GB_TILE_LAYERS; layer++) wave->layers[layer][index] = NO_CELLS;
        wave->is_touched[index] = false;
    }
}
