/* An observed search is never timed, so one copy of each search serves every representation. */
#include "solvers/textbook/compile.h"

GB_INLINE gb_status run_observed(algorithm chosen, const gb_context *context, const search_task *task) {
    search_variant needed = variant_of(context->prepared);
    needed.observed = true;
    return run_variant(chosen, needed, context, task);
}

static gb_status bfs(const gb_context *context, const search_task *task) {
    return run_observed(BFS, context, task);
}
static gb_status dfs(const gb_context *context, const search_task *task) {
    return run_observed(DFS, context, task);
}
static gb_status dijkstra(const gb_context *context, const search_task *task) {
    return run_observed(DIJKSTRA, context, task);
}
static gb_status astar(const gb_context *context, const search_task *task) {
    return run_observed(ASTAR, context, task);
}

compiled_search *const gb_observed_searches[] = {bfs, dfs, dijkstra, astar};
