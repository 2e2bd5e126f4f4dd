#include <stdlib.h>

#include "grid.h"

static int open_neighbors(const grid *map, int node, int found[4]) {
    int cols = map->cols, row = node / cols, col = node % cols, count = 0;
    if (row > 0 && map->cells[node - cols] != '#') found[count++] = node - cols;
    if (row < map->rows - 1 && map->cells[node + cols] != '#') found[count++] = node + cols;
    if (col > 0 && map->cells[node - 1] != '#') found[count++] = node - 1;
    if (col < cols - 1 && map->cells[node + 1] != '#') found[count++] = node + 1;
    return count;
}

list_graph build_graph(const grid *map) {
    int node_count = map->rows * map->cols;
    node_list *lists = calloc(node_count, sizeof *lists);
    for (int node = 0; node < node_count; node++) {
        if (map->cells[node] == '#') continue;
        lists[node].nodes = malloc(4 * sizeof(int));
        lists[node].count = open_neighbors(map, node, lists[node].nodes);
    }
    return (list_graph){node_count, lists};
}

/* Both searches are made of these two steps, so that only the neighbours differ. */
typedef struct {
    int *nodes;
    int head, tail;
} queue;

static queue begin(int node_count, int start, int distance[]) {
    queue waiting = {.nodes = malloc(node_count * sizeof(int))};
    for (int node = 0; node < node_count; node++) distance[node] = -1;
    distance[start] = 0;
    waiting.nodes[waiting.tail++] = start;
    return waiting;
}

static inline void expand(queue *waiting, int node, node_list next, int distance[]) {
    for (int k = 0; k < next.count; k++) {
        if (distance[next.nodes[k]] >= 0) continue;
        distance[next.nodes[k]] = distance[node] + 1;
        waiting->nodes[waiting->tail++] = next.nodes[k];
    }
}

void grid_distances(const grid *map, int start, int distance[]) {
    queue waiting = begin(map->rows * map->cols, start, distance);
    while (waiting.head < waiting.tail) {
        int node = waiting.nodes[waiting.head++], found[4];
        expand(&waiting, node, (node_list){open_neighbors(map, node, found), found}, distance);
    }
    free(waiting.nodes);
}

void list_distances(const list_graph *graph, int start, int distance[]) {
    queue waiting = begin(graph->node_count, start, distance);
    while (waiting.head < waiting.tail) {
        int node = waiting.nodes[waiting.head++];
        expand(&waiting, node, graph->lists[node], distance);
    }
    free(waiting.nodes);
}
