/* `flat`: one array with a border of walls around the map. A neighbour is this node's index plus a
 * constant, and the border makes bounds checks needless. An edit rewrites one entry. */
#pragma once

#include "representations/offsets.h"

enum {
    FLAT_OPEN = 1,
    FLAT_BREAKABLE = 2,
    FLAT_IRREGULAR = 4, /* at a torus's seam or a teleporter, where `offsets` takes over */
};

typedef struct {
    uint8_t *cells;
    double *costs;            /* NULL where costs do not count */
    int32_t steps[ALL_MOVES]; /* what the move in each slot adds to an index */
} flat_graph;

gb_status gb_flat_build(flat_graph *flat, const offsets_graph *grid, const gb_allocator *allocator);
void gb_flat_update(flat_graph *flat, const offsets_graph *grid, gb_cell changed);
void gb_flat_release(flat_graph *flat, const gb_allocator *allocator);

/* `offsets` also takes over in a priced world, where a step's cost is not one entry of `costs`. */
GB_INLINE edge_list flat_edges(search_variant variant, const flat_graph *flat, const offsets_graph *grid,
                               uint32_t node) {
    if (variant.priced || (variant.general && (flat->cells[node] & FLAT_IRREGULAR)))
        return offsets_edges(variant, grid, cell_of(&grid->nodes, node));
    return (edge_list){.slots = variant.moves, .node = node};
}

GB_INLINE bool flat_edge_at(search_variant variant, const flat_graph *flat, const offsets_graph *grid,
                            const edge_list *edges, unsigned slot, edge *found) {
    if (edges->irregular) return offsets_edge_at(variant, grid, edges, slot, found);
    unsigned move = move_in_slot(grid, slot);
    uint32_t next = edges->node + (uint32_t)flat->steps[slot];
    *found = (edge){next, move, flat->costs ? flat->costs[next] : 1};
    bool enterable = flat->cells[next] & (variant.general ? FLAT_OPEN | FLAT_BREAKABLE : FLAT_OPEN);
    if (!is_diagonal(move)) return enterable;
    uint32_t sideways = (uint32_t)move_offsets[move].col;
    int open_shoulders =
        (flat->cells[edges->node + sideways] & FLAT_OPEN) + (flat->cells[next - sideways] & FLAT_OPEN);
    return enterable & (open_shoulders >= shoulders_needed(grid->world.rules.corners));
}
