#include "solvers/tiles/map.h"

#include <string.h>

#include "solvers/cpu.h"

static size_t tiles_across(int32_t cells) { return ((size_t)cells + GB_TILE_SIDE - 1) / GB_TILE_SIDE; }

/* An allocator does not align for tiles, so blocks have one to spare. */
static gb_bit_tile *first_tile_after(void *header, size_t header_size) {
    char *end = (char *)header + header_size;
    return (gb_bit_tile *)(end + -(uintptr_t)end % sizeof(gb_bit_tile));
}

/* Copies `count` cells of one row from the world. */
static void read_cells(gb_tile_map *map, const gb_world *world, gb_cell first, int32_t count) {
    const uint8_t *restrict tiles = &world->tiles[gb_index(world, first)];
    uint16_t *restrict words = (uint16_t *)map->open + gb_word_of(map->band, first);
    uint16_t bit = (uint16_t)(1 << first.row % GB_TILE_SIDE);
    for (int32_t i = 0; i < count; i++) words[i] = (words[i] & ~bit) | (tiles[i] != GB_TILE_WALL ? bit : 0);
}

gb_status gb_tile_map_prepare(gb_context *context) {
    const gb_world *world = context->world;
    size_t band = tiles_across(world->cols) + 1; /* the border after one band is that before the next */
    size_t count = band * (tiles_across(world->rows) + 2);
    gb_tile_map *map = gb_allocate(context->allocator, 1, sizeof *map + (count + 1) * sizeof(gb_bit_tile));
    if (!map) return GB_NO_MEMORY;
    context->prepared = map;
    map->vector_path = gb_use_vector_path();
    map->band = (ptrdiff_t)band;
    map->count = count;
    map->open = first_tile_after(map, sizeof *map);
    for (int32_t row = 0; row < world->rows; row++) read_cells(map, world, (gb_cell){row, 0}, world->cols);
    return GB_OK;
}

gb_status gb_tile_map_update(gb_context *context, gb_cell changed) {
    gb_tile_map *map = context->prepared;
    read_cells(map, context->world, changed, 1);
    map->edit_log[map->edits++ % GB_TILE_EDIT_LOG] = (uint32_t)gb_tile_of(map->band, changed).index;
    return GB_OK;
}

void gb_tile_map_release(gb_context *context) { gb_release(context->allocator, context->prepared); }

gb_status gb_wave_prepare(gb_context *context, bool for_fields) {
    const gb_tile_map *map = context->prepared;
    size_t count = map->count, planes = 2 + GB_ROUND_PLANES + (for_fields ? GB_LEVEL_BITS : 0);
    /* A flood stacks at most one spare tile for each step that it takes toward the goal. */
    size_t stack_size = tiles_across(context->world->rows) + tiles_across(context->world->cols);
    size_t bytes = sizeof(gb_wave) + (planes * count + 1) * sizeof(gb_bit_tile) +
                   (2 * count + stack_size) * sizeof(gb_tile_position) + count * sizeof(bool);
    gb_wave *wave = gb_allocate(context->allocator, 1, bytes);
    if (!wave) return GB_NO_MEMORY;
    context->scratch = wave;

    wave->unreached = first_tile_after(wave, sizeof *wave);
    wave->inactive_unreached = wave->unreached + count;
    for (size_t plane = 0; plane < GB_ROUND_PLANES; plane++)
        wave->round_planes[plane] = wave->unreached + (2 + plane) * count;
    wave->levels = for_fields ? wave->unreached + (2 + GB_ROUND_PLANES) * count : NULL;
    wave->active = (gb_tile_position *)(wave->unreached + planes * count);
    wave->touched = wave->active + count;
    wave->stack = wave->touched + count;
    wave->is_touched = (bool *)(wave->stack + stack_size);
    wave->band = map->band;
    wave->edits_seen = map->edits;
    memcpy(wave->inactive_unreached, map->open, count * sizeof(gb_bit_tile));
    if (!for_fields) wave->pocket = gb_pocket_create(context->world, context->allocator);
    return for_fields || wave->pocket ? GB_OK : GB_NO_MEMORY;
}

void gb_wave_release(gb_context *context) {
    gb_wave *wave = context->scratch;
    gb_release(context->allocator, wave->pocket);
    gb_release(context->allocator, wave);
}

const gb_wave *gb_wave_sync(const gb_context *context) {
    const gb_tile_map *map = context->prepared;
    gb_wave *wave = context->scratch;
    if (map->edits - wave->edits_seen > GB_TILE_EDIT_LOG) {
        memcpy(wave->inactive_unreached, map->open, map->count * sizeof(gb_bit_tile));
        wave->edits_seen = map->edits;
    }
    for (; wave->edits_seen < map->edits; wave->edits_seen++) {
        uint32_t edited = map->edit_log[wave->edits_seen % GB_TILE_EDIT_LOG];
        wave->inactive_unreached[edited] = map->open[edited];
    }
    return wave;
}
