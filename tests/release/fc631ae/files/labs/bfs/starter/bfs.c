#include <stdlib.h>

#include "graph.h"

/* Finds a route from start to goal with the fewest moves.
 * Returns the number of nodes written to `path`, or 0 if there is no route. */
int find_path(const graph *g, int start, int goal, int path[]) {
    /* TODO: replace these two lines. To go through the moves out of a node:
     *
     *     edge edges[MAX_NEIGHBORS];
     *     int count = graph_neighbors(g, node, edges);
     *     for (int k = 0; k < count; k++) ... edges[k].to ...
     */
    (void)g, (void)start, (void)goal, (void)path;
    return 0;
}
