#include <stdlib.h>

#include "graph.h"

static int trace_back(const int parent[], int start, int goal, int path[]) {
    int length = 1;
    for (int node = goal; node != start; node = parent[node]) length++;
    for (int node = goal, k = length - 1; k >= 0; node = parent[node], k--) path[length - 1 - k] = node;
    return length;
}

int find_path(const graph *g, int start, int goal, int path[]) {
    int node_count = graph_node_count(g);
    int *parent = calloc(node_count, sizeof *parent);
    int *queue = calloc(node_count, sizeof *queue);
    for (int node = 0; node < node_count; node++) parent[node] = NONE;

    int head = 0, tail = 0;
    parent[start] = start;
    queue[tail++] = start;
    while (head < tail && parent[goal] == NONE) {
        int node = queue[head++];
        edge edges[MAX_NEIGHBORS];
        int count = graph_neighbors(g, node, edges);
        for (int k = 0; k < count; k++) {
            if (parent[edges[k].to] != NONE) continue;
            parent[edges[k].to] = node;
            queue[tail++] = edges[k].to;
        }
    }

    int length = parent[goal] == NONE ? 0 : trace_back(parent, start, goal, path);
    free(parent);
    free(queue);
    return length;
}
