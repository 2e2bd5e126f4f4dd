#include "solvers/textbook/compile.h"

COMPILE_SEARCH(adjacency_bfs, BFS, ADJACENCY)
COMPILE_SEARCH(adjacency_dfs, DFS, ADJACENCY)
COMPILE_SEARCH(adjacency_dijkstra, DIJKSTRA, ADJACENCY)
COMPILE_SEARCH(adjacency_astar, ASTAR, ADJACENCY)

compiled_search *const gb_adjacency_searches[] = {adjacency_bfs, adjacency_dfs, adjacency_dijkstra,
                                                  adjacency_astar};
