/* A whole distance field from the same wave.
 *
 * Writing each distance as its cell is reached would cost more than the search: the writes are scattered,
 * and their number is hard to predict. So the wave only numbers its levels, and one orderly pass at the
 * end turns its planes into doubles. */
#pragma once

#include "solvers/tiles/wave.h"

enum { SOURCE_LEVEL = 1, LAST_LEVEL = (1 << GB_LEVEL_BITS) - 1 }; /* level 0 means "not reached" */

/* Runs on from `level` until the wave dies or the levels run out. Returns how many planes it has used. */
TILE_KERNEL int run_levels(gb_wave *wave, unsigned level, tile **front, tile **next) {
    while (level < LAST_LEVEL && wave->active_count > 0) {
        advance(wave, *front, *next, ++level, NULL);
        tile *passed = *front;
        *front = *next;
        *next = passed;
    }
    for (size_t i = 0; i < wave->active_count; i++) toggle_level(wave, wave->active[i].index, level);
    return 32 - __builtin_clz(level);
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
    tile *planes = level_planes(wave, index), binary = NO_CELLS;
#pragma GCC unroll 16
    for (int bit = GB_LEVEL_BITS - 1; bit >= 0; bit--) {
        if (bit < used) {
            binary ^= planes[bit];
            planes[bit] = NO_CELLS;
        }
        rows[bit] = binary;
    }
    transpose(rows);
}

TILE_KERNEL void prefetch_row(double *distances) {
    __builtin_prefetch(distances, true);
    __builtin_prefetch(distances + GB_TILE_SIDE / 2, true);
}

/* Writes every cell of the map. */
TILE_KERNEL void write_all_levels(const gb_wave *wave, const gb_world *world, int used, double *distances) {
    for (gb_cell corner = {0, 0}; corner.row < world->rows; corner.row += GB_TILE_SIDE) {
        int32_t height = world->rows - corner.row < GB_TILE_SIDE ? world->rows - corner.row : GB_TILE_SIDE;
        for (corner.col = 0; corner.col < world->cols; corner.col += GB_TILE_SIDE) {
            int32_t index = gb_tile_of(wave->band, corner).index, width = world->cols - corner.col;
            for (int bit = 0; bit < used; bit += 2) __builtin_prefetch(level_planes(wave, index + 2) + bit);
            tile rows[GB_TILE_SIDE];
            take_levels(wave, index, wave->is_touched[index] ? used : 0, rows);
            for (int32_t row = 0; row < height; row++) {
                double *line = &distances[gb_index(world, (gb_cell){corner.row + row, corner.col})];
                if (width >= 3 * GB_TILE_SIDE) prefetch_row(line + (ptrdiff_t)2 * GB_TILE_SIDE);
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

TILE_KERNEL void touch_only_active_tiles(gb_wave *wave) {
    while (wave->touched_count > 0) wave->is_touched[wave->touched[--wave->touched_count].index] = false;
    for (size_t i = 0; i < wave->active_count; i++) touch(wave, wave->active[i]);
}

TILE_KERNEL void fill_field(const gb_context *context, const gb_field_query *query, double *distances) {
    const gb_world *world = context->world;
    const gb_tile_map *map = context->prepared;
    gb_wave wave = *gb_wave_sync(context);
    tile *front = wave.round_planes[0], *next = wave.round_planes[1];
    for (size_t i = 0; i < query->source_count; i++)
        if (gb_is_open(world, query->sources[i]))
            add_source(&wave, front, query->sources[i], SOURCE_LEVEL, NULL);

    for (int32_t base = 0; base == 0 || wave.active_count > 0; base += LAST_LEVEL) {
        int used = run_levels(&wave, base == 0 ? SOURCE_LEVEL : 0, &front, &next);
        if (base == 0)
            write_all_levels(&wave, world, used, distances);
        else
            write_later_levels(&wave, world, used, base, distances);
        touch_only_active_tiles(&wave);
    }

    memcpy(wave.inactive_unreached, map->open, map->count * sizeof(tile));
    memset(front, 0, map->count * sizeof(tile));
    memset(next, 0, map->count * sizeof(tile));
}
