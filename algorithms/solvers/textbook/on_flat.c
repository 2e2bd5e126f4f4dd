#include "solvers/textbook/compile.h"

static gb_status flat_bfs(const gb_context *context, const search_task *task) {
    return run_search(BFS, FLAT, context, task);
}

static gb_status flat_dfs(const gb_context *context, const search_task *task) {
    return run_search(DFS, FLAT, context, task);
}

static gb_status flat_dijkstra(const gb_context *context, const search_task *task) {
    return run_search(DIJKSTRA, FLAT, context, task);
}

static gb_status flat_astar(const gb_context *context, const search_task *task) {
    return run_search(ASTAR, FLAT, context, task);
}

compiled_search *const gb_flat_searches[] = {flat_bfs, flat_dfs, flat_dijkstra, flat_astar};
