/* A duel's outcome for a terminal, a pull request and a script. */
#include "regress/duel/duel.h"
#include "support/escape.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/table.h"
#include "support/terminal.h"

enum { JSON_SCHEMA = 1 };

static const char *const side_names[SIDES] = {"old", "new"};

static double percent(double ratio) { return 100 * (ratio - 1); }

/* A program's label does not say which of its solvers ran. */
static void add_title(table *rows, const duel_plan *plan, const duel_row *row) {
    int who = plan->sides[NEW].has_many_solvers ? NEW : OLD;
    if (plan->sides[who].has_many_solvers)
        table_add(rows, "%s on %s", row->solvers[who]->name, row->planned->name);
    else
        table_add(rows, "%s", row->planned->name);
}

static void add_row(table *rows, const duel_plan *plan, const duel_row *row) {
    const paired_result *result = &row->result;
    add_title(rows, plan, row);
    for (int who = 0; who < SIDES; who++) table_add(rows, "%s", label_duration(row->ns[who]).text);
    table_add(rows, "%+.1f%%", percent(result->ratio));
    if (isfinite(result->high))
        table_add(rows, "%+.1f%% to %+.1f%%", percent(result->low), percent(result->high));
    else
        table_add(rows, "too few rounds");
    table_add(rows, "%zu", result->rounds);
    table_add(rows, "%s", verdict_name(result->found));
}

/* False if no comparison was timed. */
static bool tabulate(const duel_plan *plan, const duel_outcome *outcome, table *rows) {
    *rows = table_create("lrrrrrl", "workload", "old", "new", "change", "95% interval", "rounds", "verdict");
    size_t headings = rows->cells.count;
    for (size_t i = 0; i < outcome->rows.count; i++)
        if (!outcome->rows.items[i].skipped) add_row(rows, plan, &outcome->rows.items[i]);
    return rows->cells.count > headings;
}

static size_t count_rows(const duel_outcome *outcome, const verdict *only) {
    size_t count = 0;
    for (size_t i = 0; i < outcome->rows.count; i++)
        count += !outcome->rows.items[i].skipped && (!only || outcome->rows.items[i].result.found == *only);
    return count;
}

static char *conclusion(const duel_outcome *outcome) {
    if (outcome->wrong)
        return text_format(
            "%s. A wrong solver is not timed: `gridbench check` looks for a small map that shows the fault.",
            outcome->wrong);
    size_t all = count_rows(outcome, NULL), these = count_rows(outcome, &outcome->found);
    char *where = all == 1 ? text_copy("") : text_format(" in %zu of %zu comparisons", these, all);
    double threshold = 100 * outcome->rule.threshold;
    char *text =
        outcome->found == VERDICT_SAME ? text_format("The two are within %g%% of each other.", threshold)
        : outcome->found == VERDICT_INCONCLUSIVE
            ? text_format("Time ran out before it was clear%s whether they differ by over %g%%. A longer "
                          "--for may settle it.",
                          where, threshold)
            : text_format("New is %s by more than %g%%%s.", verdict_name(outcome->found), threshold, where);
    free(where);
    return text;
}

static const char *headline(const duel_outcome *outcome) {
    return outcome->wrong ? "wrong" : verdict_name(outcome->found);
}

void duel_print(const duel_plan *plan, const duel_outcome *outcome, FILE *out) {
    static const style styles[] = {[VERDICT_SAME] = STYLE_GREEN,
                                   [VERDICT_INCONCLUSIVE] = STYLE_YELLOW,
                                   [VERDICT_FASTER] = STYLE_GREEN,
                                   [VERDICT_SLOWER] = STYLE_RED};
    fprintf(out, "old: %s\nnew: %s\n\n", plan->sides[OLD].label, plan->sides[NEW].label);
    table rows;
    if (tabulate(plan, outcome, &rows)) {
        table_print(&rows, out);
        fputc('\n', out);
    }
    table_free(&rows);
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (row->skipped) fprintf(out, "skipped %s: %s\n", row->planned->name, row->skipped);
    }
    char *text = conclusion(outcome);
    fprintf(out, "%s%s%s: %s\n", style_code(out, outcome->wrong ? STYLE_RED : styles[outcome->found]),
            headline(outcome), style_code(out, STYLE_PLAIN), text);
    free(text);
}

void duel_print_markdown(const duel_plan *plan, const duel_outcome *outcome, FILE *out) {
    fprintf(out, "### gridbench duel: %s\n\n", headline(outcome));
    for (int who = 0; who < SIDES; who++) {
        fprintf(out, "- %s: ", side_names[who]);
        write_markdown_text(out, plan->sides[who].label);
        fputc('\n', out);
    }
    fputc('\n', out);
    table rows;
    if (tabulate(plan, outcome, &rows)) {
        table_print_markdown(&rows, out);
        fputc('\n', out);
    }
    table_free(&rows);
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (!row->skipped) continue;
        char *note = text_format("Skipped %s: %s.", row->planned->name, row->skipped);
        write_markdown_text(out, note);
        fputs("\n\n", out);
        free(note);
    }
    char *text = conclusion(outcome);
    write_markdown_text(out, text);
    fputc('\n', out);
    free(text);
}

static json_t *row_json(const duel_row *row) {

    json_t *entry =
        json_pack("{so ss so so}", "workload", json_text(row->planned->name), "fingerprint",
                  hash_label(row->fingerprint).text, "old_solver", json_text(row->solvers[OLD]->name),
                  "new_solver", json_text(row->solvers[NEW]->name));
    if (row->skipped) {
        json_object_set_new(entry, "skipped", json_text(row->skipped));
        return entry;
    }
    json_t *ratios = json_array();
    for (size_t i = 0; i < row->ratios.count; i++)
        json_array_append_new(ratios, json_quantity(row->ratios.items[i]));
    const paired_result *result = &row->result;
    json_object_update_new(entry, json_pack("{ss so so so so so so}", "verdict", verdict_name(result->found),
                                            "ratio", json_quantity(result->ratio), "low",
                                            json_quantity(result->low), "high", json_quantity(result->high),
                                            "old_ns", json_quantity(row->ns[OLD]), "new_ns",
                                            json_quantity(row->ns[NEW]), "rounds", ratios));
    return entry;
}

json_t *duel_json(const duel_plan *plan, const duel_outcome *outcome) {
    json_t *rows = json_array();
    for (size_t i = 0; i < outcome->rows.count; i++)
        json_array_append_new(rows, row_json(&outcome->rows.items[i]));
    json_t *wrong = outcome->wrong ? json_pack("{ss so so}", "side", side_names[outcome->wrong_side], "kind",
                                               json_text(finding_kind_name(outcome->wrong_kind)), "message",
                                               json_text(outcome->wrong))
                                   : json_null();
    return json_pack("{si ss so so sf sf sf so so}", "schema", JSON_SCHEMA, "verdict",
                     verdict_name(outcome->found), "old", json_text(plan->sides[OLD].label), "new",
                     json_text(plan->sides[NEW].label), "threshold", outcome->rule.threshold, "confidence",
                     1 - PAIRED_RISK, "seconds", outcome->seconds, "wrong", wrong, "comparisons", rows);
}
