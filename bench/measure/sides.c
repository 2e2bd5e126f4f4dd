#include "measure/sides.h"

#include <string.h>

#include "measure/ranking.h"

const char *const textbook_searches[TEXTBOOK_SEARCH_COUNT] = {"bfs", "dfs", "dijkstra", "astar"};

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; word && i < count; i++)
        if (strcmp(word, words[i]) == 0) return true;
    return false;
}

solver_side textbook_side(const char *name, const char *representation, const char *search) {
    static const char *const graphs[] = {"hash", "adjacency", "csr"}, *const grids[] = {"offsets", "flat"};
    if (!representation || !is_among(search, textbook_searches, TEXTBOOK_SEARCH_COUNT)) return SIDE_NEITHER;
    char *textbook_name = text_format("%s-%s", representation, search);
    bool is_textbook = strcmp(name, textbook_name) == 0;
    free(textbook_name);
    if (is_textbook && is_among(representation, graphs, COUNT_OF(graphs))) return SIDE_GRAPH;
    if (is_textbook && is_among(representation, grids, COUNT_OF(grids))) return SIDE_GRID;
    return SIDE_NEITHER;
}

static const run_result *fastest_of_side(const result_list *ranked, solver_side side, const char *search) {
    for (size_t i = 0; i < ranked->count; i++) {
        const run_result *result = ranked->items[i];
        if (side_of(result) == side && (!search || strcmp(result->search, search) == 0)) return result;
    }
    return NULL;
}

side_comparison compare_sides(const run_workload *workload, timing_kind kind, const char *search) {
    result_list ranked = rank_results(workload, kind);
    const run_result *graph = fastest_of_side(&ranked, SIDE_GRAPH, search);
    const run_result *grid = fastest_of_side(&ranked, SIDE_GRID, search);
    LIST_FREE(&ranked);
    if (!graph || !grid) return (side_comparison){.winner = SIDE_NEITHER};
    solver_side winner = SIDE_NEITHER;
    if (is_clearly_faster(&graph->timings[kind], &grid->timings[kind])) winner = SIDE_GRAPH;
    if (is_clearly_faster(&grid->timings[kind], &graph->timings[kind])) winner = SIDE_GRID;
    return (side_comparison){graph, grid, winner};
}

static double queries_to_repay(double extra_preparation, double saved_per_query) {
    return fmax(1, ceil(extra_preparation / saved_per_query));
}

payback find_payback(const run_result *graph, const run_result *grid) {
    const run_timing *graph_prepare = &graph->timings[TIMING_PREPARE];
    const run_timing *grid_prepare = &grid->timings[TIMING_PREPARE];
    const run_timing *graph_query = &graph->timings[TIMING_QUERY];
    const run_timing *grid_query = &grid->timings[TIMING_QUERY];
    if (is_clearly_faster(grid_query, graph_query) && is_clearly_faster(grid_prepare, graph_prepare))
        return (payback){.verdict = PAYBACK_NEVER};
    if (!is_clearly_faster(graph_query, grid_query)) return (payback){.verdict = PAYBACK_UNCLEAR};
    return (payback){
        PAYBACK_REPAID,
        queries_to_repay(graph_prepare->median - grid_prepare->median,
                         grid_query->median - graph_query->median),
        queries_to_repay(graph_prepare->low - grid_prepare->high, grid_query->high - graph_query->low),
        queries_to_repay(graph_prepare->high - grid_prepare->low, grid_query->low - graph_query->high),
    };
}
