#include <math.h>
#include <stdlib.h>

#include "graph.h"
#include "heap.h"

/* Never more than the cost of the cheapest route from node to goal. */
double estimate(const graph *g, int node, int goal) {
    /* TODO: 0 is safe, but guides nothing. Use graph_row, graph_col, graph_moves and graph_least_cost. */
    (void)g, (void)node, (void)goal;
    return 0;
}

/* Finds the cheapest route from start to goal, with as few calls to graph_neighbors as it can.
 * Returns the number of nodes written to `path`, or 0 if there is no route. */
int find_path(const graph *g, int start, int goal, int path[]) {
    /* TODO: replace these two lines. */
    (void)g, (void)start, (void)goal, (void)path;
    return 0;
}
