#include "measure/record.h"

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

static double mean_cost(const exam *paper) {
    const batch *reachable = &paper->batches[BATCH_REACHABLE];
    if (!paper->optima) return NAN;
    double sum = 0;
    for (size_t i = 0; i < paper->problem.steps.count; i++)
        if (isfinite(paper->optima[i])) sum += paper->optima[i];
    return sum / (double)reachable->queries;
}

/* A generated map is alike all over, so a corner at full size says more than a blur of the whole. */
static json_t *record_thumbnail(const exam *paper) {
    const gb_world *world = paper->problem.world;
    int32_t longer = world->rows > world->cols ? world->rows : world->cols;
    int32_t stride = paper->planned->stored.world ? (longer + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE : 1;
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
    static const char *const corners[] = {"never", "one", "always"}, *const goals[] = {"cost", "moves",
                                                                                       "turns"};
    return json_pack("{si ss ss ss ss sb si so}", "moves", rules->moves, "cut_corners",
                     corners[rules->corners], "minimize", goals[rules->objective], "heuristic",
                     heuristic_name(rules->heuristic), "order", rules->order, "torus", rules->torus, "breaks",
                     rules->breaks, "energy",
                     rules->energy == GB_UNLIMITED_ENERGY ? json_null() : json_integer(rules->energy));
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

json_t *record_workload(const exam *paper, size_t position, const text_list *sweeps) {
    const workload *planned = paper->planned;
    const gb_world *world = paper->problem.world;
    size_t open_cells = count_open_cells(world);
    json_t *entry = json_object(), *sweep_names = json_array();
    for (size_t i = 0; i < sweeps->count; i++)
        json_array_append_new(sweep_names, json_text(sweeps->items[i]));
    put(entry, "name", json_text(planned->name));
    put(entry, "fingerprint", json_string(hash_label(workload_fingerprint(planned, &paper->problem)).text));
    put(entry, "position", json_count(position));
    put(entry, "sweeps", sweep_names);
    put(entry, "task", json_string(work_kind_names[planned->task]));
    put_origin(entry, planned);
    put(entry, "variant", json_text(planned->variant));
    put(entry, "rows", json_integer(world->rows));
    put(entry, "cols", json_integer(world->cols));
    put(entry, "open_cells", json_count(open_cells));
    put(entry, "rules", record_rules(&world->rules));
    put(entry, "weighted", json_boolean(world->costs));
    put(entry, "teleporters", json_count(world->teleporter_count));
    put(entry, "threads", json_integer(planned->threads));
    put(entry, "queries", json_count(paper->batches[BATCH_REACHABLE].queries));
    put(entry, "unreachable_queries", json_count(paper->batches[BATCH_UNREACHABLE].queries));
    put(entry, "edits", json_count(paper->batches[BATCH_REACHABLE].edits));
    put(entry, "reachable_share", json_rounded(connected_share(world, open_cells), 1e9));
    put(entry, "mean_path_length", json_rounded(paper->mean_path_length, 1e3));
    put(entry, "mean_cost", json_rounded(mean_cost(paper), 1e3));
    put(entry, "thumbnail", record_thumbnail(paper));
    return entry;
}

/* ---- A result ----------------------------------------------------------------------------- */

static json_t *json_time(double ns) { return json_rounded(ns, ns < 1e4 ? 100 : 1); }

static json_t *record_timing(const sample_list *samples) {
    if (samples->count == 0) return json_null();
    json_t *raw = json_array();
    for (size_t i = 0; i < samples->count; i++) json_array_append_new(raw, json_time(samples->items[i]));
    median_estimate found = estimate_median(samples->items, samples->count, 0.95);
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
 * in another order then cannot change the digest. */
static uint64_t digest_answers(const entrant *one, bool exact) {
    const exam *paper = one->paper;
    size_t cells = gb_cell_count(paper->problem.world);
    uint64_t digest = 0;
    for (size_t i = 0; i < paper->problem.steps.count; i++) {
        if (paper->problem.steps.items[i].kind == STEP_EDIT) continue;
        const double *costs = paper->fields ? paper->fields[i]
                              : exact       ? &paper->optima[i]
                                            : &one->seen.answers[i].cost;
        for (size_t k = 0; k < (paper->fields ? cells : 1); k++) {
            float coarse = (float)costs[k];
            uint32_t bits;
            memcpy(&bits, &coarse, sizeof bits);
            hash_add(&digest, bits);
        }
    }
    return digest;
}

static double mean_cells_reached(const entrant *one) {
    const exam *paper = one->paper;
    const run_counters *counters = &one->counters[BATCH_REACHABLE];
    double reached = counters->present ? (double)counters->totals[COUNTER_REACHED] : NAN;
    if (paper->fields) reached = 0;
    for (size_t i = 0; paper->fields && i < paper->problem.steps.count; i++)
        for (size_t k = 0; k < gb_cell_count(paper->problem.world); k++)
            reached += paper->fields[i][k] < INFINITY;
    return reached / (double)paper->batches[BATCH_REACHABLE].queries;
}

static void put_measurements(json_t *entry, const entrant *one, bool exact) {
    if (*one->chosen && strcmp(one->chosen, one->solver->name) != 0)
        put(entry, "chosen", json_text(one->chosen));
    for (int kind = 0; kind < TIMING_KINDS; kind++)
        put(entry, timing_names[kind], record_timing(&one->samples[kind]));
    if (one->samples[TIMING_PROCESS].count > 0) {
        put(json_object_get(entry, "process"), "user_ns", json_time(one->process_user_ns));
        put(json_object_get(entry, "process"), "system_ns", json_time(one->process_system_ns));
    }
    put(entry, "counters", record_counters(&one->counters[BATCH_REACHABLE]));
    put(entry, "unreachable_counters", record_counters(&one->counters[BATCH_UNREACHABLE]));
    put(entry, "instructions", json_quantity(one->instructions > 0 ? one->instructions : NAN));
    put(entry, "cells_reached", json_rounded(mean_cells_reached(one), 1e3));
    put(entry, "answers", json_string(hash_label(digest_answers(one, exact)).text));
    bool counted = !one->used.estimated;
    /* One that first uses the allocator in a query could not be told from one that never does. */
    size_t held = one->prepared.estimated ? 0 : one->prepared.held;
    put(entry, "bytes_held", counted ? json_count(held) : json_null());
    put(entry, "bytes_peak", counted ? json_count(one->used.peak) : json_null());
    if (!counted && one->used.peak > 0) put(entry, "estimated_bytes_peak", json_count(one->used.peak));
}

static json_t *json_word(const char *word) { return json_text(strcmp(word, "unknown") != 0 ? word : NULL); }

json_t *record_result(const entrant *one) {
    const candidate *solver = one->solver;
    bool exact = candidate_bound(solver, one->paper->problem.world) <= 1;
    json_t *entry = json_object();
    put(entry, "solver", json_text(one->name));
    put(entry, "workload", json_text(one->paper->planned->name));
    put(entry, "status", json_string(result_status_names[one->status]));
    if (one->status == RESULT_SKIPPED) put(entry, "skipped", json_true());
    if (one->status != RESULT_OK) put(entry, "reason", json_text(one->seen.found.sentence));
    put(entry, "representation", json_word(solver->representation));
    put(entry, "search", json_word(solver->search));
    put(entry, "exact", json_boolean(exact));
    put(entry, "indexed", json_boolean(solver->flags & GB_BUILDS_INDEX));
    put(entry, "peer", json_boolean(one->is_peer));
    if (one->status == RESULT_OK) put_measurements(entry, one, exact);
    return entry;
}
