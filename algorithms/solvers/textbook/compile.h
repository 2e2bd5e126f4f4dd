/* Each file beside this one compiles the searches with one representation as a constant in the
 * plan. All else is shared, so what a benchmark sees between two of them is the representation. */
#pragma once

#include "search/best_first.h"
#include "search/bfs.h"
#include "search/dfs.h"

typedef enum { BFS, DFS, DIJKSTRA, ASTAR } algorithm;

typedef gb_status compiled_search(const gb_context *context, const search_task *task);

GB_INLINE gb_status run_plan(algorithm chosen, plan known, const gb_context *context,
                             const search_task *task) {
    known.guided = chosen == ASTAR;
    if (chosen == BFS) return breadth_first(known, context, task);
    return chosen == DFS ? depth_first(known, context, task) : best_first(known, context, task);
}

/* Four copies of the search, so that no world pays for what it does not have. */
GB_INLINE gb_status run_search(algorithm chosen, representation kind, const gb_context *context,
                               const search_task *task) {
    plan found = plan_for(context->prepared);
    if (found.layered)
        return run_plan(chosen, (plan){.kind = kind, .moves = found.moves, .general = true, .layered = true},
                        context, task);
    if (found.general)
        return run_plan(chosen, (plan){.kind = kind, .moves = found.moves, .general = true}, context, task);
    if (found.moves == 4) return run_plan(chosen, (plan){.kind = kind, .moves = 4}, context, task);
    return run_plan(chosen, (plan){.kind = kind, .moves = 8}, context, task);
}

/* Indexed by algorithm. */
extern compiled_search *const gb_hash_searches[],
    *const gb_adjacency_searches[], *const gb_csr_searches[], *const gb_offsets_searches[],
                                                                  *const gb_flat_searches[],
                                                                      *const gb_observed_searches[];
