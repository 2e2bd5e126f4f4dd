#include "measure/run_file.h"

#include <string.h>

#include "support/files.h"

const char *const result_status_names[] = {"ok", "skipped", "time-limit", "memory-limit", NULL};
const char *const timing_names[TIMING_KINDS] = {"prepare",     "first_query", "query",
                                                "unreachable", "edit",        "process"};
const char *const counter_names[COUNTER_KINDS] = {"expanded", "reached", "scanned", "queue_steps", "cleared"};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static int64_t integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool is_absent(const json_t *value) { return !value || json_is_null(value); }

/* ---- Reading ------------------------------------------------------------------------------ */

static bool check_schema(const json_t *json, gb_error *error) {
    const char *kind = text_at(json, "kind");
    int64_t schema = integer_at(json, "schema");
    if (!kind || strcmp(kind, RUN_KIND) != 0) return fail(error, "not a gridbench run file");
    if (schema < 1) return fail(error, "\"schema\" must be a whole number from 1 up");
    if (schema > RUN_SCHEMA)
        return fail(error, "written by a newer gridbench (schema %lld; this one reads schema %d)",
                    (long long)schema, RUN_SCHEMA);
    return true;
}

static bool read_header(run_file *run, gb_error *error) {
    const json_t *plan = json_object_get(run->json, "plan"), *build = json_object_get(run->json, "build");
    const json_t *machine = json_object_get(run->json, "machine"),
                 *shard = json_object_get(run->json, "shard");
    const json_t *repository = json_object_get(run->json, "repository");
    run->created = text_at(run->json, "created");
    run->command = text_at(run->json, "command");
    run->plan_fingerprint = text_at(plan, "fingerprint");
    run->planned_workloads = (size_t)integer_at(plan, "workloads");
    run->machine.cpu = text_at(machine, "cpu");
    run->machine.cores = (int)integer_at(machine, "cores");
    run->repository.commit = text_at(repository, "commit");
    run->repository.date = text_at(repository, "date");
    run->repository.subject = text_at(repository, "subject");
    run->repository.order = integer_at(repository, "order");
    run->repository.dirty = flag_at(repository, "dirty");
    run->shard_index = (int)integer_at(shard, "index");
    run->shard_count = (int)integer_at(shard, "count");
    if (!run->created || !run->command || !run->plan_fingerprint || !build || !machine)
        return fail(error, "one of \"created\", \"command\", \"plan\", \"build\" and \"machine\" is missing");
    if (!is_absent(shard) && (run->shard_index < 1 || run->shard_index > run->shard_count))
        return fail(error, "\"shard\" must have an index from 1 to its count");
    return true;
}

static bool read_workload(run_file *run, json_t *json, gb_error *error) {
    run_workload workload = {
        .json = json,
        .name = text_at(json, "name"),
        .fingerprint = text_at(json, "fingerprint"),
        .task = text_at(json, "task"),
        .variant = text_at(json, "variant"),
        .position = (size_t)integer_at(json, "position"),
        .rows = (int)integer_at(json, "rows"),
        .cols = (int)integer_at(json, "cols"),
        .threads = (int)integer_at(json, "threads"),
        .queries = (size_t)integer_at(json, "queries"),
        .unreachable_queries = (size_t)integer_at(json, "unreachable_queries"),
        .edits = (size_t)integer_at(json, "edits"),
        .covers = text_at(json_object_get(json, "timing"), "covers"),
    };
    workload.is_paired = workload.covers != NULL;
    if (!workload.covers) workload.covers = "repeats";
    if (!workload.name || !workload.fingerprint || !workload.task || !workload.variant)
        return fail(error, "one of \"name\", \"fingerprint\", \"task\" and \"variant\" is missing");
    if (run_file_find_workload(run, workload.name))
        return fail(error, "\"%s\" is there twice", workload.name);
    LIST_PUSH(&run->workloads, workload);
    return true;
}

static bool read_timing(const json_t *json, run_timing *timing, gb_error *error) {
    timing->median = number_at(json, "median_ns");
    timing->low = number_at(json, "low_ns");
    timing->high = number_at(json, "high_ns");
    if (is_absent(json)) return true;
    const json_t *samples = json_object_get(json, "samples_ns");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const json_t *sample = json_array_get(samples, i);
        if (!json_is_number(sample) || json_number_value(sample) < 0)
            return fail(error, "sample %zu is not a time", i + 1);
        LIST_PUSH(&timing->samples, json_number_value(sample));
    }
    if (timing->samples.count == 0 || !(timing->median >= 0 && timing->low >= 0 && timing->high >= 0))
        return fail(error, "a timing needs \"median_ns\", \"low_ns\", \"high_ns\" and \"samples_ns\"");
    return true;
}

/* Fresh samples record it. Where the counted batch is the one that was timed, it follows from the counters.
 */
static bool read_node_timing(run_result *result, gb_error *error) {
    const json_t *recorded = json_object_get(json_object_get(result->json, "query"), "node");
    if (!read_timing(recorded, &result->node, error)) return fail_within(error, "\"node\"");
    double nodes = (double)result->counters.totals[COUNTER_EXPANDED] / (double)result->workload->queries;
    if (!is_absent(recorded) || strcmp(result->workload->covers, "repeats") != 0 || !isnormal(nodes))
        return true;
    const run_timing *query = &result->timings[TIMING_QUERY];
    result->node = (run_timing){query->median / nodes, query->low / nodes, query->high / nodes, {0}};
    for (size_t i = 0; i < query->samples.count; i++)
        LIST_PUSH(&result->node.samples, query->samples.items[i] / nodes);
    return true;
}

static run_counters read_counters(const json_t *json) {
    run_counters counters = {.present = json_is_object(json)};
    for (int kind = 0; kind < COUNTER_KINDS; kind++)
        counters.totals[kind] = (uint64_t)integer_at(json, counter_names[kind]);
    return counters;
}

static bool read_status(const char *name, result_status *status, gb_error *error) {
    for (result_status known = RESULT_OK; name && result_status_names[known]; known++) {
        if (strcmp(name, result_status_names[known]) != 0) continue;
        *status = known;
        return true;
    }
    return fail(error, "\"status\" is missing or unknown");
}

static bool read_result(run_file *run, json_t *json, gb_error *error) {
    const char *workload = text_at(json, "workload");
    run_result result = {
        .json = json,
        .solver = text_at(json, "solver"),
        .workload = workload ? run_file_find_workload(run, workload) : NULL,
        .reason = text_at(json, "reason"),
        .representation = text_at(json, "representation"),
        .search = text_at(json, "search"),
        .clock = text_at(json, "clock"),
        .exact = flag_at(json, "exact"),
        .indexed = flag_at(json, "indexed"),
        .peer = flag_at(json, "peer"),
        .counters = read_counters(json_object_get(json, "counters")),
        .unreachable_counters = read_counters(json_object_get(json, "unreachable_counters")),
        .answers = text_at(json, "answers"),
        .bytes_held = number_at(json, "bytes_held"),
        .bytes_peak = number_at(json, "bytes_peak"),
        .instructions = number_at(json, "instructions"),
        .disk_bytes = number_at(json, "disk_bytes"),
    };
    if (!result.solver) return fail(error, "\"solver\" is missing");
    if (!result.workload) return fail(error, "its workload is not in the file");
    if (run_workload_find_result(result.workload, result.solver))
        return fail(error, "%s on \"%s\" is there twice", result.solver, workload);
    if (!read_status(text_at(json, "status"), &result.status, error)) return false;
    if (result.status == RESULT_OK && !result.answers) return fail(error, "\"answers\" is missing");

    LIST_PUSH(&run->results, result);
    run_result *stored = &run->results.items[run->results.count - 1];
    run_workload *owner = &run->workloads.items[result.workload - run->workloads.items];
    LIST_PUSH(&owner->results, stored);
    for (int kind = 0; kind < TIMING_KINDS; kind++)
        if (!read_timing(json_object_get(json, timing_names[kind]), &stored->timings[kind], error))
            return fail_within(error, "\"%s\"", timing_names[kind]);
    if (!read_timing(json_object_get(json, "preprocess"), &stored->preprocess, error))
        return fail_within(error, "\"preprocess\"");
    return read_node_timing(stored, error);
}

typedef bool entry_reader(run_file *run, json_t *json, gb_error *error);

static bool read_entries(run_file *run, const char *key, entry_reader *read, gb_error *error) {
    const json_t *entries = json_object_get(run->json, key);
    if (!json_is_array(entries)) return fail(error, "the list \"%s\" is missing", key);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read(run, json_array_get(entries, i), error))
            return fail_within(error, "entry %zu of \"%s\"", i + 1, key);
    return true;
}

bool run_file_adopt(json_t *json, run_file *run, gb_error *error) {
    *run = (run_file){.json = json};
    /* Workloads point to their results, so that list gets all its room now, and never moves. */
    run->results.capacity = json_array_size(json_object_get(json, "results")) + 1;
    run->results.items = must_allocate(run->results.capacity, sizeof *run->results.items);
    bool valid = check_schema(json, error) && read_header(run, error) &&
                 read_entries(run, "workloads", read_workload, error) &&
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
