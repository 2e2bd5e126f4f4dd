/* Supplies graph.h, and calls find_path() for each query. */
#include "driver.h"
#include "graph.h"

struct graph {
    const request *asked;
};

static void require_node(const graph *g, int node, const char *function) {
    if (node < 0 || node >= g->asked->node_count)
        complain("%s() was given node %d, but the nodes run from 0 to %d", function, node,
                 g->asked->node_count - 1);
}

/* In a counted case the edges are not in this process at all: the grader hands them out. */
static int ask_grader(int node, edge found[]) {
    fprintf(to_grader, "? %d\n", node);
    fflush(to_grader);
    int32_t count = 0, to[MAX_NEIGHBORS];
    double cost[MAX_NEIGHBORS];
    receive(&count, 1, sizeof count);
    receive(to, (size_t)count, sizeof *to);
    receive(cost, (size_t)count, sizeof *cost);
    for (int k = 0; k < count; k++) found[k] = (edge){to[k], cost[k]};
    return count;
}

int graph_neighbors(const graph *g, int node, edge found[MAX_NEIGHBORS]) {
    const request *asked = g->asked;
    require_node(g, node, __func__);
    if (asked->header.counted) return ask_grader(node, found);
    int count = 0;
    for (int k = asked->first_edge[node]; k < asked->first_edge[node + 1]; k++)
        found[count++] = (edge){asked->edge_to[k], asked->edge_cost[k]};
    return count;
}

int graph_node_count(const graph *g) { return g->asked->node_count; }
int graph_moves(const graph *g) { return g->asked->header.moves; }
double graph_least_cost(const graph *g) { return g->asked->header.least_cost; }

int graph_row(const graph *g, int node) {
    require_node(g, node, __func__);
    return g->asked->header.as_graph ? NONE : node / g->asked->header.cols;
}

int graph_col(const graph *g, int node) {
    require_node(g, node, __func__);
    return g->asked->header.as_graph ? NONE : node % g->asked->header.cols;
}

static int kind_of(char letter, char first) {
    return letter >= first && letter < first + KEY_KINDS ? letter - first : NONE;
}

int graph_key(const graph *g, int node) {
    require_node(g, node, __func__);
    return kind_of(g->asked->cells[node], 'a');
}

int graph_door(const graph *g, int node) {
    require_node(g, node, __func__);
    return kind_of(g->asked->cells[node], 'A');
}

static void answer(const request *asked) {
    graph g = {asked};
    /* A best route passes a node at most once between one new key and the next. */
    int room = (asked->node_count + 1) * (KEY_KINDS + 1);
    int *path = allocate((size_t)room, sizeof *path);
    for (int i = 0; i < asked->header.question_size; i += 2) {
        int length = find_path(&g, asked->question[i], asked->question[i + 1], path);
        if (length < 0 || length > room)
            complain("find_path() returned %d: it returns the number of nodes, or 0 for no route", length);
        fputc('=', to_grader);
        for (int k = 0; k < length; k++) fprintf(to_grader, " %d", path[k]);
        fputc('\n', to_grader);
        fflush(to_grader);
    }
    free(path);
}
