#include "solvers/textbook/compile.h"

COMPILE_SEARCH(offsets_bfs, BFS, OFFSETS)
COMPILE_SEARCH(offsets_dfs, DFS, OFFSETS)
COMPILE_SEARCH(offsets_dijkstra, DIJKSTRA, OFFSETS)
COMPILE_SEARCH(offsets_astar, ASTAR, OFFSETS)

compiled_search *const gb_offsets_searches[] = {offsets_bfs, offsets_dfs, offsets_dijkstra, offsets_astar};
