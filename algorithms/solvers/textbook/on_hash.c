#include "solvers/textbook/compile.h"

static gb_status hash_bfs(const gb_context *context, const search_task *task) {
    return run_search(BFS, HASH, context, task);
}

compiled_search *const gb_hash_searches[] = {hash_bfs};
