/* A duel's outcome in words and tables, which are the same in a terminal and in Markdown. */
#include "regress/duel/duel_output.h"

#include <string.h>

#include "support/escape.h"
#include "support/table.h"
#include "support/terminal.h"

typedef struct {
    FILE *out;
    bool is_markdown;
} page;

/* For anything that holds a user's text. Our own sentences are printed as they are, with their backticks. */
PRINTF_LIKE(2) static void print_text(page to, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = text_format_list(format, values);
    va_end(values);
    char *printable = text_printable(text, strlen(text));
    if (to.is_markdown)
        write_markdown_text(to.out, printable);
    else
        fputs(printable, to.out);
    free(printable);
    free(text);
}

/* Frees the table. */
static void print_table(page to, table *rows) {
    (to.is_markdown ? table_print_markdown : table_print)(rows, to.out);
    fputc('\n', to.out);
    table_free(rows);
}

static double percent(double ratio) { return 100 * (ratio - 1); }

/* A program's label does not say which of its solvers ran. */
static char *title_of(const duel_plan *plan, const duel_row *row) {
    int who = plan->sides[NEW].has_many_solvers ? NEW : OLD;
    char *name = row_workload_name(row);
    if (!plan->sides[who].has_many_solvers) return name;
    char *title = text_format("%s on %s", row->solvers[who]->name, name);
    free(name);
    return title;
}

/* ---- The rows ----------------------------------------------------------------------------- */

static void add_row(table *rows, const duel_plan *plan, const duel_row *row) {
    const paired_result *result = &row->result;
    char *title = title_of(plan, row);
    table_add(rows, "%s", title);
    free(title);
    table_add(rows, "%s", duel_metrics[row->metric].name);
    for (int who = 0; who < SIDES; who++)
        table_add(rows, "%s", duel_metric_label(row->metric, row->median.of[who]).text);
    table_add(rows, "%+.1f%%", percent(result->ratio));
    if (isfinite(result->high))
        table_add(rows, "%+.1f%% to %+.1f%%", percent(result->low), percent(result->high));
    else
        table_add(rows, "too few rounds");
    table_add(rows, row->threshold < 1 ? "%.2g%%" : "%.0f%%", 100 * row->threshold);
    table_add(rows, "%zu", row->samples.count);
    table_add(rows, "%s", verdict_name(result->found));
}

static bool has_no_times(const duel_outcome *outcome) {
    for (size_t i = 0; i < outcome->rows.count; i++)
        if (!outcome->rows.items[i].skipped) return false;
    return true;
}

static void print_rows(page to, duel_report report) {
    const duel_outcome *outcome = report.outcome;
    if (outcome->rows.count == 0) return;
    table rows = table_create("llrrrrrrl", "workload", "metric", "old", "new", "change", "95% interval",
                              "threshold", "rounds", "verdict");
    for (size_t i = 0; i < outcome->rows.count; i++)
        if (!outcome->rows.items[i].skipped) add_row(&rows, report.plan, &outcome->rows.items[i]);
    if (has_no_times(outcome))
        table_free(&rows);
    else
        print_table(to, &rows);

    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        double queries = duel_queries_to_repay(outcome, row);
        char *title = title_of(report.plan, row);
        if (row->skipped) print_text(to, "skipped %s: %s", title, row->skipped);
        if (queries > 0)
            print_text(to, "%s: the dearer preparing is repaid after %s %s.", title,
                       label_count((uint64_t)queries).text, queries == 1 ? "query" : "queries");
        if (row->skipped || queries > 0) fputs("\n\n", to.out);
        free(title);
    }
}

/* Says nothing of the usual case, where our clock is beside both solvers. */
static void print_clocks(page to, const duel_outcome *outcome) {
    static const char *const phrases[] = {[TIMED_BY_HARNESS] = "by gridbench in the solver's process",
                                          [TIMED_FROM_OUTSIDE] = "from outside, pipes included",
                                          [TIMED_BY_PROGRAM] = "by the program's own clock"};
    bool was_said[COUNT_OF(phrases)][COUNT_OF(phrases)] = {[TIMED_BY_HARNESS][TIMED_BY_HARNESS] = true};
    for (size_t i = 0; i < outcome->rows.count; i++) {
        const duel_row *row = &outcome->rows.items[i];
        if (row->skipped || row->metric == DUEL_MEMORY) continue;
        query_clock old = pair_clock(row->solvers[OLD], row->solvers[NEW], row->planned);
        query_clock new = pair_clock(row->solvers[NEW], row->solvers[OLD], row->planned);
        if (was_said[old][new]) continue;
        was_said[old][new] = true;
        if (old == new)
            fprintf(to.out, "Both sides' queries were timed %s.\n\n", phrases[old]);
        else
            fprintf(to.out,
                    "Old's queries were timed %s, and new's %s. The clocks differ, so a change may be theirs "
                    "and not the solvers'.\n\n",
                    phrases[old], phrases[new]);
    }
}

static void print_unmeasured(page to, const duel_outcome *outcome) {
    for (size_t i = 0; i < outcome->unmeasured.count; i++) {
        const unmeasured_metric *missing = &outcome->unmeasured.items[i];
        fprintf(to.out, "Not measured: %s", duel_metrics[missing->metric].name);
        if (missing->planned) print_text(to, " on %s", missing->planned->name);
        fprintf(to.out, ", since %s.\n\n", missing->reason);
    }
}

/* ---- Why it is slower --------------------------------------------------------------------- */

static void print_lost_queries(page to, const explanation *why) {
    bool is_field = why->row->metric == DUEL_FIELD;
    table rows = table_create("lrrr", is_field ? "fields that lost most" : "queries that lost most", "old",
                              "new", "change");
    for (size_t i = 0; i < why->lost.count; i++) {
        const lost_query *lost = &why->lost.items[i];
        gb_cell start = lost->query.start, goal = lost->query.goal;
        if (is_field)
            table_add(&rows, "from %d,%d", start.row, start.col);
        else
            table_add(&rows, "%d,%d to %d,%d", start.row, start.col, goal.row, goal.col);
        for (int who = 0; who < SIDES; who++) table_add(&rows, "%s", label_duration(lost->ns.of[who]).text);
        table_add(&rows, "%+.1f%%", percent(lost->ns.of[NEW] / fmax(lost->ns.of[OLD], 1)));
    }
    print_table(to, &rows);
}

static void print_work(page to, const explanation *why) {
    if (!why->has_counters) {
        fputs("There are no work counters for both sides, to say whether the search did more.\n\n", to.out);
        return;
    }
    fputs(any_counter_rose(why) ? "The work rose:" : "No work counter rose.", to.out);
    for (int counter = 0; counter < COUNTER_KINDS; counter++) {
        const double *counts = why->counters[counter].of;
        if (counter_rose(why, counter))
            fprintf(to.out, " `%s` went from %s to %s.", counter_names[counter],
                    label_count((uint64_t)counts[OLD]).text, label_count((uint64_t)counts[NEW]).text);
    }
    figure_pair ns = ns_for_a_node(why);
    if (ns.of[OLD] > 0)
        fprintf(to.out, " The time for a node went from %s to %s.", label_duration(ns.of[OLD]).text,
                label_duration(ns.of[NEW]).text);
    fputs("\n\n", to.out);
}

static void print_functions(page to, const explanation *why) {
    if (why->functions.count == 0) {
        fputs("No function's instructions moved, so look to the caches, the branches or waiting.\n\n",
              to.out);
        return;
    }
    table rows = table_create("lrrr", "instructions in", "old", "new", "change");
    for (size_t i = 0; i < why->functions.count; i++) {
        const double *counts = why->functions.items[i].instructions.of;
        table_add(&rows, "%s", why->functions.items[i].function);
        for (int who = 0; who < SIDES; who++) table_add(&rows, "%s", label_count((uint64_t)counts[who]).text);
        table_add(&rows, "%c%s", counts[NEW] > counts[OLD] ? '+' : '-',
                  label_count((uint64_t)fabs(counts[NEW] - counts[OLD])).text);
    }
    print_table(to, &rows);
}

static void print_command(page to, const char *command) {
    fputs(to.is_markdown ? "Saved. To repeat them: " : "Saved. To repeat them:\n  ", to.out);
    if (to.is_markdown)
        write_markdown_code(to.out, command);
    else
        print_text(to, "%s", command);
    fputs("\n\n", to.out);
}

static void print_explanation(page to, const duel_plan *plan, const explanation *why) {
    char *title = title_of(plan, why->row);
    fputs(to.is_markdown ? "#### " : style_code(to.out, STYLE_BOLD), to.out);
    print_text(to, "Why %s is slower: %s", duel_metrics[why->row->metric].name, title);
    fprintf(to.out, "%s\n\n", to.is_markdown ? "" : style_code(to.out, STYLE_PLAIN));
    free(title);
    if (why->lost.count > 0) {
        print_lost_queries(to, why);
        print_work(to, why);
    } else if (why->timed_queries && why->file) {
        fputs("No query of the worst round lost when it was timed again alone. The cost may depend on the "
              "calls before it.\n\n",
              to.out);
    }
    if (why->is_profiled) print_functions(to, why);
    if (why->command) print_command(to, why->command);
    if (why->problem) {
        print_text(to, "%s", why->problem);
        fputs("\n\n", to.out);
    }
}

/* ---- The conclusion ----------------------------------------------------------------------- */

/* Such as "query and tail". The caller frees it. */
static char *metrics_found(const duel_outcome *outcome, verdict wanted) {
    const char *names[DUEL_METRICS];
    size_t count = 0;
    for (duel_metric metric = 0; metric < DUEL_METRICS; metric++) {
        bool is_found = false;
        for (size_t i = 0; i < outcome->rows.count; i++) {
            const duel_row *row = &outcome->rows.items[i];
            is_found |= !row->skipped && row->metric == metric && row->result.found == wanted;
        }
        bool is_named = count > 0 && strcmp(names[count - 1], duel_metrics[metric].name) == 0;
        if (is_found && !is_named) names[count++] = duel_metrics[metric].name;
    }
    return text_join(names, count, ", ", " and ");
}

static void print_needs(page to, const duel_outcome *outcome) {
    duel_needs needs = duel_needs_to_decide(outcome);
    if (isfinite(needs.seconds))
        fprintf(to.out, " About `--for %.0fs` should decide it.", needs.seconds);
    else
        fputs(" The change is so near the threshold that more time may not decide it.", to.out);
    if (isfinite(needs.threshold))
        fprintf(to.out, " At `--threshold %g` it would be the same.", 100 * needs.threshold);
    else
        fputs(" `--metrics` can leave a metric out.", to.out);
}

static const char *headline_of(const duel_outcome *outcome) {
    if (duel_was_stopped(outcome)) return outcome->wrong ? "wrong" : "declined";
    return outcome->mended && has_no_times(outcome) ? "mended" : verdict_name(outcome->found);
}

static void print_remarks(page to, duel_report report) {
    if (report.outcome->mended && !duel_was_stopped(report.outcome)) {
        print_text(to, "New mends a fault: %s.", report.outcome->mended);
        fputs("\n\n", to.out);
    }
    /* A terminal has had the warnings on standard error. */
    for (size_t i = 0; to.is_markdown && i < report.plan->warnings.count; i++) {
        print_text(to, "Warning: %s.", report.plan->warnings.items[i]);
        fputs("\n\n", to.out);
    }
}

static void print_conclusion(page to, const duel_outcome *outcome) {
    char *metrics = metrics_found(outcome, outcome->found);
    char *undecided = metrics_found(outcome, VERDICT_INCONCLUSIVE);
    if (outcome->wrong) {
        print_text(to, "%s", outcome->wrong);
        fputs(". A wrong solver is not timed: `gridbench check` looks for a small map that shows the fault.",
              to.out);
    } else if (outcome->declined) {
        print_text(to, "%s.", outcome->declined);
    } else if (has_no_times(outcome)) {
        fputs("New is right, and there is no time of old's to compare it with.", to.out);
    } else if (outcome->found == VERDICT_SAME) {
        fputs("Every change that was measured is within its threshold.", to.out);
    } else if (outcome->found != VERDICT_INCONCLUSIVE) {
        fprintf(to.out, "New is %s, by %s.", verdict_name(outcome->found), metrics);
    }
    if (duel_is_undecided(outcome)) {
        fprintf(to.out, "%sTime ran out before it was clear for %s.",
                outcome->found == VERDICT_FASTER ? " " : "", undecided);
        print_needs(to, outcome);
    }
    fputc('\n', to.out);
    free(undecided);
    free(metrics);
}

void duel_print(duel_report report, bool as_markdown, FILE *out) {
    static const style styles[] = {[VERDICT_SAME] = STYLE_GREEN,
                                   [VERDICT_INCONCLUSIVE] = STYLE_YELLOW,
                                   [VERDICT_FASTER] = STYLE_GREEN,
                                   [VERDICT_SLOWER] = STYLE_RED};
    const duel_outcome *outcome = report.outcome;
    const char *headline = headline_of(outcome);
    page to = {out, as_markdown};
    if (as_markdown) fprintf(out, "### gridbench duel: %s\n\n", headline);
    for (int who = 0; who < SIDES; who++) {
        fprintf(out, "%s%s: ", as_markdown ? "- " : "", duel_side_name(who));
        print_text(to, "%s", report.plan->sides[who].label);
        fputc('\n', out);
    }
    fputc('\n', out);
    print_rows(to, report);
    print_clocks(to, outcome);
    print_unmeasured(to, outcome);
    for (size_t i = 0; i < report.explained->count; i++)
        print_explanation(to, report.plan, &report.explained->items[i]);
    print_remarks(to, report);
    if (!as_markdown)
        fprintf(out,
                "%s%s%s: ", style_code(out, duel_was_stopped(outcome) ? STYLE_RED : styles[outcome->found]),
                headline, style_code(out, STYLE_PLAIN));
    print_conclusion(to, outcome);
}
