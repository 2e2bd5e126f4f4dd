/* A duel's outcome for a script. */
#include "regress/duel/duel_output.h"
#include "support/hash.h"
#include "support/json.h"

enum { JSON_SCHEMA = 1 };

static json_t *sides_json(figure_pair figures) {
    return json_pack("{so so}", "old", json_quantity(figures.of[OLD]), "new", json_quantity(figures.of[NEW]));
}

static json_t *lost_queries_json(const explanation *why) {
    json_t *queries = json_array();
    for (size_t i = 0; i < why->lost.count; i++) {
        const lost_query *lost = &why->lost.items[i];
        json_t *goal = why->row->metric == DUEL_FIELD ? json_null() : json_cell(lost->query.goal);
        json_array_append_new(queries, json_pack("{so so so so}", "start", json_cell(lost->query.start),
                                                 "goal", goal, "old_ns", json_quantity(lost->ns.of[OLD]),
                                                 "new_ns", json_quantity(lost->ns.of[NEW])));
    }
    return queries;
}

static json_t *counters_json(const explanation *why) {
    if (!why->has_counters) return json_null();
    json_t *counters = json_object();
    for (int counter = 0; counter < COUNTER_KINDS; counter++)
        json_object_set_new(counters, counter_names[counter], sides_json(why->counters[counter]));
    return counters;
}

static json_t *functions_json(const explanation *why) {
    if (!why->is_profiled) return json_null();
    json_t *functions = json_array();
    for (size_t i = 0; i < why->functions.count; i++) {
        json_t *entry = json_pack("{so}", "function", json_text(why->functions.items[i].function));
        json_object_update_new(entry, sides_json(why->functions.items[i].instructions));
        json_array_append_new(functions, entry);
    }
    return functions;
}

static json_t *why_json(const explanation *why) {
    figure_pair node_ns = ns_for_a_node(why);
    return json_pack("{so so so so so so so so}", "queries", lost_queries_json(why), "file",
                     json_text(why->file), "command", json_text(why->command), "work_rose",
                     why->has_counters ? json_boolean(any_counter_rose(why)) : json_null(), "counters",
                     counters_json(why), "node_ns", node_ns.of[OLD] > 0 ? sides_json(node_ns) : json_null(),
                     "profile", functions_json(why), "problem", json_text(why->problem));
}

static json_t *result_json(const duel_row *row) {
    json_t *ratios = json_array();
    for (size_t i = 0; i < row->ratios.count; i++)
        json_array_append_new(ratios, json_quantity(row->ratios.items[i]));
    const paired_result *result = &row->result;
    figure_pair ns = row->metric == DUEL_MEMORY ? (figure_pair){{NAN, NAN}} : row->median;
    return json_pack("{ss so so so so so so}", "verdict", verdict_name(result->found), "ratio",
                     json_quantity(result->ratio), "low", json_quantity(result->low), "high",
                     json_quantity(result->high), "old_ns", json_quantity(ns.of[OLD]), "new_ns",
                     json_quantity(ns.of[NEW]), "rounds", ratios);
}

static void add_details(json_t *entry, duel_report report, const duel_row *row) {
    json_object_set_new(entry, "threshold", json_quantity(row->threshold));
    if (row->metric == DUEL_MEMORY) {
        json_object_set_new(entry, "old_bytes", json_quantity(round(row->median.of[OLD])));
        json_object_set_new(entry, "new_bytes", json_quantity(round(row->median.of[NEW])));
    }
    if (row->metric == DUEL_TAIL)
        json_object_set_new(entry, "queries", json_quantity((double)row->queries_timed_alone));
    double queries = duel_queries_to_repay(report.outcome, row);
    if (queries > 0) json_object_set_new(entry, "queries_to_repay", json_quantity(queries));
    for (size_t i = 0; i < report.explained->count; i++)
        if (report.explained->items[i].row == row)
            json_object_set_new(entry, "why", why_json(&report.explained->items[i]));
    if (row->metric == DUEL_MEMORY) return;
    json_object_set_new(entry, "old_clock", json_string(query_clock_name(row_clock(row, OLD))));
    json_object_set_new(entry, "new_clock", json_string(query_clock_name(row_clock(row, NEW))));
}

static json_t *row_json(duel_report report, const duel_row *row) {
    char *name = row_workload_name(row);
    json_t *entry = json_pack(
        "{so ss so so}", "workload", json_text(name), "fingerprint", hash_label(row->fingerprint).text,
        "old_solver", json_text(row->solvers[OLD]->name), "new_solver", json_text(row->solvers[NEW]->name));
    free(name);
    if (row->skipped)
        json_object_set_new(entry, "skipped", json_text(row->skipped));
    else
        json_object_update_new(entry, result_json(row));
    json_object_set_new(entry, "metric", json_string(duel_metrics[row->metric].name));
    if (!row->skipped) add_details(entry, report, row);
    return entry;
}

static json_t *wrong_json(const duel_outcome *outcome) {
    if (!outcome->wrong && outcome->mended)
        return json_pack("{ss so so}", "side", duel_side_name(OLD), "kind",
                         json_text(finding_kind_name(outcome->mended_kind)), "message",
                         json_text(outcome->mended));
    if (!outcome->wrong) return json_null();
    return json_pack("{ss so so}", "side", duel_side_name(outcome->wrong_side), "kind",
                     json_text(finding_kind_name(outcome->wrong_kind)), "message", json_text(outcome->wrong));
}

static json_t *needs_json(const duel_outcome *outcome) {
    if (!duel_is_undecided(outcome)) return json_null();
    duel_needs needs = duel_needs_to_decide(outcome);
    return json_pack("{so so}", "seconds", json_quantity(needs.seconds), "threshold",
                     json_quantity(needs.threshold));
}

static json_t *unmeasured_json(const duel_outcome *outcome) {
    json_t *entries = json_array();
    for (size_t i = 0; i < outcome->unmeasured.count; i++) {
        const unmeasured_metric *missing = &outcome->unmeasured.items[i];
        json_t *name = json_text(missing->planned ? missing->planned->name : NULL);
        json_array_append_new(entries, json_pack("{ss so ss}", "metric", duel_metrics[missing->metric].name,
                                                 "workload", name, "reason", missing->reason));
    }
    return entries;
}

json_t *duel_json(duel_report report) {
    const duel_plan *plan = report.plan;
    const duel_outcome *outcome = report.outcome;
    json_t *rows = json_array();
    for (size_t i = 0; i < outcome->rows.count; i++)
        json_array_append_new(rows, row_json(report, &outcome->rows.items[i]));
    return json_pack("{si ss so so sf sf sf so so so so so so}", "schema", JSON_SCHEMA, "verdict",
                     verdict_name(outcome->found), "old", json_text(plan->sides[OLD].label), "new",
                     json_text(plan->sides[NEW].label), "threshold", plan->threshold, "confidence",
                     1 - PAIRED_RISK, "seconds", outcome->seconds, "wrong", wrong_json(outcome),
                     "comparisons", rows, "to_decide", needs_json(outcome), "declined",
                     json_text(outcome->declined), "warnings", json_text_list(&plan->warnings), "unmeasured",
                     unmeasured_json(outcome));
}
