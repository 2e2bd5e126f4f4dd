#include <math.h>
#include <stdlib.h>

#include "graph.h"
#include "heap.h"

/* What the rest of the way would cost if there were no walls and every cell were the cheapest. */
static double estimate(const graph *g, int node, int goal) {
    int down = abs(graph_row(g, node) - graph_row(g, goal));
    int across = abs(graph_col(g, node) - graph_col(g, goal));
    int diagonals = graph_moves(g) == 8 ? (down < across ? down : across) : 0;
    return (down + across + (sqrt(2) - 2) * diagonals) * graph_least_cost(g);
}

static int trace_back(const int parent[], int start, int goal, int path[]) {
    int length = 1;
    for (int node = goal; node != start; node = parent[node]) length++;
    for (int node = goal, k = length - 1; k >= 0; node = parent[node], k--) path[k] = node;
    return length;
}

int find_path(const graph *g, int start, int goal, int path[]) {
    int node_count = graph_node_count(g);
    int *parent = calloc(node_count, sizeof *parent);
    bool *expanded = calloc(node_count, sizeof *expanded);
    double *best = calloc(node_count, sizeof *best);
    for (int node = 0; node < node_count; node++) best[node] = INFINITY;

    heap queue = {0};
    best[start] = 0;
    heap_push(&queue, (entry){.node = start});
    while (queue.count > 0) {
        int node = heap_pop(&queue).node;
        if (node == goal) break;
        if (expanded[node]) continue;
        expanded[node] = true;
        edge edges[MAX_NEIGHBORS];
        int count = graph_neighbors(g, node, edges);
        for (int k = 0; k < count; k++) {
            int next = edges[k].to;
            double cost = best[node] + edges[k].cost;
            if (expanded[next] || cost >= best[next]) continue;
            best[next] = cost;
            parent[next] = node;
            double rest = estimate(g, next, goal);
            heap_push(&queue, (entry){.priority = cost + rest, .tie_break = rest, .node = next});
        }
    }

    int length = best[goal] == INFINITY ? 0 : trace_back(parent, start, goal, path);
    free(parent);
    free(expanded);
    free(best);
    heap_free(&queue);
    return length;
}
