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

/* `cols` is 1, 2, 4, 8 or 15. What leaves the tile is lost. */
TILE_KERNEL tile shift_left(tile cells, int cols) {
    __m256i whole = (__m256i)cells, half = _mm256_permute2x128_si256(whole, whole, 0x81);
    if (cols == 1) return (tile)_mm256_alignr_epi8(half, whole, 2);
    if (cols == 2) return (tile)_mm256_alignr_epi8(half, whole, 4);
    if (cols == 4) return (tile)_mm256_alignr_epi8(half, whole, 8);
    return (tile)(cols == 8 ? half : _mm256_srli_si256(half, 14));
}

TILE_KERNEL tile shift_right(tile cells, int cols) {
    __m256i whole = (__m256i)cells, half = _mm256_permute2x128_si256(whole, whole, 0x08);
    if (cols == 1) return (tile)_mm256_alignr_epi8(whole, half, 14);
    if (cols == 2) return (tile)_mm256_alignr_epi8(whole, half, 12);
    if (cols == 4) return (tile)_mm256_alignr_epi8(whole, half, 8);
    return (tile)(cols == 8 ? half : _mm256_slli_si256(half, 14));
}

/* Writes each lane less 1, and INFINITY for a lane of 0. */
TILE_KERNEL void store_distances(tile levels, double *distances) {
    __m128i halves[2] = {_mm256_castsi256_si128((__m256i)levels),
                         _mm256_extracti128_si256((__m256i)levels, 1)};
    for (size_t half = 0; half < 2; half++) {
        __m256 level = _mm256_cvtepi32_ps(_mm256_cvtepu16_epi32(halves[half])), distance = level - 1;
        distance = _mm256_blendv_ps(distance, _mm256_set1_ps(INFINITY), distance);
        _mm256_storeu_pd(&distances[8 * half], _mm256_cvtps_pd(_mm256_castps256_ps128(distance)));
        _mm256_storeu_pd(&distances[8 * half + 4], _mm256_cvtps_pd(_mm256_extractf128_ps(distance, 1)));
    }
}

#else
#pragma GCC diagnostic ignored "-Wpsabi" /* all is inlined, so no tile is ever passed in a call */
#define TILE_KERNEL GB_INLINE

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are moved by shifting wider words");
typedef uint64_t tile_quarters __attribute__((vector_size(32)));

TILE_KERNEL bool any(tile cells) {
    tile_quarters q = (tile_quarters)cells;
    return q[0] | q[1] | q[2] | q[3];
}

TILE_KERNEL tile shift_left(tile cells, int cols) {
    tile_quarters q = (tile_quarters)cells, next = {q[1], q[2], q[3], 0};
    if (cols == 15) return (tile)(tile_quarters){q[3] >> 48, 0, 0, 0};
    if (cols == 8) return (tile)(tile_quarters){q[2], q[3], 0, 0};
    return (tile)(cols == 4 ? next : q >> 16 * cols | next << (64 - 16 * cols));
}

TILE_KERNEL tile shift_right(tile cells, int cols) {
    tile_quarters q = (tile_quarters)cells, next = {0, q[0], q[1], q[2]};
    if (cols == 15) return (tile)(tile_quarters){0, 0, 0, q[0] << 48};
    if (cols == 8) return (tile)(tile_quarters){0, 0, q[0], q[1]};
    return (tile)(cols == 4 ? next : q << 16 * cols | next >> (64 - 16 * cols));
}

TILE_KERNEL void store_distances(tile levels, double *distances) {
    static const double adjustment[2] = {-1, INFINITY};
    for (int col = 0; col < GB_TILE_SIDE; col++) distances[col] = levels[col] + adjustment[levels[col] == 0];
}
#endif

typedef enum { UP, DOWN, LEFT, RIGHT, HEADINGS } heading;

enum { LAST = GB_TILE_SIDE - 1 };

#define NO_CELLS ((tile){0})

TILE_KERNEL tile first_rows(int32_t count) { return NO_CELLS + (uint16_t)((1U << count) - 1); }

TILE_KERNEL tile first_columns(int32_t count) {
    const tile column = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return -((column - (uint16_t)count) >> LAST); /* `column < count`, in a form that any processor has */
}

TILE_KERNEL tile only_cell(gb_cell cell) {
    int32_t row = cell.row % GB_TILE_SIDE, col = cell.col % GB_TILE_SIDE;
    return (first_columns(col + 1) ^ first_columns(col)) & (uint16_t)(1 << row);
}

TILE_KERNEL tile shift(tile cells, heading way, int steps) {
    if (way == LEFT) return shift_left(cells, steps);
    if (way == RIGHT) return shift_right(cells, steps);
    return way == UP ? cells >> steps : cells << steps;
}

/* Where the cells that leave a tile in one step land in the next tile. */
TILE_KERNEL tile shift_out(tile cells, heading way) {
    if (way == LEFT) return shift_right(cells, LAST);
    if (way == RIGHT) return shift_left(cells, LAST);
    return way == UP ? cells << LAST : cells >> LAST;
}

/* The cells of the tile at `here` on which those of its whole plane land after one step. */
TILE_KERNEL tile shift_plane(const tile *here, ptrdiff_t band, heading way) {
    if (way == UP) return shift(*here, UP, 1) | shift_out(here[band], UP);
    if (way == DOWN) return shift(*here, DOWN, 1) | shift_out(here[-band], DOWN);
    tile cells;
    memcpy(&cells, (const uint16_t *)here + (way == LEFT ? 1 : -1), sizeof cells);
    return cells;
}

TILE_KERNEL tile shift_plane_all_ways(const tile *here, ptrdiff_t band) {
    return shift_plane(here, band, UP) | shift_plane(here, band, DOWN) | shift_plane(here, band, LEFT) |
           shift_plane(here, band, RIGHT);
}

/* `cells`, which lie in `passable`, and all that they reach by going straight on through it. The reach
 * doubles at each step (Kogge and Stone, 1973). Downward, the carry of a sum does it at once. */
TILE_KERNEL tile occluded_fill(tile cells, tile passable, heading way) {
    if (way == DOWN) return cells | (passable & ~(passable + cells));
#pragma GCC unroll 4
    for (int steps = 1; steps < GB_TILE_SIDE; steps *= 2) {
        cells |= passable & shift(cells, way, steps);
        passable &= shift(passable, way, steps);
    }
    return cells;
}
