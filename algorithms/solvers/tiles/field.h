/* A whole distance field from the same wave.
 *
 * Writing each distance as its cell is reached would cost more than the search. So the number of the
 * round is kept in eight planes, one for each of its bits, and every 255 rounds the tiles that have
 * changed are turned into doubles, a row at a time. */
#pragma once

#include "solvers/tiles/wave.h"

enum { LAST_LEVEL = (1 << GB_LEVEL_BITS) - 1 }; /* level 0 means "not reached in these rounds" */

/* The level of each of the 16 cells in one row of a tile, a lane for each. */
TILE_KERNEL tile row_levels(const tile *planes, int row) {
    const tile to_top_bit = (NO_CELLS + 0x8000) >> LANE_NUMBERS;
    tile levels = NO_CELLS;
#pragma GCC unroll 8
    for (int bit = GB_LEVEL_BITS - 1; bit >= 0; bit--)
        levels += levels + (to_top_bit * planes[bit][row] >> LAST);
    return levels;
}

TILE_KERNEL void write_row(tile levels, int32_t base, double *restrict distances, int32_t count) {
    uint16_t level[GB_TILE_SIDE];
    memcpy(level, &levels, sizeof level);
    for (int32_t col = 0; col < count; col++) {
        double found = base + level[col];
        uint64_t old_bits, new_bits, keep = -(uint64_t)(level[col] == 0);
        memcpy(&old_bits, &distances[col], sizeof old_bits);
        memcpy(&new_bits, &found, sizeof new_bits);
        new_bits = (old_bits & keep) | (new_bits & ~keep);
        memcpy(&distances[col], &new_bits, sizeof new_bits);
    }
}

TILE_KERNEL void write_tile(const gb_world *world, gb_cell corner, tile *planes, int32_t base,
                            double *distances) {
    tile reached = NO_CELLS;
    for (int bit = 0; bit < GB_LEVEL_BITS; bit++) reached |= planes[bit];
    int32_t room = world->cols - corner.col;
    double *first = &distances[gb_index(world, corner)];
    for (int row = 0; row < GB_TILE_SIDE; row++) {
        if (!reached[row]) continue;
        double *line = first + (ptrdiff_t)row * world->cols;
        if (GB_LIKELY(room >= GB_TILE_SIDE))
            write_row(row_levels(planes, row), base, line, GB_TILE_SIDE);
        else
            write_row(row_levels(planes, row), base, line, room);
    }
    for (int bit = 0; bit < GB_LEVEL_BITS; bit++) planes[bit] = NO_CELLS;
}

/* Writes out the touched tiles, and starts the list of them afresh. */
TILE_KERNEL void write_levels(gb_wave *wave, const gb_world *world, int32_t base, double *distances) {
    for (size_t i = 0; i < wave->touched_count; i++) {
        gb_tile_place place = wave->touched[i];
        tile *planes = &wave->levels[(size_t)place.index * GB_LEVEL_BITS];
        write_tile(world, gb_tile_corner(wave->strip, place), planes, base, distances);
        wave->is_touched[place.index] = false;
    }
    wave->touched_count = 0;
    for (size_t i = 0; i < wave->awake_count; i++) touch(wave, wave->awake[i]);
}

/* Notes the level of the cells in `front`, and wakes the tiles beside them. */
TILE_KERNEL void record_level(gb_wave *wave, const tile *front, unsigned level) {
    for (size_t i = 0, count = wave->awake_count; i < count; i++) {
        gb_tile_place place = wave->awake[i];
        tile cells = front[place.index], *planes = &wave->levels[(size_t)place.index * GB_LEVEL_BITS];
        for (unsigned bits = level; bits; bits &= bits - 1) planes[__builtin_ctz(bits)] |= cells;
        wake_neighbors(wave, place, cells);
    }
}

TILE_KERNEL void fill_field(const gb_context *context, const gb_field_query *query, double *distances) {
    const gb_world *world = context->world;
    const gb_tile_map *map = context->prepared;
    gb_wave wave = *gb_wave_ready(context);
    tile *front = wave.layers[0], *next = wave.layers[1];

    for (size_t index = 0, count = gb_cell_count(world); index < count; index++) distances[index] = INFINITY;
    for (size_t i = 0; i < query->source_count; i++) {
        if (!gb_is_open(world, query->sources[i])) continue;
        plant(&wave, front, query->sources[i], NULL);
        distances[gb_index(world, query->sources[i])] = 0;
    }
    record_level(&wave, front, 0);

    for (int32_t base = 0; wave.awake_count > 0; base += LAST_LEVEL) {
        for (unsigned level = 1; level <= LAST_LEVEL && wave.awake_count > 0; level++) {
            advance(&wave, front, next, REPLACE, NULL);
            tile *passed = front;
            front = next, next = passed;
            record_level(&wave, front, level);
        }
        write_levels(&wave, world, base, distances);
    }

    memcpy(wave.dormant, map->open, map->count * sizeof(tile));
    memset(front, 0, map->count * sizeof(tile));
    memset(next, 0, map->count * sizeof(tile));
}
