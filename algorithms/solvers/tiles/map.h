/* The grid as tiles of 16 x 16 cells, a bit a cell, and the planes of tiles that a search writes.
 *
 * Tiles are stored in bands that run across the map, and a tile holds a word for each column. The columns
 * of a band are thus consecutive words, and "the tile one cell further right" is a plain load. A border
 * of empty tiles surrounds the map, so every real tile has four neighbours. */
#pragma once

#include "solvers/pocket.h"

enum {
    GB_TILE_SIDE = 16,
    GB_ROUND_PLANES = 3,
    GB_LEVEL_BITS = 16,
    GB_TILE_EDIT_LOG = 64,
    GB_TILED_FEATURES = GB_FOUR_MOVES | GB_FEWEST_MOVES,
};

/* A lane for each column, and in it a bit for each row, with the top one in bit 0. */
typedef uint16_t gb_bit_tile __attribute__((vector_size(32), aligned(32)));

typedef struct gb_tile_map {
    bool vector_path;
    ptrdiff_t band; /* from a tile to the one below it */
    size_t count;   /* of tiles in a plane, with the border */
    gb_bit_tile *open;
    /* The latest edited tiles, from which a scratch brings its copy of `open` up to date. */
    uint64_t edits;
    uint32_t edit_log[GB_TILE_EDIT_LOG];
} gb_tile_map;

typedef struct gb_tile_position {
    int32_t index; /* in a plane */
    int32_t col;   /* counted in tiles from the left of the map */
} gb_tile_position;

/* One thread's scratch. A tile is active while the front of the search is in it or about to enter it.
 * Between queries all tiles are inactive, `inactive_unreached` equals the map, and all else is zero. */
typedef struct gb_wave {
    gb_bit_tile *unreached;                     /* open and unreached cells of the active tiles */
    gb_bit_tile *inactive_unreached;            /* and of the inactive tiles */
    gb_bit_tile *round_planes[GB_ROUND_PLANES]; /* the cells reached in round r are in plane r % 3 */
    gb_bit_tile *levels;                        /* only for fields: GB_LEVEL_BITS for each tile */
    gb_tile_position *active, *touched, *stack;
    bool *is_touched;
    gb_pocket *pocket; /* only for A* */
    size_t active_count, touched_count;
    ptrdiff_t band;
    uint64_t edits_seen;
} gb_wave;

gb_status gb_tile_map_prepare(gb_context *context);
gb_status gb_tile_map_update(gb_context *context, gb_cell changed);
void gb_tile_map_release(gb_context *context);

gb_status gb_wave_prepare(gb_context *context, bool for_fields);
void gb_wave_release(gb_context *context);

/* This thread's scratch, after catching up with any edits. */
const gb_wave *gb_wave_sync(const gb_context *context);

/* Where a cell's column is in a plane, counted in words. The cell may be one step off the map. */
static inline ptrdiff_t gb_word_of(ptrdiff_t band, gb_cell cell) {
    ptrdiff_t bands_above = (uint32_t)(cell.row + GB_TILE_SIDE) / GB_TILE_SIDE;
    return (bands_above * band + 1) * GB_TILE_SIDE + cell.col;
}

static inline bool gb_plane_has(const gb_bit_tile *plane, ptrdiff_t band, gb_cell cell) {
    return ((const uint16_t *)plane)[gb_word_of(band, cell)] >> (uint32_t)cell.row % GB_TILE_SIDE & 1;
}

static inline gb_tile_position gb_tile_of(ptrdiff_t band, gb_cell cell) {
    return (gb_tile_position){(int32_t)(gb_word_of(band, cell) / GB_TILE_SIDE), cell.col / GB_TILE_SIDE};
}

/* The top left cell of a tile. */
static inline gb_cell gb_tile_corner(ptrdiff_t band, gb_tile_position position) {
    return (gb_cell){(int32_t)(position.index / band - 1) * GB_TILE_SIDE, position.col * GB_TILE_SIDE};
}
