#include "solvers/textbook/compile.h"

COMPILE_SEARCH(csr_bfs, BFS, CSR)
COMPILE_SEARCH(csr_dfs, DFS, CSR)
COMPILE_SEARCH(csr_dijkstra, DIJKSTRA, CSR)
COMPILE_SEARCH(csr_astar, ASTAR, CSR)

compiled_search *const gb_csr_searches[] = {csr_bfs, csr_dfs, csr_dijkstra, csr_astar};
