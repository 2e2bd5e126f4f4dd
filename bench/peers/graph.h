/* A world as the numbered nodes and arcs that a graph library wants. Walls get no number, so no
 * library pays to reset them. */
#pragma once

#include <gridbench/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The worlds that each kind of search gets right. */
enum {
    PEER_BFS_FEATURES = GB_FOUR_MOVES | GB_TORUS,
    PEER_ASTAR_FEATURES = GB_FOUR_MOVES | GB_EIGHT_MOVES | GB_ANY_CORNERS | GB_ANY_COSTS | GB_PRICE_RULES,
    PEER_DIJKSTRA_FEATURES = PEER_ASTAR_FEATURES | GB_TORUS | GB_TELEPORTERS | GB_FEWEST_MOVES,
};

#define PEER_NO_NODE UINT32_MAX

typedef struct peer_nodes {
    const gb_world *world;
    uint32_t count;
    uint32_t *of_cell; /* rows * cols; PEER_NO_NODE for a wall */
    gb_cell *cells;    /* of each node */
} peer_nodes;

/* Release the nodes even if this fails. */
gb_status peer_nodes_number(peer_nodes *nodes, const gb_world *world);
void peer_nodes_release(peer_nodes *nodes);

static inline uint32_t peer_node_at(const peer_nodes *nodes, gb_cell cell) {
    return nodes->of_cell[gb_index(nodes->world, cell)];
}

typedef struct peer_arc {
    uint32_t from, to;
    double price;
} peer_arc;

/* Every move, in order of `from`; with GB_TO_SOURCES, each turned round. Free the array; NULL if
 * there is no memory. */
peer_arc *peer_list_arcs(const peer_nodes *nodes, gb_direction direction, size_t *count);

#ifdef __cplusplus
}
#endif
