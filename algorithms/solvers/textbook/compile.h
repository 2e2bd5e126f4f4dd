/* Each file beside this one compiles the searches with one representation as a constant in the
 * variant. All else is shared, so what a benchmark sees between two of them is the representation. */
#pragma once

#include "search/astar.h"
#include "search/bfs.h"
#include "search/dfs.h"
#include "search/dijkstra.h"

typedef enum { BFS, DFS, DIJKSTRA, ASTAR } algorithm;

typedef gb_status compiled_search(const gb_context *context, const search_task *task);

GB_INLINE gb_status run_algorithm(algorithm chosen, graph_search *search) {
    switch (chosen) {
    case BFS: return breadth_first_search(search);
    case DFS: return depth_first_search(search);
    case DIJKSTRA: return dijkstra_search(search);
    default: return astar_search(search);
    }
}

GB_INLINE gb_status run_variant(algorithm chosen, search_variant variant, const gb_context *context,
                                const search_task *task) {
    /* A local copy of the graph's header: the compiler must assume that a store to a mark may change the
     * original, and would load its fields again after each one. */
    const graph map = *(const graph *)context->prepared;
    graph_search search = search_begin(variant, &map, context, task);
    gb_status status = run_algorithm(chosen, &search);
    search_end(&search);
    return status;
}

/* The copy for worlds with GB_PRICING, which are rare enough to share one with and without layers. */
GB_INLINE gb_status run_priced(algorithm chosen, representation kind, const gb_context *context,
                               const search_task *task) {
    if (chosen == BFS) return GB_UNSUPPORTED; /* it declines cells that differ in cost */
    search_variant needed = variant_of(context->prepared);
    search_variant priced = {
        .kind = kind, .moves = needed.moves, .general = true, .layered = needed.layered, .priced = true};
    return run_variant(chosen, priced, context, task);
}

/* Four more copies of the search, so that a world pays only for the features that it has. */
GB_INLINE gb_status run_search(algorithm chosen, representation kind, const gb_context *context,
                               const search_task *task) {
    search_variant needed = variant_of(context->prepared);
    if (needed.layered)
        return run_variant(
            chosen, (search_variant){.kind = kind, .moves = needed.moves, .general = true, .layered = true},
            context, task);
    if (needed.general)
        return run_variant(chosen, (search_variant){.kind = kind, .moves = needed.moves, .general = true},
                           context, task);
    if (needed.moves == 4)
        return run_variant(chosen, (search_variant){.kind = kind, .moves = 4}, context, task);
    return run_variant(chosen, (search_variant){.kind = kind, .moves = 8}, context, task);
}

/* Defines the function `name`: one algorithm, compiled for one representation. */
#define COMPILE_SEARCH(name, chosen, kind)                                                    \
    GB_NOINLINE gb_status name##_priced(const gb_context *context, const search_task *task) { \
        return run_priced(chosen, kind, context, task);                                       \
    }                                                                                         \
    GB_NOINLINE gb_status name##_usual(const gb_context *context, const search_task *task) {  \
        return run_search(chosen, kind, context, task);                                       \
    }                                                                                         \
    static gb_status name(const gb_context *context, const search_task *task) {               \
        if (context->world->features & GB_PRICING) return name##_priced(context, task);       \
        return name##_usual(context, task);                                                   \
    }

/* Indexed by algorithm. */
extern compiled_search *const gb_hash_searches[];
extern compiled_search *const gb_adjacency_searches[];
extern compiled_search *const gb_csr_searches[];
extern compiled_search *const gb_offsets_searches[];
extern compiled_search *const gb_flat_searches[];
extern compiled_search *const gb_observed_searches[];
