#include "workload/generate/canvas.h"

#include <string.h>

#include "support/memory.h"
#include "workload/generate/cell_set.h"

void canvas_fill(map_canvas *canvas, rectangle area, uint8_t tile) {
    if (area.bottom > canvas->recipe.rows) area.bottom = canvas->recipe.rows;
    if (area.right > canvas->recipe.cols) area.right = canvas->recipe.cols;
    if (area.left >= area.right) return;
    for (int32_t row = area.top; row < area.bottom; row++)
        memset(canvas_at(canvas, (gb_cell){row, area.left}), tile, (size_t)(area.right - area.left));
}

/* Breadth-first search that holds only two rings of cells and a bit a cell, for the largest maps. */
typedef LIST(gb_cell) ring;
typedef struct {
    const gb_world *world;
    cell_set unvisited;
    ring current, next;
    uint8_t *came_from; /* optional */
} flood;

typedef struct {
    size_t size;
    gb_cell farthest;
} region;

static flood flood_create(const map_canvas *canvas) {
    return (flood){.world = canvas->world, .unvisited = cell_set_of_open_cells(canvas->world)};
}

static void flood_free(flood *fill) {
    cell_set_free(&fill->unvisited);
    LIST_FREE(&fill->current);
    LIST_FREE(&fill->next);
}

static inline void visit(flood *fill, gb_cell cell, int came_from) {
    if (!gb_contains(fill->world, cell)) return;
    size_t index = gb_index(fill->world, cell);
    if (!cell_set_has(&fill->unvisited, index)) return;
    cell_set_remove(&fill->unvisited, index);
    if (fill->came_from) fill->came_from[index] = (uint8_t)came_from;
    LIST_PUSH(&fill->next, cell);
}

static region flood_from(flood *fill, gb_cell start) {
    region found = {0, start};
    visit(fill, start, NO_DIRECTION);
    while (fill->next.count > 0) {
        ring spent = fill->current;
        fill->current = fill->next;
        fill->next = spent;
        fill->next.count = 0;
        found.size += fill->current.count;
        for (size_t i = 0; i < fill->current.count; i++) {
            gb_cell cell = fill->current.items[i];
            found.farthest = cell;
            visit(fill, cell_towards(cell, UP), DOWN);
            visit(fill, cell_towards(cell, DOWN), UP);
            visit(fill, cell_towards(cell, LEFT), RIGHT);
            visit(fill, cell_towards(cell, RIGHT), LEFT);
        }
    }
    return found;
}

void canvas_place_markers(map_canvas *canvas) {
    flood fill = flood_create(canvas);
    size_t largest = 0;
    canvas->start = canvas->goal = (gb_cell){0, 0};
    for (size_t index = 0; index < gb_cell_count(canvas->world); index++) {
        if (!cell_set_has(&fill.unvisited, index)) continue;
        gb_cell first = gb_cell_at(canvas->world, index);
        region found = flood_from(&fill, first);
        if (found.size <= largest) continue;
        largest = found.size;
        canvas->start = first;
        canvas->goal = found.farthest;
    }
    if (largest == 0) canvas->tiles[0] = GB_TILE_OPEN; /* the markers need somewhere to stand */
    canvas->has_markers = true;
    flood_free(&fill);
}

uint8_t *canvas_routes_from_start(const map_canvas *canvas) {
    flood fill = flood_create(canvas);
    fill.came_from = must_allocate(gb_cell_count(canvas->world), 1);
    flood_from(&fill, canvas->start);
    flood_free(&fill);
    return fill.came_from;
}
