#include <stdbool.h>
#include <stdlib.h>

#include "graph.h"

/* A node, the keys held there (bit k for kind k), and the place in the queue of the state before. */
typedef struct {
    int node, keys, parent;
} state;

static int with_key_at(const graph *g, int node, int keys) {
    int kind = graph_key(g, node);
    return kind == NONE ? keys : keys | 1 << kind;
}

static bool can_enter(const graph *g, int node, int keys) {
    int kind = graph_door(g, node);
    return kind == NONE || (keys >> kind & 1);
}

static int trace_back(const state queue[], int last, int path[]) {
    int length = 0;
    for (int at = last; at != NONE; at = queue[at].parent) length++;
    for (int at = last, k = length - 1; at != NONE; at = queue[at].parent) path[k--] = queue[at].node;
    return length;
}

int find_path(const graph *g, int start, int goal, int path[]) {
    int node_count = graph_node_count(g), every_key = 0;
    for (int node = 0; node < node_count; node++) every_key = with_key_at(g, node, every_key);
    size_t state_count = (size_t)node_count * (every_key + 1);
    bool *seen = calloc(state_count + 1, sizeof *seen);
    state *queue = calloc(state_count + 1, sizeof *queue);

    int head = 0, tail = 0;
    queue[tail++] = (state){start, with_key_at(g, start, 0), NONE};
    seen[queue[0].keys * node_count + start] = true;
    for (; head < tail && queue[head].node != goal; head++) {
        edge edges[MAX_NEIGHBORS];
        int count = graph_neighbors(g, queue[head].node, edges);
        for (int k = 0; k < count; k++) {
            int next = edges[k].to, keys = with_key_at(g, next, queue[head].keys);
            if (!can_enter(g, next, keys) || seen[keys * node_count + next]) continue;
            seen[keys * node_count + next] = true;
            queue[tail++] = (state){next, keys, head};
        }
    }

    int length = head < tail ? trace_back(queue, head, path) : 0;
    free(seen);
    free(queue);
    return length;
}
