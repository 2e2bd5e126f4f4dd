#include "regress/compare.h"

#include "support/table.h"

json_t *comparison_json(const comparison *outcome) {
    json_t *differences = json_array();
    for (size_t i = 0; i < outcome->differences.count; i++) {
        const difference *changed = &outcome->differences.items[i];
        json_array_append_new(
            differences,
            json_pack("{s:o, s:o, s:s, s:s, s:o, s:o, s:s}", "solver", json_text(changed->result->solver),
                      "workload", json_text(changed->result->workload->name), "metric", changed->after.name,
                      "kind", metric_kind_name(changed->after.kind), "old",
                      json_quantity(changed->before.value), "new", json_quantity(changed->after.value),
                      "verdict", verdict_name(changed->verdict)));
    }
    return json_pack("{s:s, s:b, s:I, s:I, s:o, s:o}", "verdict", verdict_name(outcome->verdict),
                     "answers_differ", outcome->answers_differ, "compared", (json_int_t)outcome->compared,
                     "unmatched", (json_int_t)outcome->unmatched, "differences", differences, "notes",
                     json_text_list(&outcome->notes));
}

static const char *describe(const difference *changed) {
    if (changed->after.kind == METRIC_BYTES)
        return changed->verdict == VERDICT_SLOWER ? "more memory" : "less memory";
    if (changed->after.kind == METRIC_ESTIMATE)
        return changed->verdict == VERDICT_SLOWER ? "more memory (estimated)" : "less memory (estimated)";
    if (changed->after.kind != METRIC_WORK || changed->verdict == VERDICT_INCONCLUSIVE)
        return verdict_name(changed->verdict);
    return changed->verdict == VERDICT_SLOWER ? "more work in all" : "less work in all";
}

static void print_differences(const comparison *outcome, bool markdown, FILE *out) {
    table rows = table_create("lllrrrl", "solver", "workload", "figure", "old", "new", "change", "verdict");
    for (size_t i = 0; i < outcome->differences.count; i++) {
        const difference *changed = &outcome->differences.items[i];
        table_add(&rows, "%s", changed->result->solver);
        table_add(&rows, "%s", changed->result->workload->name);
        table_add(&rows, "%s", changed->after.name);
        table_add(&rows, "%s", metric_label(changed->after.kind, changed->before.value).text);
        table_add(&rows, "%s", metric_label(changed->after.kind, changed->after.value).text);
        table_add(&rows, "%s", label_change(changed->before.value, changed->after.value).text);
        table_add(&rows, "%s", describe(changed));
    }
    print_table(&rows, markdown, out);
    table_free(&rows);
}

static const char *advice(const comparison *outcome) {
    if (outcome->compared == 0) return "The runs have no result in common.";
    if (outcome->answers_differ)
        return "Exact solvers must agree, so one run has wrong answers: try `gridbench check`.";
    return "Two separate runs cannot show a small change in time; `gridbench duel` can.";
}

void comparison_print(const comparison *outcome, bool markdown, FILE *out) {
    if (markdown) fprintf(out, "### gridbench compare: %s\n\n", verdict_name(outcome->verdict));
    if (outcome->differences.count > 0) print_differences(outcome, markdown, out);
    print_notes(&outcome->notes, markdown, out);
    if (!markdown) fprintf(out, "Verdict: %s. ", verdict_name(outcome->verdict));
    fprintf(out, "Results compared: %zu. %s\n", outcome->compared, advice(outcome));
}
