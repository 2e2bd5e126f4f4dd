#include "measure/verdicts.h"

#include "measure/causes.h"
#include "measure/comparable.h"
#include "measure/ranking.h"
#include "measure/sides.h"

static const char *const side_names[] = {"graph", "grid", NULL};

/* NULL becomes null. */
static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value ? value : json_null());
}

static json_t *ranking_json(const ranking_rule *rule, const run_workload *workload, timing_kind kind) {
    json_t *ranking = json_array();
    result_list ranked = rank_results(workload, kind);
    for (size_t i = 0; i < ranked.count; i++) {
        json_t *slower = json_array();
        for (size_t k = 0; k < ranked.count; k++)
            if (is_clearly_faster(rule, kind, ranked.items[i], ranked.items[k]))
                json_array_append_new(slower, json_string(ranked.items[k]->solver));
        json_array_append_new(
            ranking, json_pack("{ss so}", "solver", ranked.items[i]->solver, "clearly_faster_than", slower));
    }
    LIST_FREE(&ranked);
    return ranking;
}

/* NULL unless both sides were timed. `search` is NULL if any would do. */
static json_t *side_comparison_json(side_comparison sides, const char *search) {
    if (!sides.graph) return NULL;
    return json_pack("{ss ss ss? ss?}", "graph", sides.graph->solver, "grid", sides.grid->solver, "winner",
                     side_names[sides.winner], "search", search);
}

static json_t *graph_or_grid_json(const ranking_rule *rule, const run_workload *workload) {
    json_t *comparisons = json_array();
    for (size_t i = 0; i < TEXTBOOK_SEARCH_COUNT; i++) {
        const char *search = textbook_searches[i];
        json_t *comparison =
            side_comparison_json(compare_sides(rule, workload, TIMING_QUERY, search), search);
        if (comparison) json_array_append_new(comparisons, comparison);
    }
    return comparisons;
}

static bool has_payback(const run_result *graph, const run_result *grid, side_comparison best) {
    bool are_rivals = have_same_search(graph, grid) || (graph == best.graph && grid == best.grid);
    return are_rivals && side_of(graph) == SIDE_GRAPH && side_of(grid) == SIDE_GRID &&
           on_same_clock(graph, grid, TIMING_QUERY) && has_timing(graph, TIMING_PREPARE) &&
           has_timing(grid, TIMING_PREPARE);
}

/* Each graph against each grid with the same search, and the best against the best; the fastest first. */
static json_t *paybacks_json(const ranking_rule *rule, const run_workload *workload) {
    static const char *const verdict_names[] = {"repaid", "never", "unclear"};
    json_t *paybacks = json_array();
    side_comparison best = compare_best_of_sides(rule, workload, TIMING_QUERY);
    result_list ranked = rank_results(workload, TIMING_QUERY);
    for (size_t i = 0; i < ranked.count; i++) {
        for (size_t k = 0; k < ranked.count; k++) {
            const run_result *graph = ranked.items[i], *grid = ranked.items[k];
            if (!has_payback(graph, grid, best)) continue;
            payback cost = find_payback(rule, graph, grid);
            json_array_append_new(paybacks,
                                  json_pack("{ss ss ss sf sf sf}", "graph", graph->solver, "grid",
                                            grid->solver, "verdict", verdict_names[cost.verdict], "queries",
                                            cost.queries, "fewest_queries", cost.fewest_queries,
                                            "most_queries", cost.most_queries));
        }
    }
    LIST_FREE(&ranked);
    return paybacks;
}

/* NULL unless two solvers compete. */
static json_t *series_winner_json(const ranking_rule *rule, const run_file *run,
                                  const run_workload *workload) {
    series_winner winner = find_series_winner(rule, run, workload);
    if (!winner.next) return NULL;
    return json_pack("{ss ss sb}", "fastest", winner.fastest->solver, "next", winner.next->solver, "clear",
                     winner.clear);
}

static json_t *event_rates_json(const run_workload *workload) {
    json_t *by_solver = json_object();
    for (size_t i = 0; i < workload->results.count; i++) {
        const run_result *result = workload->results.items[i];
        if (!has_events(result)) continue;
        event_rates rates = rates_of(result);
        json_t *entry = json_pack("{ss}", "unit", rates.unit);
        for (cpu_event event = 0; event < CPU_EVENT_KINDS; event++)
            json_object_set_new(entry, cpu_event_names[event], json_quantity(rates.counts.of[event]));
        json_object_set_new(by_solver, result->solver, entry);
    }
    return by_solver;
}

static json_t *gap_json(const time_gap *gap) {
    static const char *const verdict_names[] = {"explained", "unexplained", "too close"};
    json_t *causes = json_array();
    for (size_t i = 0; i < gap->cause_count; i++)
        json_array_append_new(causes, json_string(cpu_event_names[gap->causes[i]]));
    char *reason = gap_describe(gap);
    json_t *entry =
        json_pack("{ss ss ss so so so so}", "faster", gap->faster->solver, "slower", gap->slower->solver,
                  "verdict", verdict_names[gap->verdict], "lead", json_quantity(gap->lead), "expected_lead",
                  json_quantity(gap->expected_lead), "causes", causes, "reason", json_text(reason));
    free(reason);
    return entry;
}

static json_t *gaps_json(const ranking_rule *rule, const run_workload *workload) {
    json_t *entries = json_array();
    time_gap_list gaps = find_gaps(rule, workload);
    for (size_t i = 0; i < gaps.count; i++) json_array_append_new(entries, gap_json(&gaps.items[i]));
    LIST_FREE(&gaps);
    return entries;
}

static json_t *workload_verdicts_json(const ranking_rule *rule, const run_file *run,
                                      const run_workload *workload) {
    const run_workload *one_thread = find_baseline_workload(run, workload, "threads", 1);
    const run_workload *no_teleporters = find_baseline_workload(run, workload, "teleporters", 0);
    json_t *rankings = json_object(), *sides = json_object(), *textbook = json_array();
    json_t *competitors = json_array(), *slowed = json_array(), *node_times = json_object();
    for (timing_kind kind = 0; kind < TIMING_KINDS; kind++)
        json_object_set_new(rankings, timing_names[kind], ranking_json(rule, workload, kind));
    for (size_t i = 0; i < workload->results.count; i++) {
        const run_result *result = workload->results.items[i];
        const run_result *baseline = run_workload_find_result(no_teleporters, result->solver);
        if (side_of(result) != SIDE_NEITHER)
            json_object_set_new(sides, result->solver, json_string(side_names[side_of(result)]));
        if (is_textbook_result(result)) json_array_append_new(textbook, json_string(result->solver));
        if (competes_in_series(run, result)) json_array_append_new(competitors, json_string(result->solver));
        if (baseline && is_clearly_faster_per_node(rule, baseline, result))
            json_array_append_new(slowed, json_string(result->solver));
        const run_timing *node = &result->node;
        if (node->samples.count > 0)
            json_object_set_new(node_times, result->solver,
                                json_pack("[fff]", node->median, node->low, node->high));
    }
    json_t *verdicts = json_object();
    put(verdicts, "sides", sides);
    put(verdicts, "textbook", textbook);
    put(verdicts, "rankings", rankings);
    put(verdicts, "graph_or_grid", graph_or_grid_json(rule, workload));
    put(verdicts, "best_graph_or_grid",
        side_comparison_json(compare_best_of_sides(rule, workload, TIMING_QUERY), NULL));
    put(verdicts, "graph_or_grid_at_edits",
        side_comparison_json(compare_sides(rule, workload, TIMING_EDIT, NULL), NULL));
    put(verdicts, "payback", paybacks_json(rule, workload));
    put(verdicts, "series_competitors", competitors);
    put(verdicts, "series_winner", series_winner_json(rule, run, workload));
    put(verdicts, "on_one_thread", one_thread ? json_string(one_thread->name) : NULL);
    put(verdicts, "without_teleporters", no_teleporters ? json_string(no_teleporters->name) : NULL);
    put(verdicts, "slowed_by_teleporters", slowed);
    put(verdicts, "node_times", node_times);
    put(verdicts, "event_rates", event_rates_json(workload));
    put(verdicts, "gaps", gaps_json(rule, workload));
    return verdicts;
}

json_t *verdicts_json(const run_file *run) {
    json_t *verdicts = json_object();
    ranking_rule rule = ranking_rule_for(run);
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        json_object_set_new(verdicts, workload->name, workload_verdicts_json(&rule, run, workload));
    }
    return verdicts;
}
