/* Moving the front of a search on by one step, a tile at a time.
 *
 * Each tile that is awake pulls the front in from its neighbours, so it writes only to itself. One that
 * gains nothing falls asleep, and is woken when the front comes next to one of its cells. */
#pragma once

#include "solvers/tiles/tile.h"
#include "solvers/tiles/trail.h"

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

TILE_KERNEL void wake(gb_wave *wave, gb_tile_place place) {
    wave->vacant[place.index] = wave->dormant[place.index];
    wave->dormant[place.index] = NO_CELLS;
    wave->awake[wave->awake_count++] = place;
    touch(wave, place);
}

/* `cells` are in a tile that is awake. */
TILE_KERNEL void wake_neighbors(gb_wave *wave, gb_tile_place place, tile cells) {
    const tile *dormant = &wave->dormant[place.index];
    if (GB_LIKELY(!any(cells & arriving_any_way(dormant, wave->band)))) return;
    unsigned ways = any(cells & arriving(dormant, wave->band, DOWN)) << UP |
                    any(cells & arriving(dormant, wave->band, UP)) << DOWN |
                    any(cells & arriving(dormant, wave->band, RIGHT)) << LEFT |
                    any(cells & arriving(dormant, wave->band, LEFT)) << RIGHT;
    for (; ways; ways &= ways - 1) wake(wave, beside(wave, place, __builtin_ctz(ways)));
}

/* Moves `cells` of a tile that is awake from the vacant ones to `layer`. */
TILE_KERNEL void claim(gb_wave *wave, tile *layer, gb_tile_place place, tile cells, gb_tile_log *log) {
    layer[place.index] |= cells;
    wave->vacant[place.index] &= ~cells;
    if (log) gb_tile_log_add(log, gb_tile_corner(wave->band, place), (const uint16_t *)&cells);
}

/* Claims an open cell to search from, unless that is already done. */
TILE_KERNEL void plant(gb_wave *wave, tile *layer, gb_cell cell, gb_tile_log *log) {
    gb_tile_place place = gb_tile_of(wave->band, cell);
    if (!wave->is_touched[place.index]) wake(wave, place);
    claim(wave, layer, place, only_cell(cell), log);
}

/* A route is traced through the cells of all rounds; a field wants those of the last one alone. */
typedef enum { ACCUMULATE, REPLACE } layer_use;

/* Claims for `next` every vacant cell beside one of `front`. The cells of earlier rounds may be left in
 * `front`: they have no vacant neighbours. */
TILE_KERNEL void advance(gb_wave *wave, const tile *front, tile *next, layer_use use, gb_tile_log *log) {
    size_t kept = 0;
    for (size_t i = 0, count = wave->awake_count; i < count; i++) {
        gb_tile_place place = wave->awake[i];
        tile vacant = wave->vacant[place.index];
        tile gained = vacant & arriving_any_way(&front[place.index], wave->band);
        if (GB_LIKELY(any(gained))) {
            if (use == REPLACE) next[place.index] = NO_CELLS;
            claim(wave, next, place, gained, log);
            wave->awake[kept++] = place;
        } else {
            wave->dormant[place.index] = vacant;
            wave->vacant[place.index] = NO_CELLS;
        }
    }
    if (log) log->observer->counters.scanned += wave->awake_count;
    wave->awake_count = kept;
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
