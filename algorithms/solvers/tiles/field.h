/* A whole distance field from the same wave.
 *
 * Writing each distance as its cell is reached would cost more than the search: the writes are scattered,
 * and their number is hard to predict. So a cell's level, which is its distance plus 1, is kept in planes,
 * one for each of its bits, and one orderly pass at the end turns the planes into doubles.
 *
 * A tile has a clock. Its unreached cells all hold the time on that clock, and a cell keeps the time at
 * which it was reached. The clock counts in Gray code, so that a tick changes only one plane. */
#pragma once

#include "solvers/tiles/wave.h"

enum { LAST_LEVEL = (1 << GB_LEVEL_BITS) - 1 }; /* level 0 means "not reached" */

TILE_KERNEL tile *level_bit(const gb_wave *wave, ptrdiff_t index, int bit) {
    return &wave->levels[index * GB_LEVEL_BITS + bit];
}

/* Notes the level of the cells in `front`, and wakes the tiles beside them. */
TILE_KERNEL void record_level(gb_wave *wave, const tile *front, unsigned level) {
    unsigned now = level ^ level >> 1;
    for (size_t i = 0, count = wave->awake_count; i < count; i++) {
        gb_tile_place place = wave->awake[i];
        tile cells = front[place.index], ticking = cells | wave->vacant[place.index];
        for (unsigned changed = wave->clocks[place.index] ^ now; changed; changed &= changed - 1)
            *level_bit(wave, place.index, __builtin_ctz(changed)) ^= ticking;
        wave->clocks[place.index] = (uint16_t)now;
        wake_neighbors(wave, place, cells);
    }
}

/* Runs until the wave dies or the levels run out. Returns how many planes it has used. */
TILE_KERNEL int run_levels(gb_wave *wave, tile **front, tile **next) {
    unsigned level = 0;
    while (level < LAST_LEVEL && wave->awake_count > 0) {
        record_level(wave, *front, ++level);
        advance(wave, *front, *next, REPLACE, NULL);
        tile *passed = *front;
        *front = *next;
        *next = passed;
    }
    return 32 - __builtin_clz(level | 1);
}

/* In each lane, bit b of word w changes places with bit w of word b (Hacker's Delight, section 7-3). */
TILE_KERNEL void transpose(tile words[GB_TILE_SIDE]) {
    uint16_t low_bits = 0x00FF;
#pragma GCC unroll 4
    for (int span = 8; span > 0; span /= 2) {
#pragma GCC unroll 16
        for (int word = 0; word < GB_TILE_SIDE; word++) {
            if (word & span) continue;
            tile differing = (words[word] >> span ^ words[word + span]) & low_bits;
            words[word] ^= differing << span;
            words[word + span] ^= differing;
        }
        low_bits ^= (uint16_t)(low_bits << span / 2);
    }
}

/* Empties a tile's planes into a vector for each of its rows, with a level in each lane. */
TILE_KERNEL void take_levels(const gb_wave *wave, int32_t index, int used, tile rows[GB_TILE_SIDE]) {
    tile reached = ~(wave->vacant[index] | wave->dormant[index]), binary = NO_CELLS;
#pragma GCC unroll 16
    for (int bit = GB_LEVEL_BITS - 1; bit >= 0; bit--) {
        if (bit < used) {
            binary ^= *level_bit(wave, index, bit) & reached;
            *level_bit(wave, index, bit) = NO_CELLS;
        }
        rows[bit] = binary;
    }
    wave->clocks[index] = 0;
    transpose(rows);
}

/* Writes every cell of the map. */
TILE_KERNEL void write_all_levels(const gb_wave *wave, const gb_world *world, int used, double *distances) {
    for (gb_cell corner = {0, 0}; corner.row < world->rows; corner.row += GB_TILE_SIDE) {
        int32_t height = world->rows - corner.row < GB_TILE_SIDE ? world->rows - corner.row : GB_TILE_SIDE;
        for (corner.col = 0; corner.col < world->cols; corner.col += GB_TILE_SIDE) {
            int32_t index = gb_tile_of(wave->band, corner).index, width = world->cols - corner.col;
            tile rows[GB_TILE_SIDE];
            take_levels(wave, index, wave->is_touched[index] ? used : 0, rows);
            for (int32_t row = 0; row < height; row++) {
                double *line = &distances[gb_index(world, (gb_cell){corner.row + row, corner.col})];
                double overhanging[GB_TILE_SIDE];
                store_distances(rows[row], width < GB_TILE_SIDE ? overhanging : line);
                if (width < GB_TILE_SIDE) memcpy(line, overhanging, (size_t)width * sizeof *line);
            }
        }
    }
}

/* For the rare map with more levels than the planes can number: writes only the cells of a later run. */
TILE_KERNEL void write_later_levels(const gb_wave *wave, const gb_world *world, int used, double base,
                                    double *distances) {
    for (size_t i = 0; i < wave->touched_count; i++) {
        gb_cell corner = gb_tile_corner(wave->band, wave->touched[i]);
        tile rows[GB_TILE_SIDE];
        take_levels(wave, wave->touched[i].index, used, rows);
        for (int row = 0; row < GB_TILE_SIDE; row++) {
            for (int col = 0; col < GB_TILE_SIDE; col++) {
                gb_cell cell = {corner.row + row, corner.col + col};
                if (rows[row][col]) distances[gb_index(world, cell)] = base + rows[row][col] - 1;
            }
        }
    }
}

TILE_KERNEL void touch_only_the_awake(gb_wave *wave) {
    while (wave->touched_count > 0) wave->is_touched[wave->touched[--wave->touched_count].index] = false;
    for (size_t i = 0; i < wave->awake_count; i++) touch(wave, wave->awake[i]);
}

TILE_KERNEL void fill_field(const gb_context *context, const gb_field_query *query, double *distances) {
    const gb_world *world = context->world;
    const gb_tile_map *map = context->prepared;
    gb_wave wave = *gb_wave_ready(context);
    tile *front = wave.layers[0], *next = wave.layers[1];
    for (size_t i = 0; i < query->source_count; i++)
        if (gb_is_open(world, query->sources[i])) plant(&wave, front, query->sources[i], NULL);

    for (int32_t base = 0; base == 0 || wave.awake_count > 0; base += LAST_LEVEL) {
        int used = run_levels(&wave, &front, &next);
        if (base == 0)
            write_all_levels(&wave, world, used, distances);
        else
            write_later_levels(&wave, world, used, base, distances);
        touch_only_the_awake(&wave);
    }

    memcpy(wave.dormant, map->open, map->count * sizeof(tile));
    memset(front, 0, map->count * sizeof(tile));
    memset(next, 0, map->count * sizeof(tile));
}
