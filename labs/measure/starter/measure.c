#include <stdlib.h>

#include "grid.h"

/* As in the adjacency lab. Each list's nodes come from a malloc of their own: timing.c frees them. */
list_graph build_graph(const grid *map) {
    int node_count = map->rows * map->cols;
    /* TODO: fill in the lists. */
    return (list_graph){node_count, calloc(node_count, sizeof(node_list))};
}

/* Sets distance[node] to the fewest moves from start, or to -1 for a wall or a cell with no route.
 * Works out each cell's neighbours as it goes. */
void grid_distances(const grid *map, int start, int distance[]) {
    /* TODO */
    (void)map, (void)start, (void)distance;
}

/* The same search, reading each node's neighbours from its list. */
void list_distances(const list_graph *graph, int start, int distance[]) {
    /* TODO */
    (void)graph, (void)start, (void)distance;
}
