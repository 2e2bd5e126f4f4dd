#include "explore/heat_map.h"

heat_map heat_map_within(const distance_field *field, int32_t max_rows, int32_t max_cols) {
    map_window window = window_scaled(window_whole(field->world), max_rows, max_cols, 1);
    return (heat_map){field, window, window_lines(window), window_columns(window)};
}

/* A step over the edge of a torus is still one step. */
static int32_t shortest_offset(const gb_world *world, int32_t offset, int32_t side) {
    if (!world->rules.torus || abs(offset) <= 1) return offset;
    return offset > 0 ? offset - side : offset + side;
}

heat_mark link_mark(const distance_field *field, const uint32_t *links, gb_cell cell) {
    const gb_world *world = field->world;
    uint32_t link = links[gb_index(world, cell)];
    if (link == GB_NONE) return (heat_mark){.kind = MARK_NONE};
    gb_cell other = gb_cell_at(world, link);
    if (gb_same_cell(cell, other)) return (heat_mark){.kind = MARK_SOURCE};
    gb_cell step = {shortest_offset(world, other.row - cell.row, world->rows),
                    shortest_offset(world, other.col - cell.col, world->cols)};
    if (abs(step.row) > 1 || abs(step.col) > 1 || (step.row && step.col && world->rules.moves == 4))
        return (heat_mark){.kind = MARK_TELEPORT};
    return (heat_mark){MARK_ARROW, links == field->flow ? step : (gb_cell){-step.row, -step.col}};
}

static const uint32_t *arrow_links(const heat_map *map) {
    if (map->window.block_rows > 1) return NULL;
    return map->field->flow ? map->field->flow : map->field->parents;
}

const char *heat_map_arrow_meaning(const heat_map *map) {
    if (!arrow_links(map)) return NULL;
    return map->field->flow ? "the next step to the nearest source" : "the step by which a cell was reached";
}

static bool holds_source(const heat_map *map, int32_t row, int32_t col) {
    const gb_field_query *query = &map->field->request.query;
    for (size_t i = 0; i < query->source_count; i++) {
        gb_cell source = query->sources[i];
        if (source.row / map->window.block_rows == row && source.col / map->window.block_cols == col &&
            gb_is_open(map->field->world, source))
            return true;
    }
    return false;
}

static double least_distance(const distance_field *field, map_window block) {
    double least = INFINITY;
    for (int32_t row = block.corner.row; row < block.corner.row + block.rows; row++) {
        const double *distances = &field->distances[gb_index(field->world, (gb_cell){row, block.corner.col})];
        for (int32_t col = 0; col < block.cols; col++)
            if (distances[col] < least) least = distances[col];
    }
    return least;
}

heat_square heat_map_square(const heat_map *map, int32_t row, int32_t col) {
    const distance_field *field = map->field;
    map_window block = window_block(field->world, map->window, row, col);
    double least = least_distance(field, block);
    if (least <= 0 && holds_source(map, row, col)) return (heat_square){.mark.kind = MARK_SOURCE};
    if (3 * window_count_walls(field->world, block) > 2 * block.rows * block.cols)
        return (heat_square){.kind = SQUARE_WALL};
    if (!isfinite(least)) return (heat_square){.kind = SQUARE_UNREACHED};
    heat_square square = {.level = least > 0 ? least / field->greatest : 0};
    if (arrow_links(map)) square.mark = link_mark(field, arrow_links(map), (gb_cell){row, col});
    return square;
}

static uint8_t mix(uint8_t from, uint8_t to, double share) {
    return (uint8_t)lround(from + (to - from) * share);
}

colour level_colour(double level) {
    static const colour stops[] = {
        {255, 243, 176}, {253, 184, 99}, {236, 112, 90}, {174, 62, 128}, {92, 48, 146}};
    size_t last = COUNT_OF(stops) - 1;
    double position = level * (double)last;
    size_t below = level < 1 ? (size_t)position : last - 1;
    colour from = stops[below], to = stops[below + 1];
    double share = position - (double)below;
    return (colour){mix(from.red, to.red, share), mix(from.green, to.green, share),
                    mix(from.blue, to.blue, share)};
}

colour square_colour(heat_square square) {
    if (square.kind == SQUARE_REACHED) return level_colour(square.level);
    return square.kind == SQUARE_WALL ? (colour){28, 28, 32} : (colour){205, 212, 218};
}

colour mark_colour(heat_square square) {
    return square.kind == SQUARE_WALL || square.level > 0.6 ? (colour){255, 255, 255} : (colour){0, 0, 0};
}
