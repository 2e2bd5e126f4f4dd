#include "solvers/textbook/compile.h"

COMPILE_SEARCH(flat_bfs, BFS, FLAT)
COMPILE_SEARCH(flat_dfs, DFS, FLAT)
COMPILE_SEARCH(flat_dijkstra, DIJKSTRA, FLAT)
COMPILE_SEARCH(flat_astar, ASTAR, FLAT)

compiled_search *const gb_flat_searches[] = {flat_bfs, flat_dfs, flat_dijkstra, flat_astar};
