#include "measure/measurement.h"

#include <string.h>

#include <gridbench/analysis.h>

#include "support/hash.h"

enum { THUMBNAIL_SIDE = 48 };

static void put(json_t *object, const char *key, json_t *value) { json_object_set_new(object, key, value); }

static json_t *json_count(size_t count) { return json_integer((json_int_t)count); }

/* Digits beyond these would be noise in a diff. */
static json_t *json_rounded(double number, double parts) {
    return json_quantity(round(number * parts) / parts);
}

/* ---- A workload --------------------------------------------------------------------------- */

static size_t count_open_cells(const gb_world *world) {
    size_t open = 0;
    for (size_t i = 0; i < gb_cell_count(world); i++) open += world->tiles[i] != GB_TILE_WALL;
    return open;
}

/* NAN if there is no pair, or no memory to find out. */
static double connected_share(const gb_world *world, size_t open_cells) {
    uint32_t *labels = malloc(gb_cell_count(world) * sizeof *labels);
    size_t components;
    double pairs = NAN;
    if (labels && gb_find_components(world, NULL, labels, &components, NULL) == GB_OK) {
        uint32_t *sizes = must_allocate(components + 1, sizeof *sizes);
        pairs = 0;
        for (size_t i = 0; i < gb_cell_count(world); i++)
            if (labels[i] != GB_NONE) pairs += sizes[labels[i]]++;
        free(sizes);
    }
    free(labels);
    return pairs / ((double)open_cells * ((double)open_cells - 1) / 2);
}

static double mean_cost(const prepared_workload *prepared) {
    const step_batch *reachable = &prepared->batches[BATCH_REACHABLE];
    if (!prepared->optima) return NAN;
    double sum = 0;
    for (size_t i = 0; i < prepared->problem.steps.count; i++)
        if (isfinite(prepared->optima[i])) sum += prepared->optima[i];
    return sum / (double)reachable->queries;
}

/* A generated map is alike all over, so a corner at full size says more than a blur of the whole. */
static json_t *record_thumbnail(const prepared_workload *prepared) {
    const gb_world *world = prepared->problem.world;
    int32_t longer = world->rows > world->cols ? world->rows : world->cols;
    int32_t stride = prepared->planned->stored.world ? (longer + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE : 1;
    json_t *rows = json_array();
    for (int32_t row = 0; row < THUMBNAIL_SIDE && row * stride < world->rows; row++) {
        char line[THUMBNAIL_SIDE + 1] = "";
        for (int32_t col = 0; col < THUMBNAIL_SIDE && col * stride < world->cols; col++)
            line[col] = world_symbol(world, (gb_cell){row * stride, col * stride});
        json_array_append_new(rows, json_string(line));
    }
    return json_pack("{si so}", "step", stride, "rows", rows);
}

static json_t *record_rules(const gb_rules *rules) {
    static const char *const corners[] = {"never", "one", "always"};
    static const char *const goals[] = {"cost", "moves", "turns"};
    return json_pack("{si ss ss ss ss sb si so sf ss}", "moves", rules->moves, "cut_corners",
                     corners[rules->corners], "minimize", goals[rules->objective], "heuristic",
                     heuristic_name(rules->heuristic), "order", rules->order, "torus", rules->torus, "breaks",
                     rules->breaks, "energy",
                     rules->energy == GB_UNLIMITED_ENERGY ? json_null() : json_integer(rules->energy),
                     "diagonal_cost", gb_rules_diagonal_cost(rules), "pricing", pricing_name(rules->pricing));
}

/* How the times were taken, and so what their intervals cover. */
static json_t *record_method(const prepared_workload *prepared, const workload_setup *setup) {
    bool repeats = workload_has_own_queries(prepared->planned);
    int maps = maps_spanned(prepared->planned, setup);
    size_t queries = repeats ? main_batch(prepared)->queries : (size_t)setup->timed_queries;
    return json_pack("{ss ss si so}", "method", repeats ? "repeated" : "fresh", "covers",
                     repeats    ? "repeats"
                     : maps > 1 ? "maps"
                                : "queries",
                     "maps", maps, "queries", json_count(queries));
}

static void put_origin(json_t *entry, const workload *planned) {
    bool is_file = planned->stored.world != NULL;
    const map_recipe *recipe = &planned->recipe;
    put(entry, "family", json_text(is_file ? NULL : recipe->family));
    put(entry, "density", is_file || recipe->density < 0 ? json_null() : json_real(recipe->density));
    /* Jansson's integers are signed. */
    put(entry, "seed",
        recipe->seed <= INT64_MAX ? json_integer((json_int_t)recipe->seed)
                                  : json_sprintf("%" PRIu64, recipe->seed));
    put(entry, "map", json_text(!is_file ? NULL : planned->stored.source ? planned->stored.source : "-"));
}

/* From the first exact solver that passed; NAN if there is none. */
static double mean_path_length(const prepared_workload *prepared, const measurement *solvers, size_t count) {
    for (size_t i = 0; prepared->optima && i < count; i++) {
        const checked_timer *timer = &solvers[i].timer;
        if (!measurement_is_ok(&solvers[i]) || candidate_bound(timer->solver, prepared->problem.world) > 1)
            continue;
        double moves = 0;
        for (size_t k = 0; k < prepared->problem.steps.count; k++)
            if (isfinite(prepared->optima[k])) moves += fmax((double)solvers[i].answers[k].length - 1, 0);
        return moves / (double)prepared->batches[BATCH_REACHABLE].queries;
    }
    return NAN;
}

static json_t *describe_workload(const prepared_workload *prepared, size_t position,
                                 const workload_setup *setup, double path_length) {
    const workload *planned = prepared->planned;
    const gb_world *world = prepared->problem.world;
    size_t open_cells = count_open_cells(world);
    json_t *entry = json_object();
    put(entry, "name", json_text(planned->name));
    put(entry, "fingerprint",
        json_string(hash_label(workload_fingerprint(planned, &prepared->problem)).text));
    put(entry, "position", json_count(position));
    put(entry, "sweeps", json_text_list(&setup->sweeps));
    put(entry, "task", json_string(workload_task_names[planned->task]));
    put_origin(entry, planned);
    put(entry, "variant", json_text(planned->variant));
    put(entry, "rows", json_integer(world->rows));
    put(entry, "cols", json_integer(world->cols));
    put(entry, "open_cells", json_count(open_cells));
    put(entry, "rules", record_rules(&world->rules));
    put(entry, "weighted", json_boolean(world->costs));
    put(entry, "teleporters", json_count(world->teleporter_count));
    put(entry, "threads", json_integer(planned->threads));
    put(entry, "queries", json_count(prepared->batches[BATCH_REACHABLE].queries));
    put(entry, "unreachable_queries", json_count(prepared->batches[BATCH_UNREACHABLE].queries));
    put(entry, "edits", json_count(prepared->batches[BATCH_REACHABLE].edits));
    put(entry, "reachable_share", json_rounded(connected_share(world, open_cells), 1e9));
    put(entry, "mean_path_length", json_rounded(path_length, 1e3));
    put(entry, "mean_cost", json_rounded(mean_cost(prepared), 1e3));
    put(entry, "thumbnail", record_thumbnail(prepared));
    put(entry, "timing", record_method(prepared, setup));
    if (planned->set) put(entry, "set", json_text(planned->set));
    if (prepared->problem.scenario) put(entry, "scenario", json_text(prepared->problem.scenario));
    if (has_scenario_queries(prepared)) put(entry, "sampled_optima", record_sampled_optima(prepared));
    if (prepared->doubt) put(entry, "doubt", json_text(prepared->doubt));
    return entry;
}

/* ---- A result ----------------------------------------------------------------------------- */

static json_t *json_time(double ns) { return json_rounded(ns, ns < 10 ? 1e4 : ns < 1e4 ? 100 : 1); }

/* Samples on one map are alike, so with fewer maps than samples, the interval must also be that of the
 * maps' own medians. The samples go round the maps in order. */
static void allow_for_maps(const sample_list *samples, size_t maps, median_estimate *found) {
    if (maps < 2 || maps >= samples->count) return;
    sample_list medians = {0}, on_map = {0};
    for (size_t map = 0; map < maps; map++) {
        on_map.count = 0;
        for (size_t i = map; i < samples->count; i += maps) LIST_PUSH(&on_map, samples->items[i]);
        LIST_PUSH(&medians, median_of(on_map.items, on_map.count));
    }
    median_estimate between_maps = estimate_median(medians.items, medians.count, 0.95);
    found->low = fmin(found->low, between_maps.low);
    found->high = fmax(found->high, between_maps.high);
    LIST_FREE(&medians);
    LIST_FREE(&on_map);
}

static json_t *record_timing(const sample_list *samples, int maps) {
    if (samples->count == 0) return json_null();
    json_t *raw = json_array();
    for (size_t i = 0; i < samples->count; i++) json_array_append_new(raw, json_time(samples->items[i]));
    median_estimate found = estimate_median(samples->items, samples->count, 0.95);
    allow_for_maps(samples, (size_t)maps, &found);
    return json_pack("{so so so so}", "median_ns", json_time(found.median), "low_ns", json_time(found.low),
                     "high_ns", json_time(found.high), "samples_ns", raw);
}

static json_t *record_counters(const run_counters *counters) {
    if (!counters->present) return json_null();
    json_t *entry = json_object();
    for (int kind = 0; kind < COUNTER_KINDS; kind++)
        put(entry, counter_names[kind], json_count(counters->totals[kind]));
    return entry;
}

/* The reference's cost stands for an exact answer, which was found equal to it: sums that were taken
 * in another order then cannot change the hash. */
static uint64_t hash_answers(const measurement *measured, bool exact) {
    const prepared_workload *prepared = measured->counted;
    size_t cells = gb_cell_count(prepared->problem.world);
    uint64_t hash = 0;
    for (size_t i = 0; i < prepared->problem.steps.count; i++) {
        if (prepared->problem.steps.items[i].kind == STEP_EDIT) continue;
        const double *costs = prepared->fields ? prepared->fields[i]
                              : exact          ? &prepared->optima[i]
                                               : &measured->answers[i].cost;
        for (size_t k = 0; k < (prepared->fields ? cells : 1); k++) {
            float coarse = (float)costs[k];
            uint32_t bits;
            memcpy(&bits, &coarse, sizeof bits);
            hash_add(&hash, bits);
        }
    }
    return hash;
}

static double mean_cells_reached(const measurement *measured) {
    const prepared_workload *prepared = measured->counted;
    const run_counters *counters = &measured->counters[BATCH_REACHABLE];
    double reached = counters->present ? (double)counters->totals[COUNTER_REACHED] : NAN;
    if (prepared->fields) reached = 0;
    for (size_t i = 0; prepared->fields && i < prepared->problem.steps.count; i++)
        for (size_t k = 0; k < gb_cell_count(prepared->problem.world); k++)
            reached += prepared->fields[i][k] < INFINITY;
    return reached / (double)prepared->batches[BATCH_REACHABLE].queries;
}

static void put_measurements(json_t *entry, const measurement *measured, bool exact, int maps) {
    if (*measured->first_load.chosen &&
        strcmp(measured->first_load.chosen, measured->timer.solver->name) != 0)
        put(entry, "chosen", json_text(measured->first_load.chosen));
    if (measured->first_load.gave_way)
        put(entry, "note",
            json_string("its first choice would pass the memory limit, so it took a lighter one"));
    for (int kind = 0; kind < TIMING_KINDS; kind++)
        put(entry, timing_names[kind],
            record_timing(&measured->samples[kind], kind == TIMING_PROCESS ? 1 : maps));
    if (measured->samples[TIMING_PROCESS].count > 0) {
        put(json_object_get(entry, "process"), "user_ns", json_time(measured->process_user_ns));
        put(json_object_get(entry, "process"), "system_ns", json_time(measured->process_system_ns));
    }
    put(entry, "counters", record_counters(&measured->counters[BATCH_REACHABLE]));
    put(entry, "unreachable_counters", record_counters(&measured->counters[BATCH_UNREACHABLE]));
    put(entry, "instructions", json_quantity(measured->instructions > 0 ? measured->instructions : NAN));
    put(entry, "cells_reached", json_rounded(mean_cells_reached(measured), 1e3));
    put(entry, "answers", json_string(hash_label(hash_answers(measured, exact)).text));
    bool counted = !measured->used.estimated;
    /* A solver that first uses the allocator in a query has only an estimate after preparing, and held
     * nothing of the allocator's. */
    size_t held = measured->first_load.memory.estimated ? 0 : measured->first_load.memory.held;
    put(entry, "bytes_held", counted ? json_count(held) : json_null());
    put(entry, "bytes_peak", counted ? json_count(measured->used.peak) : json_null());
    if (!counted && measured->used.peak > 0)
        put(entry, "estimated_bytes_peak", json_count(measured->used.peak));
    if (measured->node_samples.count > 0)
        put(json_object_get(entry, "query"), "node", record_timing(&measured->node_samples, maps));
    bool has_edits = main_batch(measured->counted)->edits > 0;
    put(entry, "clock", json_string(query_clock_name(runner_clock(measured->timer.solver, has_edits))));
}

/* The size is that for the counted map, as the other sizes are. */
static void put_preprocessing(json_t *entry, const checked_timer *timer) {
    if (timer->preprocessed.count == 0) return;
    sample_list times = {0};
    for (size_t i = 0; i < timer->preprocessed.count; i++)
        LIST_PUSH(&times, (double)timer->preprocessed.items[i].ns);
    put(entry, "preprocess", record_timing(&times, 1));
    put(entry, "disk_bytes", json_count(timer->preprocessed.items[0].bytes));
    LIST_FREE(&times);
}

static void put_events(json_t *entry, const run_events *events) {
    if (events->queries == 0) return;
    json_t *counts =
        json_pack("{sb so}", "simulated", events->simulated, "queries", json_count(events->queries));
    for (int kind = 0; kind < CPU_EVENT_KINDS; kind++)
        put(counts, cpu_event_names[kind], json_quantity(events->totals.of[kind]));
    json_t *caches = json_array();
    for (size_t level = 0; level < CACHE_LEVELS && events->cache_bytes[level] > 0; level++)
        json_array_append_new(caches, json_quantity(events->cache_bytes[level]));
    put(counts, "cache_bytes", caches);
    put(entry, "explain", counts);
}

static void put_single_queries(json_t *entry, const measurement *measured) {
    if (measured->counted->optima) put(entry, "suboptimality", record_suboptimality(measured));
    json_t *query = json_object_get(entry, "query");
    if (has_scenario_queries(measured->counted) && json_is_object(query))
        put(query, "sampled_ns", record_sampled_times(measured));
}

static json_t *json_word(const char *word) { return json_text(strcmp(word, "unknown") != 0 ? word : NULL); }

static json_t *record_result(const measurement *measured, int maps) {
    result_status status = measurement_status(measured);
    const candidate *solver = measured->timer.solver;
    bool exact = candidate_bound(solver, measured->counted->problem.world) <= 1;
    json_t *entry = json_object();
    put(entry, "solver", json_text(measured->name));
    put(entry, "workload", json_text(measured->counted->planned->name));
    put(entry, "status", json_string(result_status_names[status]));
    if (status == RESULT_SKIPPED) put(entry, "skipped", json_true());
    if (status != RESULT_OK) put(entry, "reason", json_text(measured->timer.seen.found.sentence));
    put(entry, "representation", json_word(solver->representation));
    put(entry, "search", json_word(solver->search));
    put(entry, "exact", json_boolean(exact));
    put(entry, "indexed", json_boolean(solver->flags & GB_BUILDS_INDEX));
    put(entry, "peer", json_boolean(measured->is_peer));
    if (status == RESULT_OK) put_measurements(entry, measured, exact, maps);
    if (status == RESULT_OK) put_preprocessing(entry, &measured->timer);
    if (status == RESULT_OK) put_events(entry, &measured->events);
    if (status == RESULT_OK) put_single_queries(entry, measured);
    return entry;
}

json_t *record_workload(const prepared_workload *prepared, size_t position, const workload_setup *setup,
                        const measurement *solvers, size_t count) {
    json_t *results = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(results, record_result(&solvers[i], maps_spanned(prepared->planned, setup)));
    json_t *entry = describe_workload(prepared, position, setup, mean_path_length(prepared, solvers, count));
    return json_pack("{so so}", "workload", entry, "results", results);
}
