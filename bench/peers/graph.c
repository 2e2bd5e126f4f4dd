#include "graph.h"

#include <gridbench/world.h>

#include <stdlib.h>

gb_status peer_nodes_number(peer_nodes *nodes, const gb_world *world) {
    size_t cell_count = gb_cell_count(world);
    *nodes =
        (peer_nodes){world, 0, calloc(cell_count, sizeof(uint32_t)), calloc(cell_count, sizeof(gb_cell))};
    if (!nodes->of_cell || !nodes->cells) return GB_NO_MEMORY;
    for (size_t index = 0; index < cell_count; index++) {
        bool wall = world->tiles[index] == GB_TILE_WALL;
        nodes->of_cell[index] = wall ? PEER_NO_NODE : nodes->count;
        if (!wall) nodes->cells[nodes->count++] = gb_cell_at(world, index);
    }
    return GB_OK;
}

void peer_nodes_release(peer_nodes *nodes) {
    free(nodes->of_cell);
    free(nodes->cells);
}

static int compare_arcs(const void *left, const void *right) {
    const peer_arc *a = left, *b = right;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

peer_arc *peer_list_arcs(const peer_nodes *nodes, gb_direction direction, size_t *count) {
    const gb_world *world = nodes->world;
    size_t max_neighbors = 8 + world->teleporter_count;
    size_t max_arcs = (size_t)nodes->count * (size_t)world->rules.moves + 2 * world->teleporter_count;
    gb_neighbor *neighbors = calloc(max_neighbors, sizeof *neighbors);
    peer_arc *arcs = neighbors ? calloc(max_arcs + 1, sizeof *arcs) : NULL;
    *count = 0;
    for (uint32_t node = 0; arcs && node < nodes->count; node++) {
        size_t found = gb_world_neighbors(world, nodes->cells[node], neighbors, max_neighbors);
        for (size_t i = 0; i < found; i++) {
            uint32_t next = peer_node_at(nodes, neighbors[i].cell);
            arcs[(*count)++] = direction == GB_FROM_SOURCES ? (peer_arc){node, next, neighbors[i].price}
                                                            : (peer_arc){next, node, neighbors[i].price};
        }
    }
    if (arcs && direction == GB_TO_SOURCES) qsort(arcs, *count, sizeof *arcs, compare_arcs);
    free(neighbors);
    return arcs;
}
