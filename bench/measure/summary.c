#include "measure/summary.h"

#include <string.h>

#include "measure/ranking.h"
#include "measure/sides.h"
#include "support/table.h"
#include "support/terminal.h"

enum { MAX_RESULTS_IN_FULL = 120, MAX_REASONS = 3 };

static void print_heading(FILE *out, const char *text) {
    char *printable = text_printable(text, strlen(text));
    fprintf(out, "%s%s%s\n", style_code(out, STYLE_BOLD), printable, style_code(out, STYLE_PLAIN));
    free(printable);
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

/* Takes the line. */
static void print_note(FILE *out, char *line) {
    char *printable = text_printable(line, strlen(line));
    fprintf(out, "%s%s%s\n", style_code(out, STYLE_DIM), printable, style_code(out, STYLE_PLAIN));
    free(printable);
    free(line);
}

static const char *reason_of(const run_result *result) {
    return result->reason ? result->reason : "no reason given";
}

/* A few get their reasons; many get one line. */
static void print_skipped(const run_file *run, const run_workload *load, FILE *out) {
    text_list names = {0}, reasons = {0};
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->workload != load || result->status != RESULT_SKIPPED) continue;
        text_list_add(&names, result->solver);
        const char *reason = reason_of(result);
        text_list_take(&reasons, text_starts_with(reason, result->solver)
                                     ? text_copy(reason)
                                     : text_format("%s: %s", result->solver, reason));
    }
    if (names.count > 0) {
        char *list = names.count > MAX_REASONS ? text_list_join(&names, ", ")
                                               : text_list_join(&reasons, "\nskipped: ");
        print_note(out, text_format("skipped: %s", list));
        free(list);
    }
    text_list_free(&names);
    text_list_free(&reasons);
}

static void print_over_limits(const run_file *run, FILE *out) {
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->status == RESULT_TIME_LIMIT || result->status == RESULT_MEMORY_LIMIT)
            print_note(out, text_format("%s on %s: %s (%s)", result->solver, result->workload->name,
                                        reason_of(result), result_status_names[result->status]));
    }
}

static void print_in_full(const run_file *run, FILE *out) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        print_heading(out, run->workloads.items[i].name);
        print_ranking(run, &run->workloads.items[i], out);
        print_skipped(run, &run->workloads.items[i], out);
        fputc('\n', out);
    }
}

/* A workload that a textbook solver wins is left to "graph or grid?". */
static void print_in_brief(const run_file *run, FILE *out) {
    table rows = table_create("llr", "workload", "fastest exact solver", "time");
    size_t headings = rows.cells.count;
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *load = &run->workloads.items[i];
        const run_result *best = fastest_exact(run, load);
        if (!best) continue;
        bool is_textbook = textbook_side(best->solver, best->representation, best->search) != SIDE_NEITHER;
        if (is_textbook && sides_meet(run, load)) continue;
        table_add(&rows, "%s", load->name);
        table_add(&rows, "%s", best->solver);
        table_add(&rows, "%s", label_duration(main_timing(best, load)->median).text);
    }
    if (rows.cells.count > headings) {
        table_print(&rows, out);
        fputc('\n', out);
    }
    table_free(&rows);
}

void summary_print(const run_file *run, bool in_full, FILE *out) {
    (in_full || run->results.count <= MAX_RESULTS_IN_FULL ? print_in_full : print_in_brief)(run, out);
    sides_print_contest(run, out);
    print_over_limits(run, out);
    size_t counts[RESULT_MEMORY_LIMIT + 1] = {0};
    for (size_t i = 0; i < run->results.count; i++) counts[run->results.items[i].status]++;
    fprintf(out, "%zu checked and timed, %zu skipped, %zu over a limit.\n", counts[RESULT_OK],
            counts[RESULT_SKIPPED], counts[RESULT_TIME_LIMIT] + counts[RESULT_MEMORY_LIMIT]);
}
