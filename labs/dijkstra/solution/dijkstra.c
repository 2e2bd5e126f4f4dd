#include <math.h>
#include <stdlib.h>

#include "graph.h"

typedef struct {
    double cost;
    int node;
} entry;

/* entries[0] is the cheapest, and no entry is cheaper than its parent at (index - 1) / 2. */
typedef struct {
    entry *entries;
    int count, capacity;
} heap;

static void heap_push(heap *queue, entry added) {
    if (queue->count == queue->capacity) {
        queue->capacity = queue->capacity ? 2 * queue->capacity : 64;
        entry *grown = realloc(queue->entries, queue->capacity * sizeof *grown);
        if (!grown) abort();
        queue->entries = grown;
    }
    int hole = queue->count++;
    for (; hole > 0 && added.cost < queue->entries[(hole - 1) / 2].cost; hole = (hole - 1) / 2)
        queue->entries[hole] = queue->entries[(hole - 1) / 2];
    queue->entries[hole] = added;
}

static entry heap_pop(heap *queue) {
    entry cheapest = queue->entries[0], last = queue->entries[--queue->count];
    int hole = 0;
    for (int child = 1; child < queue->count; hole = child, child = 2 * hole + 1) {
        if (child + 1 < queue->count && queue->entries[child + 1].cost < queue->entries[child].cost) child++;
        if (last.cost <= queue->entries[child].cost) break;
        queue->entries[hole] = queue->entries[child];
    }
    queue->entries[hole] = last;
    return cheapest;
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
    double *best = calloc(node_count, sizeof *best);
    for (int node = 0; node < node_count; node++) best[node] = INFINITY;

    heap queue = {0};
    best[start] = 0;
    heap_push(&queue, (entry){0, start});
    while (queue.count > 0) {
        entry next = heap_pop(&queue);
        if (next.node == goal) break;
        if (next.cost > best[next.node]) continue; /* a cheaper entry for this node came first */
        edge edges[MAX_NEIGHBORS];
        int count = graph_neighbors(g, next.node, edges);
        for (int k = 0; k < count; k++) {
            double cost = next.cost + edges[k].cost;
            if (cost >= best[edges[k].to]) continue;
            best[edges[k].to] = cost;
            parent[edges[k].to] = next.node;
            heap_push(&queue, (entry){cost, edges[k].to});
        }
    }

    int length = best[goal] == INFINITY ? 0 : trace_back(parent, start, goal, path);
    free(parent);
    free(best);
    free(queue.entries);
    return length;
}
