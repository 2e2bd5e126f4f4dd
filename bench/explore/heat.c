#include "explore/heat.h"

#include "workload/draw.h"

heat_map heat_map_within(const field *shown, int32_t max_rows, int32_t max_cols) {
    int32_t down = divide_up(shown->world->rows, max_rows), across = divide_up(shown->world->cols, max_cols);
    int32_t block = down > across ? down : across;
    return (heat_map){shown, block, divide_up(shown->world->rows, block),
                      divide_up(shown->world->cols, block)};
}

/* A step over the edge of a torus is still one step. */
static int32_t shortest_offset(const gb_world *world, int32_t offset, int32_t side) {
    if (!world->rules.torus || abs(offset) <= 1) return offset;
    return offset > 0 ? offset - side : offset + side;
}

mark link_mark(const field *shown, const uint32_t *links, gb_cell cell) {
    const gb_world *world = shown->world;
    uint32_t link = links[gb_index(world, cell)];
    if (link == GB_NONE) return (mark){.kind = MARK_NONE};
    gb_cell other = gb_cell_at(world, link);
    if (gb_same_cell(cell, other)) return (mark){.kind = MARK_SOURCE};
    gb_cell step = {shortest_offset(world, other.row - cell.row, world->rows),
                    shortest_offset(world, other.col - cell.col, world->cols)};
    if (abs(step.row) > 1 || abs(step.col) > 1 || (step.row && step.col && world->rules.moves == 4))
        return (mark){.kind = MARK_TELEPORT};
    return (mark){MARK_ARROW, links == shown->flow ? step : (gb_cell){-step.row, -step.col}};
}

static const uint32_t *arrow_links(const heat_map *map) {
    if (map->block > 1) return NULL;
    return map->shown->flow ? map->shown->flow : map->shown->parents;
}

const char *heat_arrow_meaning(const heat_map *map) {
    if (!arrow_links(map)) return NULL;
    return map->shown->flow ? "the next step to the nearest source" : "the step by which a cell was reached";
}

static bool holds_source(const heat_map *map, int32_t row, int32_t col) {
    const gb_field_query *query = &map->shown->request.query;
    for (size_t i = 0; i < query->source_count; i++) {
        gb_cell source = query->sources[i];
        if (source.row / map->block == row && source.col / map->block == col &&
            gb_is_open(map->shown->world, source))
            return true;
    }
    return false;
}

spot heat_spot(const heat_map *map, int32_t row, int32_t col) {
    const field *shown = map->shown;
    const gb_world *world = shown->world;
    size_t cells = 0, walls = 0;
    double least = INFINITY;
    for (int32_t down = row * map->block; down < (row + 1) * map->block && down < world->rows; down++) {
        for (int32_t across = col * map->block; across < (col + 1) * map->block && across < world->cols;
             across++) {
            size_t index = gb_index(world, (gb_cell){down, across});
            cells++;
            walls += world->tiles[index] == GB_TILE_WALL;
            if (shown->distances[index] < least) least = shown->distances[index];
        }
    }
    if (least <= 0 && holds_source(map, row, col)) return (spot){.sign.kind = MARK_SOURCE};
    if (3 * walls > 2 * cells) return (spot){.kind = SPOT_WALL};
    if (!isfinite(least)) return (spot){.kind = SPOT_UNREACHED};
    spot place = {.heat = least > 0 ? least / shown->greatest : 0};
    if (arrow_links(map)) place.sign = link_mark(shown, arrow_links(map), (gb_cell){row, col});
    return place;
}

static uint8_t mix(uint8_t from, uint8_t to, double share) {
    return (uint8_t)lround(from + (to - from) * share);
}

colour heat_colour(double heat) {
    static const colour stops[] = {
        {255, 243, 176}, {253, 184, 99}, {236, 112, 90}, {174, 62, 128}, {92, 48, 146}};
    size_t last = COUNT_OF(stops) - 1;
    double place = heat * (double)last;
    size_t below = heat < 1 ? (size_t)place : last - 1;
    colour from = stops[below], to = stops[below + 1];
    double share = place - (double)below;
    return (colour){mix(from.red, to.red, share), mix(from.green, to.green, share),
                    mix(from.blue, to.blue, share)};
}

colour spot_colour(spot place) {
    if (place.kind == SPOT_REACHED) return heat_colour(place.heat);
    return place.kind == SPOT_WALL ? (colour){28, 28, 32} : (colour){205, 212, 218};
}

colour spot_ink(spot place) {
    return place.kind == SPOT_WALL || place.heat > 0.6 ? (colour){255, 255, 255} : (colour){0, 0, 0};
}
