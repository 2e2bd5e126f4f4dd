#include "measure/sets.h"

#include <string.h>

#include "measure/comparable.h"
#include "measure/ranking.h"
#include "support/files.h"

static double number_or(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

static bool is_same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

/* ---- Which workloads go together ---------------------------------------------------------- */

static char *set_name_of(const run_workload *workload) {
    const char *set = json_text_at(workload->json, "set"), *family = json_text_at(workload->json, "family");
    const char *map = json_text_at(workload->json, "map");
    if (set || family) return text_copy(set ? set : family);
    char *folder = path_folder(map ? map : "");
    const char *last = path_name(folder);
    char *name = text_copy(last[strspn(last, ".")] ? last : "files");
    free(folder);
    return name;
}

static set_summary *find_or_add_set(set_summary_list *sets, const char *name, const char *variant) {
    for (size_t i = 0; i < sets->count; i++)
        if (is_same_text(sets->items[i].name, name) && is_same_text(sets->items[i].variant, variant))
            return &sets->items[i];
    LIST_PUSH(sets, (set_summary){.name = name ? text_copy(name) : NULL, .variant = variant});
    return &sets->items[sets->count - 1];
}

static set_map *find_or_add_map(set_summary *set, const char *name) {
    for (size_t i = 0; i < set->maps.count; i++)
        if (strcmp(set->maps.items[i].name, name) == 0) return &set->maps.items[i];
    LIST_PUSH(&set->maps, (set_map){.name = name});
    return &set->maps.items[set->maps.count - 1];
}

static void add_row_once(set_summary *set, const char *solver) {
    for (size_t i = 0; i < set->rows.count; i++)
        if (strcmp(set->rows.items[i].solver, solver) == 0) return;
    LIST_PUSH(&set->rows, (set_row){.solver = solver});
}

static void add_workload(set_summary *set, const run_workload *workload) {
    const char *path = json_text_at(workload->json, "map");
    set_map *map = find_or_add_map(set, path ? path : workload->name);
    LIST_PUSH(&map->workloads, workload);
    for (size_t i = 0; i < workload->results.count; i++)
        if (has_timing(workload->results.items[i], TIMING_QUERY))
            add_row_once(set, workload->results.items[i]->solver);
}

/* ---- One solver on one map ---------------------------------------------------------------- */

/* Means over the map's queries. */
typedef struct {
    const run_result *first; /* NULL unless the solver was timed on all of the map's workloads */
    double queries;
    mean_estimate query_ns;
    double prepare_ns, index_bytes, peak_bytes, suboptimality, worst_suboptimality;
} map_figures;

/* A GPPC entry does part of its preparing in a process of its own, and leaves its index on the disk. */
static void add_result(map_figures *figures, const run_result *result, double share) {
    const run_timing *query = &result->timings[TIMING_QUERY];
    figures->query_ns.mean += share * query->median;
    figures->query_ns.low += share * query->low;
    figures->query_ns.high += share * query->high;
    double preprocess_ns = result->preprocess.samples.count > 0 ? result->preprocess.median : 0;
    figures->prepare_ns += share * (result->timings[TIMING_PREPARE].median + preprocess_ns);
    figures->index_bytes += share * fmax(result->bytes_held, result->disk_bytes);
    figures->peak_bytes += share * number_or(result->json, "estimated_bytes_peak", result->bytes_peak);
    const json_t *ratios = json_object_get(result->json, "suboptimality");
    double unrecorded = result->exact ? 1 : NAN;
    figures->suboptimality += share * number_or(ratios, "mean", unrecorded);
    figures->worst_suboptimality = fmax(figures->worst_suboptimality, number_or(ratios, "worst", unrecorded));
}

static map_figures figures_on(const set_map *map, const char *solver) {
    map_figures figures = {.worst_suboptimality = NAN};
    for (size_t i = 0; i < map->workloads.count; i++)
        figures.queries += (double)map->workloads.items[i]->queries;
    for (size_t i = 0; solver && i < map->workloads.count; i++) {
        const run_result *result = run_workload_find_result(map->workloads.items[i], solver);
        if (!result || !has_timing(result, TIMING_QUERY)) return (map_figures){0};
        if (i == 0) figures.first = result;
        add_result(&figures, result, (double)result->workload->queries / figures.queries);
    }
    return figures;
}

/* ---- One solver on one set ---------------------------------------------------------------- */

static void summarize_costs(const set_summary *set, set_row *row) {
    sample_list times = {0};
    row->exact = true;
    row->worst_suboptimality = NAN;
    for (size_t i = 0; i < set->maps.count; i++) {
        map_figures own = figures_on(&set->maps.items[i], row->solver);
        if (!own.first) continue;
        LIST_PUSH(&times, own.query_ns.mean);
        row->clock = own.first->clock;
        row->exact &= own.first->exact;
        row->queries += (size_t)own.queries;
        row->prepare_ns += own.prepare_ns;
        row->index_bytes += own.index_bytes;
        row->peak_bytes += own.peak_bytes;
        row->suboptimality += own.suboptimality * own.queries;
        row->worst_suboptimality = fmax(row->worst_suboptimality, own.worst_suboptimality);
    }
    row->maps = times.count;
    row->query_ns = geometric_mean_of(times.items, times.count);
    row->prepare_ns /= (double)row->maps;
    row->index_bytes /= (double)row->maps;
    row->peak_bytes /= (double)row->maps;
    row->suboptimality /= (double)row->queries;
    LIST_FREE(&times);
}

static void summarize_speedups(const set_summary *set, set_row *row, const char *baseline) {
    sample_list ratios = {0};
    mean_estimate last = {NAN, NAN, NAN};
    row->worst_speedup = NAN;
    for (size_t i = 0; i < set->maps.count; i++) {
        const set_map *map = &set->maps.items[i];
        map_figures own = figures_on(map, row->solver), base = figures_on(map, baseline);
        if (!own.first || !base.first || !on_same_clock(own.first, base.first, TIMING_QUERY)) continue;
        last = (mean_estimate){base.query_ns.mean / own.query_ns.mean, base.query_ns.low / own.query_ns.high,
                               base.query_ns.high / own.query_ns.low};
        if (own.first == base.first) last.low = last.high = 1;
        LIST_PUSH(&ratios, last.mean);
        if (last.mean >= row->worst_speedup) continue;
        row->worst_speedup = last.mean;
        row->worst_map = path_name(map->name);
    }
    row->compared_maps = ratios.count;
    row->speedup = ratios.count < 2 ? last : estimate_geometric_mean(ratios.items, ratios.count, 0.95);
    LIST_FREE(&ratios);
}

/* ---- The Pareto fronts -------------------------------------------------------------------- */

static bool competes(const set_summary *set, const set_row *row) {
    return row->exact && row->compared_maps == set->maps.count;
}

static double prepare_cost(const set_row *row) { return row->prepare_ns; }

static double memory_cost(const set_row *row) { return row->peak_bytes; }

static bool is_on_front(const set_summary *set, const set_row *row, double (*cost)(const set_row *)) {
    if (!competes(set, row) || isnan(cost(row))) return false;
    for (size_t i = 0; i < set->rows.count; i++) {
        const set_row *other = &set->rows.items[i];
        bool is_no_worse = other->query_ns <= row->query_ns && cost(other) <= cost(row);
        bool is_better = other->query_ns < row->query_ns || cost(other) < cost(row);
        if (competes(set, other) && is_no_worse && is_better) return false;
    }
    return true;
}

static void summarize(set_summary *set, const char *baseline) {
    for (size_t i = 0; i < set->rows.count; i++) {
        summarize_costs(set, &set->rows.items[i]);
        summarize_speedups(set, &set->rows.items[i], baseline);
    }
    for (size_t i = 0; i < set->rows.count; i++) {
        set_row *row = &set->rows.items[i];
        row->on_prepare_front = is_on_front(set, row, prepare_cost);
        row->on_memory_front = is_on_front(set, row, memory_cost);
    }
}

set_summary_list sets_summarize(const run_file *run, const char *baseline) {
    set_summary_list sets = {0};
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        if (workload->queries == 0) continue;
        char *name = set_name_of(workload);
        add_workload(find_or_add_set(&sets, name, workload->variant), workload);
        add_workload(find_or_add_set(&sets, NULL, workload->variant), workload);
        free(name);
    }
    for (size_t i = 0; i < sets.count; i++) summarize(&sets.items[i], baseline);
    return sets;
}

void set_summaries_free(set_summary_list *sets) {
    for (size_t i = 0; i < sets->count; i++) {
        set_summary *set = &sets->items[i];
        for (size_t k = 0; k < set->maps.count; k++) LIST_FREE(&set->maps.items[k].workloads);
        LIST_FREE(&set->maps);
        LIST_FREE(&set->rows);
        free(set->name);
    }
    LIST_FREE(sets);
}
