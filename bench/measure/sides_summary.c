#include "measure/sides_summary.h"

#include <string.h>

#include "measure/comparable.h"
#include "measure/sides.h"
#include "support/table.h"
#include "support/terminal.h"

typedef struct {
    size_t wins[SIDE_NEITHER + 1];
    sample_list query_ratios, prepare_ratios, byte_ratios; /* graph over grid */
} side_totals;

bool has_both_sides(const run_workload *workload) {
    const ranking_rule any_rule = {0};
    for (size_t i = 0; i < TEXTBOOK_SEARCH_COUNT; i++)
        if (compare_sides(&any_rule, workload, main_timing_kind(workload), textbook_searches[i]).graph)
            return true;
    return false;
}

static double graph_over_grid(side_comparison sides) {
    return main_timing(sides.graph)->median / main_timing(sides.grid)->median;
}

static void add_winner(table *rows, side_comparison sides) {
    bool enough_samples = have_enough_samples(main_timing(sides.graph), main_timing(sides.grid));
    switch (sides.winner) {
    case SIDE_GRAPH: table_add(rows, "graph %.2fx", 1 / graph_over_grid(sides)); break;
    case SIDE_GRID: table_add(rows, "grid %.2fx", graph_over_grid(sides)); break;
    case SIDE_NEITHER: table_add(rows, enough_samples ? "too close" : "few samples"); break;
    }
}

static void print_question(const char *compared, FILE *out) {
    fprintf(out, "%sGraph or grid?%s The best stored graph against the best grid, %s:\n",
            style_code(out, STYLE_BOLD), style_code(out, STYLE_PLAIN), compared);
}

/* ---- At each search ----------------------------------------------------------------------- */

static void add_ratio(sample_list *ratios, double ratio) {
    if (isfinite(ratio) && ratio > 0) LIST_PUSH(ratios, ratio);
}

static double mean_ratio(const sample_list *ratios) {
    return geometric_mean_of(ratios->items, ratios->count);
}

static void add_to_totals(side_totals *totals, side_comparison sides) {
    const run_result *graph = sides.graph, *grid = sides.grid;
    totals->wins[sides.winner]++;
    add_ratio(&totals->query_ratios, graph_over_grid(sides));
    add_ratio(&totals->prepare_ratios,
              graph->timings[TIMING_PREPARE].median / grid->timings[TIMING_PREPARE].median);
    add_ratio(&totals->byte_ratios, graph->bytes_peak / grid->bytes_peak);
}

/* A plug-in may prepare nothing, and its memory may be unknown. */
static void print_totals(const side_totals *totals, FILE *out) {
    fprintf(out,
            "\nGrid %zu, graph %zu, undecided %zu. On average the graph takes %.2fx the grid's time\n"
            "for a query",
            totals->wins[SIDE_GRID], totals->wins[SIDE_GRAPH], totals->wins[SIDE_NEITHER],
            mean_ratio(&totals->query_ratios));
    if (totals->prepare_ratios.count > 0)
        fprintf(out, ", %.1fx its time to prepare", mean_ratio(&totals->prepare_ratios));
    if (totals->byte_ratios.count > 0)
        fprintf(out, ", and %.1fx its memory", mean_ratio(&totals->byte_ratios));
    fputs(".\n\n", out);
}

static bool print_each_search(const run_file *run, const ranking_rule *rule, FILE *out) {
    const char *const *searches = textbook_searches;
    table rows = table_create("lllll", "workload", searches[0], searches[1], searches[2], searches[3]);
    side_totals totals = {0};
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        if (!has_both_sides(workload)) continue;
        table_add(&rows, "%s", workload->name);
        for (size_t k = 0; k < TEXTBOOK_SEARCH_COUNT; k++) {
            side_comparison sides = compare_sides(rule, workload, main_timing_kind(workload), searches[k]);
            if (!sides.graph) {
                table_add(&rows, "-");
                continue;
            }
            add_winner(&rows, sides);
            add_to_totals(&totals, sides);
        }
    }
    bool has_rows = totals.query_ratios.count > 0;
    if (has_rows) {
        print_question("at each search", out);
        table_print(&rows, out);
        print_totals(&totals, out);
    }
    table_free(&rows);
    LIST_FREE(&totals.query_ratios);
    LIST_FREE(&totals.prepare_ratios);
    LIST_FREE(&totals.byte_ratios);
    return has_rows;
}

/* ---- At any exact search ------------------------------------------------------------------ */

static bool print_any_search(const run_file *run, const ranking_rule *rule, FILE *out) {
    table rows = table_create("llll", "workload", "best graph", "best grid", "faster");
    size_t headings = rows.cells.count;
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        side_comparison best = compare_best_of_sides(rule, workload, main_timing_kind(workload));
        if (!best.graph) continue;
        table_add(&rows, "%s", workload->name);
        table_add(&rows, "%s", best.graph->solver);
        table_add(&rows, "%s", best.grid->solver);
        add_winner(&rows, best);
    }
    bool has_rows = rows.cells.count > headings;
    if (has_rows) {
        print_question("at any exact search, tuned solvers aside", out);
        table_print(&rows, out);
        fputc('\n', out);
    }
    table_free(&rows);
    return has_rows;
}

/* ---- With the edits ----------------------------------------------------------------------- */

static double time_with_edits(const run_result *result) {
    return main_timing(result)->median +
           edits_for_a_query(result->workload) * result->timings[TIMING_EDIT].median;
}

/* Among the exact solvers that have the same clock as `like`. NULL if there is none. */
static const run_result *best_with_edits(const run_result *like, solver_side side) {
    const run_workload *workload = like->workload;
    const run_result *best = NULL;
    for (size_t i = 0; i < workload->results.count; i++) {
        const run_result *result = workload->results.items[i];
        bool is_timed = has_timing(result, main_timing_kind(workload)) && has_timing(result, TIMING_EDIT);
        if (!is_timed || !result->exact || side_of(result) != side) continue;
        if (!on_same_clock(result, like, TIMING_QUERY)) continue;
        if (!best || time_with_edits(result) < time_with_edits(best)) best = result;
    }
    return best;
}

/* A graph that wins at queries can lose more than that on the edits between them. */
static void print_with_edits(const run_file *run, const ranking_rule *rule, FILE *out) {
    table rows = table_create("lrlrlr", "workload", "edits", "best graph", "time", "best grid", "time");
    size_t headings = rows.cells.count;
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        const run_result *like = compare_sides(rule, workload, main_timing_kind(workload), NULL).graph;
        if (!like) continue;
        const run_result *graph = best_with_edits(like, SIDE_GRAPH), *grid = best_with_edits(like, SIDE_GRID);
        if (!graph || !grid) continue;
        table_add(&rows, "%s", workload->name);
        table_add(&rows, "%.1f", edits_for_a_query(workload));
        table_add(&rows, "%s", graph->solver);
        table_add(&rows, "%s", label_duration(time_with_edits(graph)).text);
        table_add(&rows, "%s", grid->solver);
        table_add(&rows, "%s", label_duration(time_with_edits(grid)).text);
    }
    if (rows.cells.count > headings) {
        fputs("Those verdicts leave out the time of edits. A query with its edits takes, by the medians:\n",
              out);
        table_print(&rows, out);
        fputc('\n', out);
    }
    table_free(&rows);
}

/* ---- Solvers that chose their own side ---------------------------------------------------- */

static bool has_rival(const run_result *result) {
    const run_workload *workload = result->workload;
    timing_kind kind = main_timing_kind(workload);
    for (size_t i = 0; i < workload->results.count; i++) {
        const run_result *other = workload->results.items[i];
        bool is_opposed = side_of(other) != SIDE_NEITHER && side_of(other) != side_of(result);
        if (is_opposed && has_timing(other, kind) && on_same_clock(result, other, kind)) return true;
    }
    return false;
}

static void add_once(text_list *names, const run_result *result) {
    char *name = text_format("%s (%s)", result->solver, side_of(result) == SIDE_GRAPH ? "graph" : "grid");
    bool is_known = false;
    for (size_t i = 0; i < names->count; i++) is_known |= strcmp(names->items[i], name) == 0;
    if (!is_known) text_list_add(names, name);
    free(name);
}

static void print_own_sides(const run_file *run, FILE *out) {
    text_list names = {0};
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->status != RESULT_OK || is_textbook_result(result)) continue;
        if (side_of(result) != SIDE_NEITHER && has_rival(result)) add_once(&names, result);
    }
    if (names.count > 0) {
        char *list = text_list_join(&names, ", "), *printable = text_printable(list, strlen(list));
        fprintf(out,
                "On the side that they name: %s.\n"
                "Their code differs too, so a gap may not be the representation's doing.\n\n",
                printable);
        free(printable);
        free(list);
    }
    text_list_free(&names);
}

void print_graph_or_grid(const run_file *run, FILE *out) {
    ranking_rule rule = ranking_rule_for(run);
    bool printed = print_each_search(run, &rule, out);
    printed |= print_any_search(run, &rule, out);
    if (!printed) return;
    print_with_edits(run, &rule, out);
    print_own_sides(run, out);
}
