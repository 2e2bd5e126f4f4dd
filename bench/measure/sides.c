#include "measure/sides.h"

#include <string.h>

#include "measure/comparable.h"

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

side_comparison compare_sides(const ranking_rule *rule, const run_workload *workload, timing_kind kind,
                              const char *search) {
    result_list ranked = rank_results(workload, kind);
    const run_result *graph = fastest_of_side(&ranked, SIDE_GRAPH, search);
    const run_result *grid = fastest_of_side(&ranked, SIDE_GRID, search);
    LIST_FREE(&ranked);
    if (!graph || !grid || !on_same_clock(graph, grid, kind))
        return (side_comparison){.winner = SIDE_NEITHER};
    solver_side winner = SIDE_NEITHER;
    if (is_clearly_faster(rule, kind, graph, grid)) winner = SIDE_GRAPH;
    if (is_clearly_faster(rule, kind, grid, graph)) winner = SIDE_GRID;
    return (side_comparison){graph, grid, winner};
}

static double queries_to_repay(double extra_preparation, double saved_per_query) {
    return fmax(1, ceil(extra_preparation / saved_per_query));
}

/* How much longer `slow` took than `fast`, with a 95% interval. */
static median_estimate extra_time(const run_result *slow, const run_result *fast, timing_kind kind) {
    const run_timing *a = &slow->timings[kind], *b = &fast->timings[kind];
    if (!slow->workload->is_paired)
        return (median_estimate){a->median - b->median, a->low - b->high, a->high - b->low};
    sample_list gaps = {0};
    for (size_t i = 0; i < a->samples.count && i < b->samples.count; i++)
        LIST_PUSH(&gaps, a->samples.items[i] - b->samples.items[i]);
    median_estimate gap = estimate_median(gaps.items, gaps.count, 0.95);
    LIST_FREE(&gaps);
    return gap;
}

payback find_payback(const ranking_rule *rule, const run_result *graph, const run_result *grid) {
    if (is_clearly_faster(rule, TIMING_QUERY, grid, graph) &&
        is_clearly_faster(rule, TIMING_PREPARE, grid, graph))
        return (payback){.verdict = PAYBACK_NEVER};
    median_estimate cost = extra_time(graph, grid, TIMING_PREPARE),
                    saving = extra_time(grid, graph, TIMING_QUERY);
    if (!is_clearly_faster(rule, TIMING_QUERY, graph, grid) || saving.low <= 0)
        return (payback){.verdict = PAYBACK_UNCLEAR};
    return (payback){PAYBACK_REPAID, queries_to_repay(cost.median, saving.median),
                     queries_to_repay(cost.low, saving.high), queries_to_repay(cost.high, saving.low)};
}
