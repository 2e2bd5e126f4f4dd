#include "measure/summary.h"

#include <string.h>

#include "measure/estimate.h"
#include "measure/sides.h"
#include "support/table.h"
#include "support/terminal.h"

enum { MOST_RESULTS_IN_FULL = 120, FEWEST_SAMPLES_TO_JUDGE = 5 };

static void print_heading(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text));
    fprintf(out, "%s%s%s\n", style_code(out, STYLE_BOLD), printable, style_code(out, STYLE_PLAIN));
    free(printable);
}

static void print_and_free(table *rows, FILE *out) {
    table_print(rows, out);
    table_free(rows);
    fputc('\n', out);
}

/* The time that a result is ranked by; NULL unless it is on this workload and was timed. */
static const run_timing *main_timing(const run_result *result, const run_workload *load) {
    if (result->workload != load) return NULL;
    const run_timing *timing = &result->timings[load->queries > 0 ? TIMING_QUERY : TIMING_UNREACHABLE];
    return timing->samples.count > 0 ? timing : NULL;
}

static const run_result *faster_of(const run_result *best, const run_result *other,
                                   const run_workload *load) {
    if (!main_timing(other, load)) return best;
    return best && main_timing(best, load)->median <= main_timing(other, load)->median ? best : other;
}

static const run_result *fastest_exact(const run_file *run, const run_workload *load) {
    const run_result *best = NULL;
    for (size_t i = 0; i < run->results.count; i++)
        if (run->results.items[i].exact) best = faster_of(best, &run->results.items[i], load);
    return best;
}

/* ---- A table for each workload ------------------------------------------------------------ */

/* The timings that get a column, besides the main one, if any solver has them. */
static const struct {
    timing_kind kind;
    const char *heading;
} extra_columns[] = {{TIMING_UNREACHABLE, "no route"},
                     {TIMING_EDIT, "edit"},
                     {TIMING_PREPARE, "prepare"},
                     {TIMING_FIRST_QUERY, "first"},
                     {TIMING_PROCESS, "process"}};

static bool has_column(const run_file *run, const run_workload *load, timing_kind kind) {
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        const run_timing *ranked = main_timing(result, load);
        if (ranked && ranked != &result->timings[kind] && result->timings[kind].samples.count > 0)
            return true;
    }
    return false;
}

static void add_time(table *rows, const run_timing *timing) {
    table_add(rows, "%s", timing->samples.count > 0 ? label_duration(timing->median).text : "-");
}

static void add_result(table *rows, const run_file *run, const run_result *result, const run_result *best) {
    const run_workload *load = result->workload;
    const run_timing *timing = main_timing(result, load);
    table_add(rows, "%s%s", result->solver, result->exact ? "" : " *");
    add_time(rows, timing);
    table_add(rows, timing->samples.count > 1 ? "%.0f%%" : "-",
              50 * (timing->high - timing->low) / timing->median);
    table_add(rows, best ? "%.2fx" : "-", best ? timing->median / main_timing(best, load)->median : 0);
    for (size_t i = 0; i < COUNT_OF(extra_columns); i++)
        if (has_column(run, load, extra_columns[i].kind))
            add_time(rows, &result->timings[extra_columns[i].kind]);
    bool counted = result->counters.present && load->queries > 0;
    table_add(rows, "%s",
              counted ? label_count(result->counters.totals[COUNTER_EXPANDED] / load->queries).text : "-");
    table_add(rows, isnan(result->bytes_peak) ? "-" : "%.1f", result->bytes_peak / load->rows / load->cols);
}

static int by_main_timing(const void *left, const void *right) {
    const run_result *a = *(const run_result *const *)left, *b = *(const run_result *const *)right;
    double gap = main_timing(a, a->workload)->median - main_timing(b, b->workload)->median;
    return (gap > 0) - (gap < 0);
}

static void print_ranking(const run_file *run, const run_workload *load, FILE *out) {
    LIST(const run_result *) ranked = {0};
    for (size_t i = 0; i < run->results.count; i++)
        if (main_timing(&run->results.items[i], load)) LIST_PUSH(&ranked, &run->results.items[i]);
    if (ranked.count == 0) return;
    qsort(ranked.items, ranked.count, sizeof *ranked.items, by_main_timing);

    const char *timed = strcmp(load->task, "fields") == 0 ? "field"
                        : load->queries > 0               ? "query"
                                                          : "no route";
    table rows = table_create("lrrr", "solver", timed, "+/-", "vs best");
    for (size_t i = 0; i < COUNT_OF(extra_columns); i++)
        if (has_column(run, load, extra_columns[i].kind)) table_add(&rows, "%s", extra_columns[i].heading);
    table_add(&rows, "expanded");
    table_add(&rows, "bytes/cell");
    char alignment[16] = "l";
    memset(alignment + 1, 'r', rows.cells.count - 1);
    rows.alignment = alignment;
    const run_result *best = fastest_exact(run, load);
    bool any_inexact = false;
    for (size_t i = 0; i < ranked.count; i++) {
        add_result(&rows, run, ranked.items[i], best);
        any_inexact |= !ranked.items[i]->exact;
    }
    table_print(&rows, out);
    if (any_inexact) fputs("* finds a route, not always the best one\n", out);
    table_free(&rows);
    LIST_FREE(&ranked);
}

/* Those over a limit always; those that were skipped only if `in_full`. */
static void print_untimed(const run_file *run, const run_workload *load, bool in_full, FILE *out) {
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->workload != load || result->status == RESULT_OK) continue;
        if (result->status == RESULT_SKIPPED && !in_full) continue;
        char *line = text_format("%s: %s%s%s: %s", result_status_names[result->status], result->solver,
                                 in_full ? "" : " on ", in_full ? "" : load->name,
                                 result->reason ? result->reason : "");
        char *printable = text_printable(line, strlen(line));
        fprintf(out, "%s%s%s\n", style_code(out, STYLE_DIM), printable, style_code(out, STYLE_PLAIN));
        free(printable);
        free(line);
    }
}

static void print_in_full(const run_file *run, FILE *out) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        print_heading(out, run->workloads.items[i].name);
        print_ranking(run, &run->workloads.items[i], out);
        print_untimed(run, &run->workloads.items[i], true, out);
        fputc('\n', out);
    }
}

static void print_in_brief(const run_file *run, FILE *out) {
    table rows = table_create("llr", "workload", "fastest exact solver", "time");
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *load = &run->workloads.items[i];
        const run_result *best = fastest_exact(run, load);
        table_add(&rows, "%s", load->name);
        table_add(&rows, "%s", best ? best->solver : "-");
        table_add(&rows, "%s", best ? label_duration(main_timing(best, load)->median).text : "-");
    }
    table_print(&rows, out);
    table_free(&rows);
    for (size_t i = 0; i < run->workloads.count; i++)
        print_untimed(run, &run->workloads.items[i], false, out);
    fputc('\n', out);
}

/* ---- Graph or grid? ----------------------------------------------------------------------- */

typedef struct {
    size_t wins[SIDE_NEITHER + 1];
    sample_list query_ratios, prepare_ratios, byte_ratios; /* graph over grid */
} tally;

/* The fastest of each side with this search. False unless both are there. */
static bool find_rivals(const run_file *run, const run_workload *load, const char *search,
                        const run_result *best[2]) {
    best[SIDE_GRAPH] = best[SIDE_GRID] = NULL;
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->workload != load) continue;
        side taken = textbook_side(result->solver, result->representation, result->search);
        if (taken != SIDE_NEITHER && strcmp(result->search, search) == 0)
            best[taken] = faster_of(best[taken], result, load);
    }
    return best[SIDE_GRAPH] && best[SIDE_GRID];
}

static void add_ratio(sample_list *ratios, double ratio) {
    if (isfinite(ratio) && ratio > 0) LIST_PUSH(ratios, ratio);
}

/* A side wins only if the two intervals do not meet. */
static void add_match(table *rows, tally *score, const run_workload *load, const run_result *const best[2]) {
    const run_timing *graph = main_timing(best[SIDE_GRAPH], load), *grid = main_timing(best[SIDE_GRID], load);
    side winner = graph->high < grid->low ? SIDE_GRAPH : grid->high < graph->low ? SIDE_GRID : SIDE_NEITHER;
    if (graph->samples.count < FEWEST_SAMPLES_TO_JUDGE) winner = SIDE_NEITHER;
    double ratio = graph->median / grid->median;
    score->wins[winner]++;
    add_ratio(&score->query_ratios, ratio);
    add_ratio(&score->prepare_ratios, best[SIDE_GRAPH]->timings[TIMING_PREPARE].median /
                                          best[SIDE_GRID]->timings[TIMING_PREPARE].median);
    add_ratio(&score->byte_ratios, best[SIDE_GRAPH]->bytes_peak / best[SIDE_GRID]->bytes_peak);
    if (winner == SIDE_NEITHER)
        table_add(rows, "too close");
    else
        table_add(rows, winner == SIDE_GRID ? "grid %.2fx" : "graph %.2fx",
                  winner == SIDE_GRID ? ratio : 1 / ratio);
}

static void add_matches(table *rows, tally *score, const run_file *run, const run_workload *load) {
    const run_result *best[2];
    bool any = false;
    for (const char *const *search = textbook_searches; *search; search++)
        any |= find_rivals(run, load, *search, best);
    if (!any) return;
    table_add(rows, "%s", load->name);
    for (const char *const *search = textbook_searches; *search; search++) {
        if (find_rivals(run, load, *search, best))
            add_match(rows, score, load, best);
        else
            table_add(rows, "-");
    }
}

static double mean_ratio(const sample_list *ratios) {
    return geometric_mean_of(ratios->items, ratios->count);
}

static void print_graph_or_grid(const run_file *run, FILE *out) {
    const char *const *search = textbook_searches;
    table rows = table_create("lllll", "workload", search[0], search[1], search[2], search[3]);
    tally score = {0};
    for (size_t i = 0; i < run->workloads.count; i++)
        add_matches(&rows, &score, run, &run->workloads.items[i]);
    if (score.query_ratios.count > 0) {
        print_heading(out,
                      "Graph or grid? The faster at one search, of the best stored graph and the best grid:");
        table_print(&rows, out);
        fprintf(
            out,
            "\nGrid %zu, graph %zu, too close to call %zu. On average the graph takes %.2fx the grid's time\n"
            "for a query, %.1fx its time to prepare, and %.1fx its memory.\n\n",
            score.wins[SIDE_GRID], score.wins[SIDE_GRAPH], score.wins[SIDE_NEITHER],
            mean_ratio(&score.query_ratios), mean_ratio(&score.prepare_ratios),
            mean_ratio(&score.byte_ratios));
    }
    table_free(&rows);
    LIST_FREE(&score.query_ratios);
    LIST_FREE(&score.prepare_ratios);
    LIST_FREE(&score.byte_ratios);
}

void summary_print(const run_file *run, bool in_full, FILE *out) {
    (in_full || run->results.count <= MOST_RESULTS_IN_FULL ? print_in_full : print_in_brief)(run, out);
    print_graph_or_grid(run, out);
    size_t counts[RESULT_MEMORY_LIMIT + 1] = {0};
    for (size_t i = 0; i < run->results.count; i++) counts[run->results.items[i].status]++;
    fprintf(out, "%zu checked and timed, %zu skipped, %zu over a limit.\n", counts[RESULT_OK],
            counts[RESULT_SKIPPED], counts[RESULT_TIME_LIMIT] + counts[RESULT_MEMORY_LIMIT]);
}

/* ---- A plan ------------------------------------------------------------------------------- */

void summary_print_plan(const bench_plan *plan, FILE *out) {
    table rows = table_create("lrrr", "workload", "solvers", "time", "memory");
    for (size_t i = 0; i < plan->workloads.count; i++) {
        if (!plan_includes(plan, i)) continue;
        estimate cost = estimate_workload(plan, i);
        table_add(&rows, "%s", plan->workloads.items[i].name);
        table_add(&rows, "%zu", plan->assignments.items[i].entries.count);
        table_add(&rows, "%s", label_duration(cost.seconds * 1e9).text);
        table_add(&rows, "%s", label_bytes(cost.bytes).text);
    }
    print_and_free(&rows, out);
    estimate total = estimate_plan(plan);
    fprintf(out, "Expect about %s, and %s of memory. Nothing was run.\n",
            label_duration(total.seconds * 1e9).text, label_bytes(total.bytes).text);
}

json_t *summary_plan_json(const bench_plan *plan) {
    json_t *workloads = json_array();
    for (size_t i = 0; i < plan->workloads.count; i++) {
        if (!plan_includes(plan, i)) continue;
        const assignment *task = &plan->assignments.items[i];
        json_t *solvers = json_array();
        for (size_t k = 0; k < task->entries.count; k++)
            json_array_append_new(solvers,
                                  json_text(plan->solvers.items[task->entries.items[k].solver].name));
        estimate cost = estimate_workload(plan, i);
        json_array_append_new(workloads,
                              json_pack("{so so sf so}", "name", json_text(plan->workloads.items[i].name),
                                        "solvers", solvers, "seconds", cost.seconds, "bytes",
                                        json_quantity(round(cost.bytes))));
    }
    estimate total = estimate_plan(plan);
    return json_pack("{sf so so}", "seconds", total.seconds, "bytes", json_quantity(round(total.bytes)),
                     "workloads", workloads);
}
