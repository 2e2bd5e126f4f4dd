#include <stdlib.h>

#include "graph.h"

/* Finds a route from start to goal with the fewest moves, entering a door only with its key.
 * Returns the number of nodes written to `path`, or 0 if there is no route. */
int find_path(const graph *g, int start, int goal, int path[]) {
    /* TODO: replace these two lines. graph_key and graph_door say what is on a node. */
    (void)g, (void)start, (void)goal, (void)path;
    return 0;
}
