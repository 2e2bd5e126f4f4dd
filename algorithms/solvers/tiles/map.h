/* The grid as tiles of 16 x 16 cells, a bit a cell, and the planes of tiles that a search writes.
 *
 * Tiles are stored in strips that run from the top of the map to the bottom. The rows of a strip are
 * thus consecutive words, and "the tile one cell further down" is a plain load. A border of empty tiles
 * surrounds the map, so every real tile has four neighbours. */
#pragma once

#include <gridbench/solver.h>

enum {
    GB_TILE_SIDE = 16,
    GB_TILE_LAYERS = 3,
    GB_LEVEL_BITS = 8,
    GB_TILE_JOURNAL = 64,
    GB_TILED_FEATURES = GB_FOUR_MOVES | GB_FEWEST_MOVES,
};

/* A lane for each row, and a bit for each column, with the leftmost in bit 0. */
typedef uint16_t gb_bit_tile __attribute__((vector_size(32), aligned(32)));

typedef struct gb_tile_map {
    bool vector_path;
    ptrdiff_t strip; /* from a tile to the one on its right */
    size_t count;    /* of tiles in a plane, with the border */
    gb_bit_tile *open;
    /* The latest edited tiles, from which a scratch brings its copy of `open` up to date. */
    uint64_t edits;
    uint32_t journal[GB_TILE_JOURNAL];
} gb_tile_map;

typedef struct gb_tile_place {
    int32_t index; /* in a plane */
    int32_t row;   /* counted in tiles from the top of the map */
} gb_tile_place;

/* One thread's scratch. A tile is awake while the front of the search is in it or about to enter it.
 * Between queries all tiles are asleep, `dormant` equals the map, and the other planes are empty. */
typedef struct gb_wave {
    gb_bit_tile *vacant;                 /* open and unreached cells of the tiles that are awake */
    gb_bit_tile *dormant;                /* and of those that are asleep */
    gb_bit_tile *layers[GB_TILE_LAYERS]; /* the cells reached in round r are in layer r % 3 */
    gb_bit_tile *levels;                 /* for fields: GB_LEVEL_BITS tiles for each tile */
    gb_tile_place *awake, *touched, *stack;
    bool *is_touched;
    size_t awake_count, touched_count;
    ptrdiff_t strip;
    uint64_t edits_seen;
} gb_wave;

gb_status gb_tile_map_prepare(gb_context *context);
gb_status gb_tile_map_update(gb_context *context, gb_cell changed);
void gb_tile_map_release(gb_context *context);

gb_status gb_wave_prepare(gb_context *context, bool for_fields);
void gb_wave_release(gb_context *context);

/* This thread's scratch, after catching up with any edits. */
const gb_wave *gb_wave_ready(const gb_context *context);

/* The cell may be one step off the map. */
static inline ptrdiff_t gb_tile_index(ptrdiff_t strip, gb_cell cell) {
    return (uint32_t)(cell.col + GB_TILE_SIDE) / GB_TILE_SIDE * strip +
           (uint32_t)(cell.row + GB_TILE_SIDE) / GB_TILE_SIDE;
}

static inline gb_tile_place gb_tile_of(ptrdiff_t strip, gb_cell cell) {
    return (gb_tile_place){(int32_t)gb_tile_index(strip, cell), cell.row / GB_TILE_SIDE};
}

/* The top left cell of a tile. */
static inline gb_cell gb_tile_corner(ptrdiff_t strip, gb_tile_place place) {
    return (gb_cell){place.row * GB_TILE_SIDE, (int32_t)(place.index / strip - 1) * GB_TILE_SIDE};
}

static inline bool gb_plane_has(const gb_bit_tile *plane, ptrdiff_t strip, gb_cell cell) {
    const uint16_t *rows =
        (const uint16_t *)(plane + (uint32_t)(cell.col + GB_TILE_SIDE) / GB_TILE_SIDE * strip + 1);
    return rows[cell.row] >> (uint32_t)cell.col % GB_TILE_SIDE & 1;
}
