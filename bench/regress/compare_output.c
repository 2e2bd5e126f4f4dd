#include "regress/compare.h"

#include "support/table.h"

json_t *comparison_json(const comparison *made) {
    json_t *differences = json_array();
    for (size_t i = 0; i < made->differences.count; i++) {
        const difference *seen = &made->differences.items[i];
        json_array_append_new(
            differences,
            json_pack("{s:o, s:o, s:s, s:s, s:o, s:o, s:s}", "solver", json_text(seen->result->solver),
                      "workload", json_text(seen->result->workload->name), "metric", seen->after.name, "kind",
                      metric_kind_name(seen->after.kind), "old", json_quantity(seen->before.value), "new",
                      json_quantity(seen->after.value), "verdict", verdict_name(seen->found)));
    }
    return json_pack("{s:s, s:b, s:I, s:I, s:o, s:o}", "verdict", verdict_name(made->found), "answers_differ",
                     made->answers_differ, "compared", (json_int_t)made->compared, "unmatched",
                     (json_int_t)made->unmatched, "differences", differences, "notes",
                     json_text_list(&made->notes));
}

static const char *describe(const difference *seen) {
    if (seen->after.kind == METRIC_BYTES)
        return seen->found == VERDICT_SLOWER ? "more memory" : "less memory";
    if (seen->after.kind != METRIC_WORK || seen->found == VERDICT_INCONCLUSIVE)
        return verdict_name(seen->found);
    return seen->found == VERDICT_SLOWER ? "more work in all" : "less work in all";
}

static void print_differences(const comparison *made, bool markdown, FILE *out) {
    table rows = table_create("lllrrrl", "solver", "workload", "figure", "old", "new", "change", "verdict");
    for (size_t i = 0; i < made->differences.count; i++) {
        const difference *seen = &made->differences.items[i];
        table_add(&rows, "%s", seen->result->solver);
        table_add(&rows, "%s", seen->result->workload->name);
        table_add(&rows, "%s", seen->after.name);
        table_add(&rows, "%s", metric_label(seen->after.kind, seen->before.value).text);
        table_add(&rows, "%s", metric_label(seen->after.kind, seen->after.value).text);
        table_add(&rows, "%s", label_change(seen->before.value, seen->after.value).text);
        table_add(&rows, "%s", describe(seen));
    }
    (markdown ? table_print_markdown : table_print)(&rows, out);
    fputc('\n', out);
    table_free(&rows);
}

static const char *advice(const comparison *made) {
    if (made->compared == 0) return "The runs have no result in common.";
    if (made->answers_differ)
        return "Exact solvers must agree, so one run has wrong answers: try `gridbench check`.";
    return "Two separate runs cannot show a small change in time; `gridbench duel` can.";
}

void comparison_print(const comparison *made, bool markdown, FILE *out) {
    if (markdown) fprintf(out, "### gridbench compare: %s\n\n", verdict_name(made->found));
    if (made->differences.count > 0) print_differences(made, markdown, out);
    print_notes(&made->notes, markdown, out);
    if (!markdown) fprintf(out, "Verdict: %s. ", verdict_name(made->found));
    fprintf(out, "Results compared: %zu. %s\n", made->compared, advice(made));
}
