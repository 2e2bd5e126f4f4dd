/* The moves out of a cell, one at a time, so that a traversal can put a cell aside and resume it. */
#pragma once

#include <gridbench/analysis.h>

#include "world/moves.h"

typedef struct {
    uint32_t cell, other;
    double price;
} gb_teleporter_end;

typedef struct {
    const gb_world *world;
    const gb_allocator *allocator;
    unsigned steps[ALL_MOVES]; /* in the rules' order */
    uint32_t step_count;
    gb_teleporter_end *ends; /* sorted by cell; live ones only, and the cheapest for each pair */
    size_t end_count;
} gb_cell_graph;

gb_status gb_cell_graph_open(const gb_world *world, const gb_allocator *allocator, gb_cell_graph *graph,
                             gb_error *error);
void gb_cell_graph_close(gb_cell_graph *graph);
gb_status gb_analysis_out_of_memory(const gb_world *world, gb_error *error);

/* The index in `ends` of the first end at this cell or after it. */
size_t gb_cell_graph_first_end(const gb_cell_graph *graph, uint32_t cell);

typedef struct {
    gb_cell cell;
    uint32_t index;
    uint32_t next; /* a step, or past the steps, step_count + 1 + an index in `ends` */
} gb_move_cursor;

static inline gb_move_cursor gb_moves_from(const gb_cell_graph *graph, uint32_t index) {
    uint32_t cols = (uint32_t)graph->world->cols;
    return (gb_move_cursor){{(int32_t)(index / cols), (int32_t)(index % cols)}, index, 0};
}

GB_INLINE bool gb_cell_graph_step(const gb_world *world, const gb_move_cursor *from, unsigned move,
                                  gb_arc *arc) {
    gb_cell to;
    if (!try_step(world, world->rules.torus, from->cell, move, &to) ||
        world->tiles[gb_index(world, to)] == GB_TILE_WALL)
        return false;
    *arc = (gb_arc){from->index, (uint32_t)gb_index(world, to), 1, 1};
    if (world->rules.objective == GB_MINIMIZE_MOVES) return true;
    /* Turns are no part of the graph, so there too an arc has the price of its step. */
    arc->price = gb_step_price(world, from->cell, to, is_diagonal(move));
    arc->price_back = gb_step_price(world, to, from->cell, is_diagonal(move));
    return true;
}

/* Whether the move that the cursor gave last was a teleporter. */
static inline bool gb_move_teleported(const gb_cell_graph *graph, const gb_move_cursor *cursor) {
    return cursor->next > graph->step_count;
}

/* Steps come first, then teleporters. Two moves may lead to the same cell. */
GB_INLINE bool gb_next_move(const gb_cell_graph *graph, gb_move_cursor *cursor, gb_arc *arc) {
    while (cursor->next < graph->step_count)
        if (gb_cell_graph_step(graph->world, cursor, graph->steps[cursor->next++], arc)) return true;
    if (graph->end_count == 0) return false;

    if (cursor->next == graph->step_count)
        cursor->next += 1 + (uint32_t)gb_cell_graph_first_end(graph, cursor->index);
    size_t slot = cursor->next - graph->step_count - 1;
    if (slot == graph->end_count || graph->ends[slot].cell != cursor->index) return false;
    const gb_teleporter_end *end = &graph->ends[slot];
    *arc = (gb_arc){end->cell, end->other, end->price, end->price};
    cursor->next++;
    return true;
}
