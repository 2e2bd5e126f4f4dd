/* A grid, and the same grid as a graph. The grader brings its own copy of this file. */
#ifndef LAB_GRID_H
#define LAB_GRID_H

/* Counted from 0 at the top left. Rows grow downward. */
typedef struct {
    int row, col;
} cell;

typedef struct {
    int rows, cols;
    const char *cells; /* rows * cols of them, row after row: '.' is open and '#' is a wall */
} grid;

/* The neighbours of one node. */
typedef struct {
    int count;
    int *nodes;
} node_list;

/* Every cell has a node, numbered row * cols + col. */
typedef struct {
    int node_count;
    node_list *lists; /* one for each node */
} list_graph;

/* You write these: each hand-out says which. */
int neighbors(const grid *map, cell at, cell found[4]);
list_graph build_graph(const grid *map);
void grid_distances(const grid *map, int start, int distance[]);
void list_distances(const list_graph *graph, int start, int distance[]);

#endif
