#include "solvers/textbook/compile.h"

static gb_status csr_bfs(const gb_context *context, const search_task *task) {
    return run_search(BFS, CSR, context, task);
}

static gb_status csr_dfs(const gb_context *context, const search_task *task) {
    return run_search(DFS, CSR, context, task);
}

static gb_status csr_dijkstra(const gb_context *context, const search_task *task) {
    return run_search(DIJKSTRA, CSR, context, task);
}

static gb_status csr_astar(const gb_context *context, const search_task *task) {
    return run_search(ASTAR, CSR, context, task);
}

compiled_search *const gb_csr_searches[] = {csr_bfs, csr_dfs, csr_dijkstra, csr_astar};
