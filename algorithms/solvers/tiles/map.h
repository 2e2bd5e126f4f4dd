/* The grid as tiles of 16 x 16 cells, a bit a cell, and the planes of tiles that a search writes.
 *
 * Tiles are stored in bands that run across the map, and a tile holds a word for each column. The columns
 * of a band are thus consecutive words, and "the tile one cell further right" is a plain load. A border
 * of empty tiles surrounds the map, so every real tile has four neighbours. */
#pragma once

#include <gridbench/solver.h>

enum {
    GB_TILE_SIDE = 16,
    GB_TILE_LAYERS = 3,
    GB_LEVEL_BITS = 16,
    GB_TILE_JOURNAL = 64,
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
    uint32_t journal[GB_TILE_JOURNAL];
} gb_tile_map;

typedef struct gb_tile_place {
    int32_t index; /* in a plane */
    int32_t col;   /* counted in tiles from the left of the map */
} gb_tile_place;

/* One thread's scratch. A tile is awake while the front of the search is in it or about to enter it.
 * Between queries all tiles are asleep, `dormant` equals the map, and all else is zero. */
typedef struct gb_wave {
    gb_bit_tile *vacant;                 /* open and unreached cells of the tiles that are awake */
    gb_bit_tile *dormant;                /* and of those that are asleep */
    gb_bit_tile *layers[GB_TILE_LAYERS]; /* the cells reached in round r are in layer r % 3 */
    gb_bit_tile *levels;                 /* only for fields: GB_LEVEL_BITS for each tile */
    gb_tile_place *awake, *touched, *stack;
    bool *is_touched;
    size_t awake_count, touched_count;
    ptrdiff_t band;
    uint64_t edits_seen;
} gb_wave;

gb_status gb_tile_map_prepare(gb_context *context);
gb_status gb_tile_map_update(gb_context *context, gb_cell changed);
void gb_tile_map_release(gb_context *context);

gb_status gb_wave_prepare(gb_context *context, bool for_fields);
void gb_wave_release(gb_context *context);

/* This thread's scratch, after catching up with any edits. */
const gb_wave *gb_wave_ready(const gb_context *context);

/* Where a cell's column is in a plane, counted in words. The cell may be one step off the map. */
static inline ptrdiff_t gb_word_of(ptrdiff_t band, gb_cell cell) {
    ptrdiff_t bands_above = (uint32_t)(cell.row + GB_TILE_SIDE) / GB_TILE_SIDE;
    return (bands_above * band + 1) * GB_TILE_SIDE + cell.col;
}

static inline bool gb_plane_has(const gb_bit_tile *plane, ptrdiff_t band, gb_cell cell) {
    return ((const uint16_t *)plane)[gb_word_of(band, cell)] >> (uint32_t)cell.row % GB_TILE_SIDE & 1;
}

static inline gb_tile_place gb_tile_of(ptrdiff_t band, gb_cell cell) {
    return (gb_tile_place){(int32_t)(gb_word_of(band, cell) / GB_TILE_SIDE), cell.col / GB_TILE_SIDE};
}

/* The top left cell of a tile. */
static inline gb_cell gb_tile_corner(ptrdiff_t band, gb_tile_place place) {
    return (gb_cell){(int32_t)(place.index / band - 1) * GB_TILE_SIDE, place.col * GB_TILE_SIDE};
}
