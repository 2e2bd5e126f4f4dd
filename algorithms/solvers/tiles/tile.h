/* Sets of cells within one tile. `&`, `|` and `~` work on them as on any word.
 *
 * The headers that build on this one are compiled twice: by portable.c, and by avx2.c, which defines
 * TILES_USE_AVX2 first. Only this file knows the difference, so both copies give the same answers. */
#pragma once

#include <string.h>

#include "solvers/cpu.h"
#include "solvers/tiles/map.h"

typedef gb_bit_tile tile;

#ifdef TILES_USE_AVX2
#include <immintrin.h>
#define TILE_KERNEL GB_VECTOR_PATH GB_INLINE

TILE_KERNEL bool any(tile cells) { return !_mm256_testz_si256((__m256i)cells, (__m256i)cells); }

/* `rows` is 1, 2, 4 or 8. What leaves the tile is lost. */
TILE_KERNEL tile moved_up(tile cells, int rows) {
    __m256i whole = (__m256i)cells, half = _mm256_permute2x128_si256(whole, whole, 0x81);
    if (rows == 1) return (tile)_mm256_alignr_epi8(half, whole, 2);
    if (rows == 2) return (tile)_mm256_alignr_epi8(half, whole, 4);
    return (tile)(rows == 4 ? _mm256_alignr_epi8(half, whole, 8) : half);
}

TILE_KERNEL tile moved_down(tile cells, int rows) {
    __m256i whole = (__m256i)cells, half = _mm256_permute2x128_si256(whole, whole, 0x08);
    if (rows == 1) return (tile)_mm256_alignr_epi8(whole, half, 14);
    if (rows == 2) return (tile)_mm256_alignr_epi8(whole, half, 12);
    return (tile)(rows == 4 ? _mm256_alignr_epi8(whole, half, 8) : half);
}

#else
#pragma GCC diagnostic ignored "-Wpsabi" /* all is inlined, so no tile is ever passed in a call */
#define TILE_KERNEL GB_INLINE

typedef uint64_t tile_quarters __attribute__((vector_size(32)));

TILE_KERNEL bool any(tile cells) {
    tile_quarters quarters = (tile_quarters)cells;
    return quarters[0] | quarters[1] | quarters[2] | quarters[3];
}

TILE_KERNEL tile moved_up(tile cells, int rows) {
    tile_quarters q = (tile_quarters)cells, next = {q[1], q[2], q[3], 0};
    if (rows == 8) return (tile)(tile_quarters){q[2], q[3], 0, 0};
    return (tile)(rows == 4 ? next : q >> 16 * rows | next << (64 - 16 * rows));
}

TILE_KERNEL tile moved_down(tile cells, int rows) {
    tile_quarters q = (tile_quarters)cells, next = {0, q[0], q[1], q[2]};
    if (rows == 8) return (tile)(tile_quarters){0, 0, q[0], q[1]};
    return (tile)(rows == 4 ? next : q << 16 * rows | next >> (64 - 16 * rows));
}
#endif

typedef enum { UP, DOWN, LEFT, RIGHT, HEADINGS } heading;

enum { LAST = GB_TILE_SIDE - 1 };

#define NO_CELLS ((tile){0})
#define LANE_NUMBERS ((tile){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

TILE_KERNEL tile only_cell(gb_cell cell) {
    tile row = (tile)(LANE_NUMBERS == (uint16_t)(cell.row % GB_TILE_SIDE));
    return row & (uint16_t)(1 << cell.col % GB_TILE_SIDE);
}

TILE_KERNEL tile moved(tile cells, heading way, int steps) {
    if (way == UP) return moved_up(cells, steps);
    if (way == DOWN) return moved_down(cells, steps);
    return way == LEFT ? cells >> steps : cells << steps;
}

/* Where the cells that leave a tile in one step land in the next tile. */
TILE_KERNEL tile spilled(tile cells, heading way) {
    if (way == UP) return moved_down(moved_down(moved_down(moved_down(cells, 8), 4), 2), 1);
    if (way == DOWN) return moved_up(moved_up(moved_up(moved_up(cells, 8), 4), 2), 1);
    return way == LEFT ? cells << LAST : cells >> LAST;
}

/* The cells of the tile at `here` that the set bits of its plane land on after one step. */
TILE_KERNEL tile arriving(const tile *here, ptrdiff_t strip, heading way) {
    if (way == LEFT) return moved(*here, LEFT, 1) | spilled(here[strip], LEFT);
    if (way == RIGHT) return moved(*here, RIGHT, 1) | spilled(here[-strip], RIGHT);
    tile cells;
    memcpy(&cells, (const uint16_t *)here + (way == UP ? 1 : -1), sizeof cells);
    return cells;
}

TILE_KERNEL tile arriving_any_way(const tile *here, ptrdiff_t strip) {
    return arriving(here, strip, UP) | arriving(here, strip, DOWN) | arriving(here, strip, LEFT) |
           arriving(here, strip, RIGHT);
}

/* `cells`, which lie in `room`, and all that they reach by going straight on through it. The reach
 * doubles at each step (Kogge and Stone, 1973). To the right, the carry of a sum does it at once. */
TILE_KERNEL tile slid(tile cells, tile room, heading way) {
    if (way == RIGHT) return cells | (room & ~(room + cells));
#pragma GCC unroll 4
    for (int steps = 1; steps < GB_TILE_SIDE; steps *= 2) {
        cells |= room & moved(cells, way, steps);
        room &= moved(room, way, steps);
    }
    return cells;
}
