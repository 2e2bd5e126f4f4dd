/* The two sides of "graph or grid?": a graph stores who its neighbours are, and a grid computes them. */
#pragma once

typedef enum { SIDE_GRAPH, SIDE_GRID, SIDE_NEITHER } side;

/* Only the textbook solvers, named <representation>-<search>, take a side: they alone differ in
 * nothing but the representation. Either of the last two may be NULL. */
side textbook_side(const char *name, const char *representation, const char *search);

/* "bfs", "dfs", "dijkstra", "astar" and NULL. */
extern const char *const textbook_searches[];
