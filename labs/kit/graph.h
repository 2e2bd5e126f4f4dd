/* All that a search may know of a graph. The grader brings its own copy of this file. */
#ifndef LAB_GRAPH_H
#define LAB_GRAPH_H

enum { MAX_NEIGHBORS = 16, KEY_KINDS = 8, NONE = -1 };

typedef struct graph graph;

typedef struct {
    int to;
    double cost; /* of moving there; never negative */
} edge;

/* Nodes are numbered from 0 up to this, exclusive. */
int graph_node_count(const graph *g);

/* Writes the moves out of a node and returns how many there are. The grader counts these calls. */
int graph_neighbors(const graph *g, int node, edge found[MAX_NEIGHBORS]);

/* For heuristics. Where the graph is not a grid, the row and the column are NONE. */
int graph_row(const graph *g, int node);
int graph_col(const graph *g, int node);
int graph_moves(const graph *g);         /* 4, or 8 with diagonals */
double graph_least_cost(const graph *g); /* no straight move is cheaper */

/* The kind of key or door on a node, from 0 to KEY_KINDS - 1, or NONE. */
int graph_key(const graph *g, int node);
int graph_door(const graph *g, int node);

/* You write this. Fill `path` with the nodes of a best route, from `start` to `goal` with both
 * included, and return how many there are; or return 0 if there is no route. `path` has room for
 * any best route. */
int find_path(const graph *g, int start, int goal, int path[]);

#endif
