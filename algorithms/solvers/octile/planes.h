/* The walls as bits, four times over: each plane is the map turned so that one heading runs along its
 * lines, toward higher bits, with the next line on the right. One piece of code then scans every way.
 *
 * A plane is cut across its lines into strips, and a strip holds a word for each line. Neighbouring lines
 * are thus neighbours in memory, and one vector load fetches several. Strips overlap: each begins
 * GB_STRIP cells after the last, so there is always one with a long view ahead. */
#pragma once

#include "solvers/octile/octile.h"

enum { GB_STRIP = 32, GB_MARGIN_LINES = 4 };

typedef struct gb_plane {
    uint64_t *words; /* at the map's first line. 1 for a wall, and for all that is off the map */
    size_t pitch;    /* words in a strip */
    const uint64_t *last_strip;
} gb_plane;

typedef struct gb_planes {
    uint64_t *memory;
    gb_spot last; /* the bottom right cell */
    gb_plane toward[GB_HEADINGS];
} gb_planes;

gb_status gb_planes_draw(gb_planes *planes, const gb_world *world, const gb_allocator *allocator);
void gb_planes_set(gb_planes *planes, gb_cell cell, bool wall);

/* A cell as one plane sees it, in four fields of 16 bits: its distances from the edge behind it, the
 * edge on its left, the edge ahead and the edge on its right. Turning right is a rotation. */
typedef uint64_t gb_place;

GB_INLINE gb_place gb_turned(gb_place place, unsigned right_turns) {
    unsigned bits = 16 * right_turns;
    return place >> (bits & 63) | place << (-bits & 63);
}

/* Facing east. */
GB_INLINE gb_place gb_place_of(const gb_planes *planes, gb_spot spot) {
    return spot | (gb_place)(planes->last - spot) << 32;
}

GB_INLINE unsigned gb_along(gb_place place) { return place & 0xffff; }
GB_INLINE unsigned gb_line(gb_place place) { return place >> 16 & 0xffff; }

/* The word that holds a cell, the one behind it and at least GB_STRIP - 1 ahead. */
GB_INLINE const uint64_t *gb_word_at(gb_plane plane, gb_place place) {
    return plane.words + gb_along(place) / GB_STRIP * plane.pitch + gb_line(place);
}

GB_INLINE unsigned gb_bit_at(gb_place place) { return place % GB_STRIP + 1; }

/* The cells where a wall alongside has just ended: only there need a shortest route turn. */
GB_INLINE uint64_t gb_wall_ends(uint64_t side) { return side << 1 & ~side; }
