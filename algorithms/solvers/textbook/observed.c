/* Watching is never timed, so one copy of each search serves every representation. */
#include "solvers/textbook/compile.h"

GB_INLINE gb_status run_observed(algorithm chosen, const gb_context *context, const search_task *task) {
    plan found = plan_for(context->prepared);
    found.observed = true;
    return run_plan(chosen, found, context, task);
}

static gb_status bfs(const gb_context *on, const search_task *task) { return run_observed(BFS, on, task); }
static gb_status dfs(const gb_context *on, const search_task *task) { return run_observed(DFS, on, task); }
static gb_status dijkstra(const gb_context *on, const search_task *task) {
    return run_observed(DIJKSTRA, on, task);
}
static gb_status astar(const gb_context *on, const search_task *task) {
    return run_observed(ASTAR, on, task);
}

compiled_search *const gb_observed_searches[] = {bfs, dfs, dijkstra, astar};
