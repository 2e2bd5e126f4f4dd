#include "measure/sides.h"

#include <ctype.h>
#include <string.h>

#include <gridbench/pathfinder.h>

#include "measure/cliffs.h"
#include "measure/comparable.h"

const char *const textbook_searches[TEXTBOOK_SEARCH_COUNT] = {"bfs", "dfs", "dijkstra", "astar"};

/* docs/plugins.md lists the words of these two tables. */
static const struct {
    const char *word;
    solver_side side;
    bool is_textbook;
} representations[] = {
    {"hash", SIDE_GRAPH, true},
    {"adjacency", SIDE_GRAPH, true},
    {"csr", SIDE_GRAPH, true},
    {"compact", SIDE_GRAPH, true},
    {"contracted", SIDE_GRAPH, true},
    {"offsets", SIDE_GRID, true},
    {"flat", SIDE_GRID, true},
    {"graph", SIDE_GRAPH, false},
    {"adjacency-list", SIDE_GRAPH, false},
    {"adjacency-matrix", SIDE_GRAPH, false},
    {"edge-list", SIDE_GRAPH, false},
    {"grid", SIDE_GRID, false},
};
static const struct {
    const char *word, *search;
} search_spellings[] = {
    {"bfs", "bfs"},           {"breadth-first", "bfs"}, {"dfs", "dfs"},      {"depth-first", "dfs"},
    {"dijkstra", "dijkstra"}, {"astar", "astar"},       {"a-star", "astar"}, {"a*", "astar"},
};

/* ---- Who is on which side ----------------------------------------------------------------- */

/* In any letter case, and with a blank or an underscore for a hyphen. `given` may be NULL. */
static bool spells(const char *given, const char *word) {
    if (!given) return false;
    for (; *given && *word; given++, word++) {
        int letter = *given == ' ' || *given == '_' ? '-' : tolower((unsigned char)*given);
        if (letter != *word) return false;
    }
    return *given == *word;
}

static const char *search_spelled(const char *given) {
    for (size_t i = 0; i < COUNT_OF(search_spellings); i++)
        if (spells(given, search_spellings[i].word)) return search_spellings[i].search;
    return NULL;
}

const char *textbook_search_of(const run_result *result) { return search_spelled(result->search); }

bool have_same_search(const run_result *one, const run_result *other) {
    const char *search = textbook_search_of(other);
    return search && spells(textbook_search_of(one), search);
}

bool is_textbook_solver(const char *name, const char *representation, const char *search) {
    const char *usual = search_spelled(search);
    if (!representation || !usual || strcmp(search, usual) != 0) return false;
    char *textbook_name = text_format("%s-%s", representation, search);
    bool has_that_name = strcmp(name, textbook_name) == 0;
    free(textbook_name);
    for (size_t i = 0; has_that_name && i < COUNT_OF(representations); i++)
        if (strcmp(representation, representations[i].word) == 0) return representations[i].is_textbook;
    return false;
}

/* A plug-in may borrow the name of a built-in solver, but hardly its representation too. */
static bool is_built_in(const run_result *result) {
    const gb_solver *namesake = gb_solver_find(result->solver);
    return namesake && spells(result->representation, namesake->representation);
}

/* A search that may miss the best route would win by doing less. Only DFS is meant to. */
static bool may_take_side(const run_result *result) {
    if (is_textbook_result(result)) return true;
    return !is_built_in(result) && (result->exact || spells(textbook_search_of(result), "dfs"));
}

solver_side side_of(const run_result *result) {
    /* Such a sweep has only the solvers that might beat auto, which is no fair draw of the two sides. */
    if (is_cliff_workload(result->workload)) return SIDE_NEITHER;
    for (size_t i = 0; i < COUNT_OF(representations); i++)
        if (spells(result->representation, representations[i].word) && may_take_side(result))
            return representations[i].side;
    return SIDE_NEITHER;
}

/* ---- Graph against grid ------------------------------------------------------------------- */

/* An edit costs the same whichever search follows it. */
static result_list rank_side(const run_workload *workload, timing_kind kind, solver_side side,
                             const char *search) {
    result_list ranked = rank_results(workload, kind);
    size_t kept = 0;
    for (size_t i = 0; i < ranked.count; i++) {
        const run_result *result = ranked.items[i];
        bool has_search =
            search ? spells(textbook_search_of(result), search) : result->exact || kind == TIMING_EDIT;
        if (has_search && side_of(result) == side) ranked.items[kept++] = result;
    }
    ranked.count = kept;
    return ranked;
}

static const run_result *fastest_rival(const result_list *rivals, const run_result *result,
                                       timing_kind kind) {
    for (size_t i = 0; i < rivals->count; i++) {
        const run_result *rival = rivals->items[i];
        bool promises_the_same = rival->exact == result->exact || kind == TIMING_EDIT;
        if (promises_the_same && on_same_clock(result, rival, kind)) return rival;
    }
    return NULL;
}

static bool is_timed_by_harness(const run_result *result) {
    return !result->clock || strcmp(result->clock, "harness") == 0;
}

/* Only times from one clock compare. If several clocks have timed both sides, the harness's decides. */
static side_comparison find_pair(const run_workload *workload, timing_kind kind, const char *search) {
    result_list graphs = rank_side(workload, kind, SIDE_GRAPH, search);
    result_list grids = rank_side(workload, kind, SIDE_GRID, search);
    side_comparison pair = {.winner = SIDE_NEITHER};
    for (size_t i = 0; i < graphs.count; i++) {
        const run_result *graph = graphs.items[i], *grid = fastest_rival(&grids, graph, kind);
        bool is_better = !pair.graph || (is_timed_by_harness(graph) && !is_timed_by_harness(pair.graph));
        if (grid && is_better) pair = (side_comparison){graph, grid, SIDE_NEITHER};
    }
    LIST_FREE(&graphs);
    LIST_FREE(&grids);
    return pair;
}

side_comparison compare_sides(const ranking_rule *rule, const run_workload *workload, timing_kind kind,
                              const char *search) {
    side_comparison pair = find_pair(workload, kind, search);
    if (!pair.graph) return pair;
    if (is_clearly_faster(rule, kind, pair.graph, pair.grid)) pair.winner = SIDE_GRAPH;
    if (is_clearly_faster(rule, kind, pair.grid, pair.graph)) pair.winner = SIDE_GRID;
    return pair;
}

side_comparison compare_best_of_sides(const ranking_rule *rule, const run_workload *workload,
                                      timing_kind kind) {
    side_comparison best = compare_sides(rule, workload, kind, NULL);
    for (size_t i = 0; best.graph && i < workload->results.count; i++) {
        const run_result *result = workload->results.items[i];
        bool competes = result->exact && has_timing(result, kind) && side_of(result) != SIDE_NEITHER;
        if (competes && !have_same_search(result, best.graph)) return best;
    }
    return (side_comparison){.winner = SIDE_NEITHER};
}

/* ---- Repaying a graph's preparation ------------------------------------------------------- */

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

double edits_for_a_query(const run_workload *workload) {
    size_t queries = workload->queries + workload->unreachable_queries;
    return queries > 0 ? (double)workload->edits / (double)queries : 0;
}

/* What the graph saves on a query, less what it loses on the edits that come with one. */
static median_estimate net_saving(const run_result *graph, const run_result *grid) {
    median_estimate saving = extra_time(grid, graph, TIMING_QUERY);
    double edits = edits_for_a_query(graph->workload);
    if (edits == 0) return saving;
    median_estimate loss = extra_time(graph, grid, TIMING_EDIT);
    return (median_estimate){saving.median - edits * loss.median, saving.low - edits * loss.high,
                             saving.high - edits * loss.low};
}

static bool stays_behind(const ranking_rule *rule, const run_result *graph, const run_result *grid) {
    if (!is_clearly_faster(rule, TIMING_PREPARE, grid, graph)) return false;
    bool loses_at_queries = is_clearly_faster(rule, TIMING_QUERY, grid, graph);
    if (graph->workload->edits == 0) return loses_at_queries;
    bool loses_at_edits = is_clearly_faster(rule, TIMING_EDIT, grid, graph);
    return (loses_at_queries || loses_at_edits) && net_saving(graph, grid).high < 0;
}

payback find_payback(const ranking_rule *rule, const run_result *graph, const run_result *grid) {
    bool has_edit_times = has_timing(graph, TIMING_EDIT) && has_timing(grid, TIMING_EDIT);
    if (graph->workload->edits > 0 && !has_edit_times) return (payback){.verdict = PAYBACK_UNCLEAR};
    if (stays_behind(rule, graph, grid)) return (payback){.verdict = PAYBACK_NEVER};
    median_estimate cost = extra_time(graph, grid, TIMING_PREPARE), saving = net_saving(graph, grid);
    if (!is_clearly_faster(rule, TIMING_QUERY, graph, grid) || saving.low <= 0)
        return (payback){.verdict = PAYBACK_UNCLEAR};
    return (payback){PAYBACK_REPAID, queries_to_repay(cost.median, saving.median),
                     queries_to_repay(cost.low, saving.high), queries_to_repay(cost.high, saving.low)};
}
