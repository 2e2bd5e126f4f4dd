#include "solvers/textbook/compile.h"

static gb_status offsets_bfs(const gb_context *context, const search_task *task) {
    return run_search(BFS, OFFSETS, context, task);
}

static gb_status offsets_dfs(const gb_context *context, const search_task *task) {
    return run_search(DFS, OFFSETS, context, task);
}

static gb_status offsets_dijkstra(const gb_context *context, const search_task *task) {
    return run_search(DIJKSTRA, OFFSETS, context, task);
}

static gb_status offsets_astar(const gb_context *context, const search_task *task) {
    return run_search(ASTAR, OFFSETS, context, task);
}

compiled_search *const gb_offsets_searches[] = {offsets_bfs, offsets_dfs, offsets_dijkstra, offsets_astar};
