#include "measure/summary.h"

#include <string.h>

#include "measure/causes_summary.h"
#include "measure/cliffs.h"
#include "measure/comparable.h"
#include "measure/ranking.h"
#include "measure/sets.h"
#include "measure/sides.h"
#include "measure/sides_summary.h"
#include "support/table.h"
#include "support/terminal.h"

enum { MAX_RESULTS_IN_FULL = 120, MAX_REASONS = 3 };

/* Takes the line, which may hold a user's text. */
static void print_styled(FILE *out, style look, char *line) {
    char *printable = text_printable(line, strlen(line));
    fprintf(out, "%s%s%s\n", style_code(out, look), printable, style_code(out, STYLE_PLAIN));
    free(printable);
    free(line);
}

/* What follows the name of a solver whose queries were not timed in its process by our clock. */
static const struct {
    const char *clock, *mark, *meaning;
} clock_marks[] = {
    {"program", " (self-timed)",
     "self-timed: the program timed its own queries; the rest was timed through its pipes"},
    {"outside", " (from outside)", "from outside: its times include the pipes, and any start of a process"},
};

static const char *mark_of_clock(const char *clock) {
    for (size_t i = 0; clock && i < COUNT_OF(clock_marks); i++)
        if (strcmp(clock, clock_marks[i].clock) == 0) return clock_marks[i].mark;
    return "";
}

static const char *clock_mark(const run_result *result) { return mark_of_clock(result->clock); }

static void print_clocks(const result_list *ranked, FILE *out) {
    for (size_t i = 0; i < COUNT_OF(clock_marks); i++) {
        bool is_used = false;
        for (size_t k = 0; k < ranked->count; k++)
            is_used |= clock_mark(ranked->items[k]) == clock_marks[i].mark;
        if (is_used) print_styled(out, STYLE_DIM, text_copy(clock_marks[i].meaning));
    }
    bool are_alike = true;
    for (size_t i = 1; i < ranked->count; i++)
        are_alike &= on_same_clock(ranked->items[0], ranked->items[i], TIMING_QUERY);
    if (!are_alike) fputs("Times from different clocks are listed together, but not compared.\n", out);
}

static const run_result *fastest_exact(const run_workload *workload) {
    result_list ranked = rank_results(workload, main_timing_kind(workload));
    const run_result *fastest = NULL;
    for (size_t i = 0; !fastest && i < ranked.count; i++)
        if (ranked.items[i]->exact) fastest = ranked.items[i];
    LIST_FREE(&ranked);
    return fastest;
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

static bool has_column(const run_workload *workload, timing_kind kind) {
    if (kind == main_timing_kind(workload)) return false;
    for (size_t i = 0; i < workload->results.count; i++)
        if (workload->results.items[i]->timings[kind].samples.count > 0) return true;
    return false;
}

static bool has_preprocessing(const run_workload *workload) {
    for (size_t i = 0; i < workload->results.count; i++)
        if (workload->results.items[i]->preprocess.samples.count > 0) return true;
    return false;
}

static void add_time(table *rows, const run_timing *timing) {
    table_add(rows, "%s", timing->samples.count > 0 ? label_duration(timing->median).text : "-");
}

static void add_result(table *rows, const run_result *result, const run_result *best) {
    const run_workload *workload = result->workload;
    const run_timing *timing = main_timing(result);
    table_add(rows, "%s%s%s", result->solver, clock_mark(result), result->exact ? "" : " *");
    add_time(rows, timing);
    table_add(rows, timing->samples.count > 1 ? "%.0f%%" : "-",
              50 * (timing->high - timing->low) / timing->median);
    bool compares = best && on_same_clock(result, best, TIMING_QUERY);
    table_add(rows, compares ? "%.2fx" : "-", compares ? timing->median / main_timing(best)->median : 0);
    for (size_t i = 0; i < COUNT_OF(extra_columns); i++)
        if (has_column(workload, extra_columns[i].kind))
            add_time(rows, &result->timings[extra_columns[i].kind]);
    bool counted = result->counters.present && workload->queries > 0;
    table_add(rows, "%s",
              counted ? label_count(result->counters.totals[COUNTER_EXPANDED] / workload->queries).text
                      : "-");
    table_add(rows, isnan(result->bytes_peak) ? "-" : "%.1f",
              result->bytes_peak / workload->rows / workload->cols);
    if (!has_preprocessing(workload)) return;
    add_time(rows, &result->preprocess);
    table_add(rows, "%s", isnan(result->disk_bytes) ? "-" : label_bytes(result->disk_bytes).text);
}

static void print_coverage(const run_workload *workload, FILE *out) {
    const json_t *timing = json_object_get(workload->json, "timing");
    long long maps = json_integer_value(json_object_get(timing, "maps"));
    char *line;
    if (strcmp(workload->covers, "maps") == 0)
        line = text_format("+/- covers other queries and other maps like these %lld", maps);
    else if (strcmp(workload->covers, "queries") == 0)
        line = text_copy("+/- covers other queries, on this one map");
    else
        line = text_copy("+/- covers only the repeating of these same queries");
    print_styled(out, STYLE_DIM, line);
}

static void print_ranking(const run_workload *workload, FILE *out) {
    result_list ranked = rank_results(workload, main_timing_kind(workload));
    if (ranked.count == 0) return;

    const char *main_heading = strcmp(workload->task, "fields") == 0 ? "field"
                               : workload->queries > 0               ? "query"
                                                                     : "no route";
    table rows = table_create("lrrr", "solver", main_heading, "+/-", "vs best");
    for (size_t i = 0; i < COUNT_OF(extra_columns); i++)
        if (has_column(workload, extra_columns[i].kind)) table_add(&rows, "%s", extra_columns[i].heading);
    table_add(&rows, "expanded");
    table_add(&rows, "bytes/cell");
    if (has_preprocessing(workload)) {
        table_add(&rows, "preprocess");
        table_add(&rows, "on disk");
    }
    char alignment[16] = "l";
    memset(alignment + 1, 'r', rows.cells.count - 1);
    rows.alignment = alignment;
    const run_result *best = fastest_exact(workload);
    bool any_inexact = false;
    for (size_t i = 0; i < ranked.count; i++) {
        add_result(&rows, ranked.items[i], best);
        any_inexact |= !ranked.items[i]->exact;
    }
    table_print(&rows, out);
    print_coverage(workload, out);
    print_clocks(&ranked, out);
    if (any_inexact) fputs("* finds a route, not always the best one\n", out);
    table_free(&rows);
    LIST_FREE(&ranked);
}

static const char *reason_of(const run_result *result) {
    return result->reason ? result->reason : "no reason given";
}

/* A few skipped solvers get a line each, with the reason. Many share one line, without it. */
static void print_skipped(const run_workload *workload, FILE *out) {
    text_list names = {0}, reasons = {0};
    for (size_t i = 0; i < workload->results.count; i++) {
        const run_result *result = workload->results.items[i];
        if (result->status != RESULT_SKIPPED) continue;
        text_list_add(&names, result->solver);
        const char *reason = reason_of(result);
        text_list_take(&reasons, text_starts_with(reason, result->solver)
                                     ? text_copy(reason)
                                     : text_format("%s: %s", result->solver, reason));
    }
    if (names.count > 0) {
        char *list = names.count > MAX_REASONS ? text_list_join(&names, ", ")
                                               : text_list_join(&reasons, "\nskipped: ");
        print_styled(out, STYLE_DIM, text_format("skipped: %s", list));
        free(list);
    }
    text_list_free(&names);
    text_list_free(&reasons);
}

static void print_over_limits(const run_file *run, FILE *out) {
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (result->status == RESULT_TIME_LIMIT || result->status == RESULT_MEMORY_LIMIT)
            print_styled(out, STYLE_DIM,
                         text_format("%s on %s: %s (%s)", result->solver, result->workload->name,
                                     reason_of(result), result_status_names[result->status]));
        const char *note = json_string_value(json_object_get(result->json, "note"));
        if (note)
            print_styled(out, STYLE_DIM,
                         text_format("%s on %s: %s", result->solver, result->workload->name, note));
    }
}

static void print_in_full(const run_file *run, FILE *out) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        print_styled(out, STYLE_BOLD, text_copy(run->workloads.items[i].name));
        print_ranking(&run->workloads.items[i], out);
        print_skipped(&run->workloads.items[i], out);
        fputc('\n', out);
    }
}

static bool is_in_set(const run_workload *workload) { return json_object_get(workload->json, "set") != NULL; }

static int by_query_time(const void *left, const void *right) {
    const set_row *a = left, *b = right;
    if (a->maps != b->maps) return a->maps > b->maps ? -1 : 1;
    return (a->query_ns > b->query_ns) - (a->query_ns < b->query_ns);
}

static void print_set(set_summary *set, FILE *out) {
    print_styled(out, STYLE_BOLD,
                 text_format("The set %s%s%s", set->name, *set->variant ? ", " : "", set->variant));
    qsort(set->rows.items, set->rows.count, sizeof *set->rows.items, by_query_time);
    table rows = table_create("lrrrrr", "solver", "maps", "queries", "query", "prepare", "index");
    for (size_t i = 0; i < set->rows.count && set->rows.items[i].maps > 0; i++) {
        const set_row *row = &set->rows.items[i];
        table_add(&rows, "%s%s%s", row->solver, mark_of_clock(row->clock), row->exact ? "" : " (inexact)");
        table_add(&rows, "%zu", row->maps);
        table_add(&rows, "%s", label_count(row->queries).text);
        table_add(&rows, "%s", label_duration(row->query_ns).text);
        table_add(&rows, "%s", isnan(row->prepare_ns) ? "-" : label_duration(row->prepare_ns).text);
        table_add(&rows, "%s", isnan(row->index_bytes) ? "-" : label_bytes(row->index_bytes).text);
    }
    table_print(&rows, out);
    fputc('\n', out);
    table_free(&rows);
}

static void print_sets(const run_file *run, FILE *out) {
    set_summary_list sets = sets_summarize(run, NULL);
    bool any = false;
    for (size_t i = 0; i < sets.count; i++) {
        set_summary *set = &sets.items[i];
        if (!set->name || set->rows.count == 0 || !is_in_set(set->maps.items[0].workloads.items[0])) continue;
        print_set(set, out);
        any = true;
    }
    if (any) fputs("For speed-ups with their intervals, use `gridbench report --baseline SOLVER`.\n\n", out);
    set_summaries_free(&sets);
}

static void print_skipped_files(const run_file *run, FILE *out) {
    const json_t *skipped = json_object_get(run->json, "skipped_files");
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const char *file = json_string_value(json_object_get(json_array_get(skipped, i), "file"));
        print_styled(out, STYLE_YELLOW, text_format("Not read, and so left out: %s", file));
    }
}

/* A workload that is in a set or among the cliffs, or whose fastest solver is in the "graph or grid?" table,
 * is left to that table. */
static void print_in_brief(const run_file *run, FILE *out) {
    table rows = table_create("llr", "workload", "fastest exact solver", "time");
    size_t headings = rows.cells.count;
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        const run_result *best = fastest_exact(workload);
        if (!best || is_in_set(workload) || is_cliff_workload(workload)) continue;
        if (is_textbook_result(best) && has_both_sides(workload)) continue;
        table_add(&rows, "%s", workload->name);
        table_add(&rows, "%s%s", best->solver, clock_mark(best));
        table_add(&rows, "%s", label_duration(main_timing(best)->median).text);
    }
    if (rows.cells.count > headings) {
        table_print(&rows, out);
        fputc('\n', out);
    }
    table_free(&rows);
}

void summary_print(const run_file *run, bool in_full, FILE *out) {
    if (in_full || run->results.count <= MAX_RESULTS_IN_FULL) {
        print_in_full(run, out);
    } else {
        print_in_brief(run, out);
    }
    print_graph_or_grid(run, out);
    print_sets(run, out);
    print_cliffs(run, out);
    print_causes(run, in_full ? SIZE_MAX : MAX_RESULTS_IN_FULL, out);
    print_over_limits(run, out);
    print_skipped_files(run, out);
    size_t counts[RESULT_MEMORY_LIMIT + 1] = {0};
    for (size_t i = 0; i < run->results.count; i++) counts[run->results.items[i].status]++;
    fprintf(out, "%zu checked and timed, %zu skipped, %zu over a limit.\n", counts[RESULT_OK],
            counts[RESULT_SKIPPED], counts[RESULT_TIME_LIMIT] + counts[RESULT_MEMORY_LIMIT]);
}
