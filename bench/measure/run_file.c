#include "measure/run_file.h"

#include <string.h>

#include "measure/run_shape.h"
#include "support/files.h"

const char *const result_status_names[] = {"ok", "skipped", "time-limit", "memory-limit", NULL};
const char *const timing_names[TIMING_KINDS] = {"prepare",     "first_query", "query",
                                                "unreachable", "edit",        "process"};
const char *const counter_names[COUNTER_KINDS] = {"expanded", "reached", "scanned", "queue_steps", "cleared"};
const char *const cpu_event_names[CPU_EVENT_KINDS] = {"instructions", "l1_misses", "l2_misses", "l3_misses",
                                                      "mispredicts"};

static bool is_absent(const json_t *value) { return !value || json_is_null(value); }

/* ---- Reading ------------------------------------------------------------------------------ */

static void read_header(run_file *run) {
    const json_t *plan = json_object_get(run->json, "plan");
    const json_t *machine = json_object_get(run->json, "machine"),
                 *shard = json_object_get(run->json, "shard");
    const json_t *repository = json_object_get(run->json, "repository");
    run->created = json_text_at(run->json, "created");
    run->command = json_text_at(run->json, "command");
    run->plan_fingerprint = json_text_at(plan, "fingerprint");
    run->planned_workloads = (size_t)json_integer_at(plan, "workloads");
    run->machine.cpu = json_text_at(machine, "cpu");
    run->machine.cores = (int)json_integer_at(machine, "cores");
    run->repository.commit = json_text_at(repository, "commit");
    run->repository.date = json_text_at(repository, "date");
    run->repository.subject = json_text_at(repository, "subject");
    run->repository.order = json_integer_at(repository, "order");
    run->repository.dirty = json_flag_at(repository, "dirty");
    run->shard_index = (int)json_integer_at(shard, "index");
    run->shard_count = (int)json_integer_at(shard, "count");
}

static bool read_workload(run_file *run, json_t *json, gb_error *error) {
    run_workload workload = {
        .json = json,
        .name = json_text_at(json, "name"),
        .fingerprint = json_text_at(json, "fingerprint"),
        .task = json_text_at(json, "task"),
        .variant = json_text_at(json, "variant"),
        .position = (size_t)json_integer_at(json, "position"),
        .rows = (int)json_integer_at(json, "rows"),
        .cols = (int)json_integer_at(json, "cols"),
        .threads = (int)json_integer_at(json, "threads"),
        .queries = (size_t)json_integer_at(json, "queries"),
        .unreachable_queries = (size_t)json_integer_at(json, "unreachable_queries"),
        .edits = (size_t)json_integer_at(json, "edits"),
        .covers = json_text_at(json_object_get(json, "timing"), "covers"),
    };
    workload.is_paired = workload.covers != NULL;
    if (!workload.covers) workload.covers = "repeats";
    if (run_file_find_workload(run, workload.name))
        return fail(error, "\"%s\" is there twice", workload.name);
    LIST_PUSH(&run->workloads, workload);
    return true;
}

static run_timing read_timing(const json_t *json) {
    run_timing timing = {json_number_at(json, "median_ns"),
                         json_number_at(json, "low_ns"),
                         json_number_at(json, "high_ns"),
                         {0}};
    const json_t *samples = json_object_get(json, "samples_ns");
    for (size_t i = 0; i < json_array_size(samples); i++)
        LIST_PUSH(&timing.samples, json_number_value(json_array_get(samples, i)));
    return timing;
}

/* Fresh samples record it. Where the counted batch is the one that was timed, it follows from the counters.
 */
static void read_node_timing(run_result *result, const json_t *recorded) {
    result->node = read_timing(recorded);
    double nodes = (double)result->counters.totals[COUNTER_EXPANDED] / (double)result->workload->queries;
    if (!is_absent(recorded) || strcmp(result->workload->covers, "repeats") != 0 || !isnormal(nodes)) return;
    const run_timing *query = &result->timings[TIMING_QUERY];
    result->node = (run_timing){query->median / nodes, query->low / nodes, query->high / nodes, {0}};
    for (size_t i = 0; i < query->samples.count; i++)
        LIST_PUSH(&result->node.samples, query->samples.items[i] / nodes);
}

static run_counters read_counters(const json_t *json) {
    run_counters counters = {.present = json_is_object(json)};
    for (int kind = 0; kind < COUNTER_KINDS; kind++)
        counters.totals[kind] = (uint64_t)json_integer_at(json, counter_names[kind]);
    return counters;
}

static run_events read_events(const json_t *json) {
    run_events events = {.queries = (size_t)json_integer_at(json, "queries"),
                         .simulated = json_flag_at(json, "simulated")};
    for (int kind = 0; kind < CPU_EVENT_KINDS; kind++)
        events.totals.of[kind] = json_number_at(json, cpu_event_names[kind]);
    for (size_t level = 0; level < CACHE_LEVELS; level++) {
        const json_t *bytes = json_array_get(json_object_get(json, "cache_bytes"), level);
        events.cache_bytes[level] = bytes ? json_number_value(bytes) : NAN;
    }
    return events;
}

static result_status read_status(const char *name) {
    result_status status = RESULT_OK;
    while (strcmp(name, result_status_names[status]) != 0) status++;
    return status;
}

/* A batch that was asked has a time. */
static bool check_timed(const run_result *result, gb_error *error) {
    if (result->status != RESULT_OK || result->workload->queries == 0) return true;
    if (result->timings[TIMING_QUERY].samples.count > 0) return true;
    return fail(error, "query: it is null, though the workload has queries");
}

static bool read_result(run_file *run, json_t *json, gb_error *error) {
    result_status status = read_status(json_text_at(json, "status"));
    const json_t *measured = status == RESULT_OK ? json : NULL;
    const char *workload = json_text_at(json, "workload");
    run_result result = {
        .json = json,
        .solver = json_text_at(json, "solver"),
        .workload = run_file_find_workload(run, workload),
        .status = status,
        .reason = json_text_at(json, "reason"),
        .representation = json_text_at(json, "representation"),
        .search = json_text_at(json, "search"),
        .clock = json_text_at(measured, "clock"),
        .exact = json_flag_at(json, "exact"),
        .indexed = json_flag_at(json, "indexed"),
        .peer = json_flag_at(json, "peer"),
        .counters = read_counters(json_object_get(measured, "counters")),
        .unreachable_counters = read_counters(json_object_get(measured, "unreachable_counters")),
        .answers = json_text_at(measured, "answers"),
        .bytes_held = json_number_at(measured, "bytes_held"),
        .bytes_peak = json_number_at(measured, "bytes_peak"),
        .instructions = json_number_at(measured, "instructions"),
        .disk_bytes = json_number_at(measured, "disk_bytes"),
        .events = read_events(json_object_get(measured, "explain")),
    };
    if (!result.workload) return fail(error, "its workload, \"%s\", is not in the file", workload);
    if (run_workload_find_result(result.workload, result.solver))
        return fail(error, "%s on \"%s\" is there twice", result.solver, workload);

    LIST_PUSH(&run->results, result);
    run_result *stored = &run->results.items[run->results.count - 1];
    run_workload *owner = &run->workloads.items[result.workload - run->workloads.items];
    LIST_PUSH(&owner->results, stored);
    for (int kind = 0; kind < TIMING_KINDS; kind++)
        stored->timings[kind] = read_timing(json_object_get(measured, timing_names[kind]));
    stored->preprocess = read_timing(json_object_get(measured, "preprocess"));
    read_node_timing(stored, json_object_get(json_object_get(measured, "query"), "node"));
    return check_timed(stored, error);
}

typedef bool entry_reader(run_file *run, json_t *json, gb_error *error);

static bool read_entries(run_file *run, const char *key, entry_reader *read, gb_error *error) {
    const json_t *entries = json_object_get(run->json, key);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read(run, json_array_get(entries, i), error)) return fail_within(error, "%s[%zu]", key, i);
    return true;
}

bool run_file_adopt(json_t *json, run_file *run, gb_error *error) {
    *run = (run_file){.json = json};
    /* Workloads point to their results, so that list gets all its room now, and never moves. */
    run->results.capacity = json_array_size(json_object_get(json, "results")) + 1;
    run->results.items = must_allocate(run->results.capacity, sizeof *run->results.items);
    read_header(run);
    bool valid = run_shape_check(json, error) && read_entries(run, "workloads", read_workload, error) &&
                 read_entries(run, "results", read_result, error);
    if (!valid) run_file_free(run);
    return valid;
}

bool run_file_load(const char *path, run_file *run, gb_error *error) {
    *run = (run_file){0};
    json_t *json = json_read(path, error);
    if (!json) return false;
    if (!run_file_adopt(json, run, error)) return fail_within(error, "%s", path);
    return true;
}

void run_file_free(run_file *run) {
    for (size_t i = 0; i < run->results.count; i++) {
        for (int kind = 0; kind < TIMING_KINDS; kind++)
            LIST_FREE(&run->results.items[i].timings[kind].samples);
        LIST_FREE(&run->results.items[i].node.samples);
        LIST_FREE(&run->results.items[i].preprocess.samples);
    }
    for (size_t i = 0; i < run->workloads.count; i++) LIST_FREE(&run->workloads.items[i].results);
    LIST_FREE(&run->results);
    LIST_FREE(&run->workloads);
    json_decref(run->json);
    *run = (run_file){0};
}

const run_workload *run_file_find_workload(const run_file *run, const char *name) {
    for (size_t i = 0; i < run->workloads.count; i++)
        if (strcmp(run->workloads.items[i].name, name) == 0) return &run->workloads.items[i];
    return NULL;
}

const run_result *run_workload_find_result(const run_workload *workload, const char *solver) {
    for (size_t i = 0; workload && i < workload->results.count; i++)
        if (strcmp(workload->results.items[i]->solver, solver) == 0) return workload->results.items[i];
    return NULL;
}

const run_result *run_file_find_result(const run_file *run, const char *solver, const char *workload) {
    return run_workload_find_result(run_file_find_workload(run, workload), solver);
}

/* ---- Writing ------------------------------------------------------------------------------ */

static void write_value(FILE *out, const json_t *value) {
    /* Fifteen digits print 0.1 as it was typed. */
    json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static void write_lines(FILE *out, const json_t *entries) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        fputs(i == 0 ? "[\n    " : ",\n    ", out);
        write_value(out, json_array_get(entries, i));
    }
    fputs("\n  ]", out);
}

bool run_file_save(const run_file *run, const char *path, gb_error *error) {
    output file;
    if (!output_open(&file, path, error)) return false;
    const char *key, *separator = "{\n  ";
    json_t *value;
    json_object_foreach(run->json, key, value) {
        fprintf(file.stream, "%s\"%s\": ", separator, key);
        if (json_array_size(value) > 0) {
            write_lines(file.stream, value);
        } else {
            write_value(file.stream, value);
        }
        separator = ",\n  ";
    }
    fputs("\n}\n", file.stream);
    return output_commit(&file, error);
}
