#include "measure/cliffs.h"

#include <string.h>

#include <gridbench/pathfinder.h>

#include "measure/ranking.h"
#include "support/table.h"
#include "support/terminal.h"

/* A loss by more than this is listed even if the samples leave it in doubt. */
#define CLIFF_RATIO 1.25

typedef struct {
    const run_result *result, *rival;
    timing_kind kind;
    double ratio;
    bool is_clear;
} loss;
typedef LIST(loss) loss_list;

bool is_cliff_workload(const run_workload *workload) {
    const json_t *sweeps = json_object_get(workload->json, "sweeps");
    for (size_t i = 0; i < json_array_size(sweeps); i++)
        if (strcmp(json_string_value(json_array_get(sweeps, i)), "cliffs") == 0) return true;
    return false;
}

static const char *chosen_by(const run_result *result) {
    const char *chosen = json_string_value(json_object_get(result->json, "chosen"));
    return chosen ? chosen : result->solver;
}

/* The solver that it chose is no rival: any gap between the two is noise. */
static bool is_rival(const run_result *other, const run_result *result) {
    return other->exact && gb_solver_find(other->solver) && (result->indexed || !other->indexed) &&
           strcmp(chosen_by(other), chosen_by(result)) != 0;
}

static const run_result *fastest_rival(const run_result *result, timing_kind kind) {
    result_list ranked = rank_results(result->workload, kind);
    const run_result *rival = NULL;
    for (size_t i = 0; !rival && i < ranked.count; i++)
        if (is_rival(ranked.items[i], result)) rival = ranked.items[i];
    LIST_FREE(&ranked);
    return rival;
}

/* Returns how many comparisons there were. */
static size_t find_losses(const run_file *run, const ranking_rule *rule, const char *solver,
                          loss_list *losses) {
    static const timing_kind kinds[] = {TIMING_QUERY, TIMING_UNREACHABLE};
    size_t compared = 0;
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (strcmp(result->solver, solver) != 0 || !is_cliff_workload(result->workload)) continue;
        for (const timing_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
            const run_result *rival = has_timing(result, *kind) ? fastest_rival(result, *kind) : NULL;
            if (!rival) continue;
            compared++;
            loss found = {result, rival, *kind, result->timings[*kind].median / rival->timings[*kind].median,
                          is_clearly_faster(rule, *kind, rival, result)};
            if (found.is_clear || found.ratio > CLIFF_RATIO) LIST_PUSH(losses, found);
        }
    }
    return compared;
}

static int by_falling_ratio(const void *left, const void *right) {
    const loss *a = left, *b = right;
    return (a->ratio < b->ratio) - (a->ratio > b->ratio);
}

static void print_losses(loss_list *losses, FILE *out) {
    qsort(losses->items, losses->count, sizeof *losses->items, by_falling_ratio);
    table rows = table_create("lllrlr", "workload", "queries", "chose", "time", "beaten by", "ratio");
    bool any_unclear = false;
    for (const loss *each = losses->items; each < losses->items + losses->count; each++) {
        table_add(&rows, "%s", each->result->workload->name);
        table_add(&rows, each->kind == TIMING_QUERY ? "with a route" : "no route");
        table_add(&rows, "%s", chosen_by(each->result));
        table_add(&rows, "%s", label_duration(each->result->timings[each->kind].median).text);
        table_add(&rows, "%s", each->rival->solver);
        table_add(&rows, "%s%.2fx", each->is_clear ? "" : "? ", each->ratio);
        any_unclear |= !each->is_clear;
    }
    table_print(&rows, out);
    table_free(&rows);
    if (any_unclear) fputs("? the samples leave it in doubt\n", out);
}

static void print_cliffs_of(const run_file *run, const ranking_rule *rule, const char *solver,
                            const char *rivals, FILE *out) {
    loss_list losses = {0};
    size_t compared = find_losses(run, rule, solver, &losses), steep = 0;
    for (size_t i = 0; i < losses.count; i++) steep += losses.items[i].ratio > CLIFF_RATIO;
    if (compared > 0) {
        fprintf(
            out,
            "%sCliffs of %s.%s It took over %g times as long as the fastest %s in %zu of %zu comparisons.\n",
            style_code(out, STYLE_BOLD), solver, style_code(out, STYLE_PLAIN), CLIFF_RATIO, rivals, steep,
            compared);
        if (losses.count > 0) print_losses(&losses, out);
        fputc('\n', out);
    }
    LIST_FREE(&losses);
}

void print_cliffs(const run_file *run, FILE *out) {
    bool any = false;
    for (size_t i = 0; i < run->workloads.count; i++) any |= is_cliff_workload(&run->workloads.items[i]);
    if (!any) return;
    ranking_rule rule = ranking_rule_for(run);
    print_cliffs_of(run, &rule, "auto", "exact solver without an index", out);
    print_cliffs_of(run, &rule, "auto-indexed", "exact solver", out);
}
