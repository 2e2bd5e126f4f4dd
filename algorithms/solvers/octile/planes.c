#include "solvers/octile/planes.h"

#include <string.h>

/* How the tiles of a world run when seen along a heading. */
typedef struct plane_view {
    const uint8_t *origin; /* the first cell of the first line */
    ptrdiff_t ahead, right;
    int32_t length, lines;
} plane_view;

static plane_view view_along(const gb_world *world, unsigned heading) {
    gb_cell ahead = gb_heading_step(heading), right = gb_heading_step(gb_right_of(heading));
    gb_cell origin = {ahead.row + right.row < 0 ? world->rows - 1 : 0,
                      ahead.col + right.col < 0 ? world->cols - 1 : 0};
    return (plane_view){world->tiles + gb_index(world, origin),
                        (ptrdiff_t)ahead.row * world->cols + ahead.col,
                        (ptrdiff_t)right.row * world->cols + right.col, ahead.col ? world->cols : world->rows,
                        ahead.col ? world->rows : world->cols};
}

static size_t strip_count(plane_view view) { return (size_t)view.length / GB_STRIP + 1; }
static size_t pitch_of(plane_view view) { return (size_t)view.lines + 2 * (size_t)GB_MARGIN_LINES; }

/* From the last strip to the first: each word is the one ahead of it, with some more cells shifted in. */
static void build_plane(gb_plane plane, plane_view view) {
    for (size_t strip = strip_count(view); strip-- > 0;) {
        uint64_t *words = plane.words + strip * plane.pitch;
        int32_t first = (int32_t)strip * GB_STRIP - 1;
        for (int32_t line = 0; line < view.lines; line++) {
            uint64_t word = strip + 1 < strip_count(view) ? words[plane.pitch + (size_t)line] : UINT64_MAX;
            for (int32_t along = first + GB_STRIP - 1; along >= first; along--) {
                bool inside = along >= 0 && along < view.length;
                word = 2 * word +
                       (!inside || view.origin[along * view.ahead + line * view.right] == GB_TILE_WALL);
            }
            words[line] = word;
        }
    }
}

gb_status gb_planes_build(gb_planes *planes, const gb_world *world, const gb_allocator *allocator) {
    size_t starts[GB_HEADINGS + 1] = {0};
    for (unsigned heading = 0; heading < GB_HEADINGS; heading++) {
        plane_view view = view_along(world, heading);
        starts[heading + 1] = starts[heading] + strip_count(view) * pitch_of(view);
    }
    planes->memory = gb_allocate(allocator, starts[GB_HEADINGS], sizeof(uint64_t));
    if (!planes->memory) return GB_NO_MEMORY;
    memset(planes->memory, 0xff, starts[GB_HEADINGS] * sizeof(uint64_t));

    planes->last = gb_pack_cell((gb_cell){world->rows - 1, world->cols - 1});
    for (unsigned heading = 0; heading < GB_HEADINGS; heading++) {
        plane_view view = view_along(world, heading);
        planes->toward[heading] =
            (gb_plane){planes->memory + starts[heading] + GB_MARGIN_LINES, pitch_of(view),
                       planes->memory + starts[heading + 1] - pitch_of(view)};
        build_plane(planes->toward[heading], view);
    }
    return GB_OK;
}

void gb_planes_set(gb_planes *planes, gb_cell cell, bool wall) {
    for (unsigned heading = 0; heading < GB_HEADINGS; heading++) {
        gb_plane plane = planes->toward[heading];
        gb_plane_position position = gb_rotate(gb_position_of(planes, gb_pack_cell(cell)), heading);
        size_t along = gb_along(position) + 1;
        for (size_t bit = along % GB_STRIP; bit < 64 && bit <= along; bit += GB_STRIP) {
            uint64_t *word = &plane.words[(along - bit) / GB_STRIP * plane.pitch + gb_line(position)];
            *word = (*word & ~(UINT64_C(1) << bit)) | (uint64_t)wall << bit;
        }
    }
}
