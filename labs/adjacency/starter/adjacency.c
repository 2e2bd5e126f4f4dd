#include <stdlib.h>

#include "grid.h"

/* Gives each open cell a list of its open neighbours, in the order up, down, left, right. */
list_graph build_graph(const grid *map) {
    list_graph graph = {.node_count = map->rows * map->cols};
    graph.lists = calloc(graph.node_count, sizeof *graph.lists);

    /* TODO: every list is empty so far. Allocate each one's nodes with malloc, and fill them in. */

    return graph;
}
