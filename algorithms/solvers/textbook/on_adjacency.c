#include "solvers/textbook/compile.h"

static gb_status adjacency_bfs(const gb_context *context, const search_task *task) {
    return run_search(BFS, ADJACENCY, context, task);
}

static gb_status adjacency_dfs(const gb_context *context, const search_task *task) {
    return run_search(DFS, ADJACENCY, context, task);
}

static gb_status adjacency_dijkstra(const gb_context *context, const search_task *task) {
    return run_search(DIJKSTRA, ADJACENCY, context, task);
}

static gb_status adjacency_astar(const gb_context *context, const search_task *task) {
    return run_search(ASTAR, ADJACENCY, context, task);
}

compiled_search *const gb_adjacency_searches[] = {adjacency_bfs, adjacency_dfs, adjacency_dijkstra,
                                                  adjacency_astar};
