#include "measure/merge.h"

#include <string.h>

#include "measure/comparable.h"
#include "support/terminal.h"

typedef struct {
    const char *path;
    run_file run;
} shard;

static int by_index(const void *left, const void *right) {
    const shard *a = left, *b = right;
    return a->run.shard_index != b->run.shard_index ? a->run.shard_index - b->run.shard_index
                                                    : strcmp(a->path, b->path);
}

static bool check_belongs(const shard *part, const shard *first, gb_error *error) {
    const run_file *a = &first->run, *b = &part->run;
    if (b->shard_count == 0)
        return fail(error, "%s is a whole run, not a shard from `bench --shard K/N`", part->path);
    if (strcmp(a->plan_fingerprint, b->plan_fingerprint) != 0)
        return fail(error, "%s and %s are shards of different sweeps", first->path, part->path);
    if (a->shard_count != b->shard_count)
        return fail(error, "%s is one of %d shards, but %s is one of %d", first->path, a->shard_count,
                    part->path, b->shard_count);
    if (!runs_are_comparable(a->json, b->json, SAME_BUILD, NULL))
        return fail(error, "%s and %s come from different builds of gridbench", first->path, part->path);
    if (!runs_are_comparable(a->json, b->json, SAME_PROCESSOR, NULL))
        print_warning("%s and %s were timed on different processors: compare times only within a workload",
                      first->path, part->path);
    return true;
}

static void note_missing(text_list *problems, int first, int last, int count) {
    if (first == last) text_list_take(problems, text_format("shard %d/%d is missing", first, count));
    if (first < last)
        text_list_take(problems, text_format("shards %d/%d %s %d/%d are missing", first, count,
                                             first + 1 == last ? "and" : "to", last, count));
}

/* The shards must be sorted by their index. */
static bool check_each_once(const shard *parts, size_t count, gb_error *error) {
    text_list problems = {0};
    int total = parts[0].run.shard_count, previous = 0;
    for (size_t i = 0; i < count; i++) {
        int index = parts[i].run.shard_index;
        if (i > 0 && index == previous)
            text_list_take(&problems, text_format("shard %d/%d is doubled (%s and %s)", index, total,
                                                  parts[i - 1].path, parts[i].path));
        note_missing(&problems, previous + 1, index - 1, total);
        previous = index;
    }
    note_missing(&problems, previous + 1, total, total);
    char *joined = text_list_join(&problems, "; ");
    bool complete = problems.count == 0;
    if (!complete) gb_fail(error, GB_INVALID, "%s", joined);
    free(joined);
    text_list_free(&problems);
    return complete;
}

/* False if the run has no workload at this position of the plan. */
static bool copy_workload(json_t *whole, const run_file *run, size_t position) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        if (workload->position != position) continue;
        json_array_append(json_object_get(whole, "workloads"), workload->json);
        for (size_t k = 0; k < workload->results.count; k++)
            json_array_append(json_object_get(whole, "results"), workload->results.items[k]->json);
        return true;
    }
    return false;
}

static json_t *merged_header(const shard *parts, size_t count) {
    json_t *whole = json_copy(parts[0].run.json), *origins = json_array();
    const char *created = "";
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        const run_file *run = &parts[i].run;
        double own_seconds = json_number_value(json_object_get(run->json, "seconds"));
        json_array_append_new(origins, json_pack("{si ss sf sO}", "index", run->shard_index, "created",
                                                 run->created, "seconds", own_seconds, "machine",
                                                 json_object_get(run->json, "machine")));
        seconds += own_seconds;
        if (strcmp(run->created, created) > 0) created = run->created;
    }
    json_object_update_new(whole, json_pack("{ss sf sn so s[] s[]}", "created", created, "seconds", seconds,
                                            "shard", "merged", origins, "workloads", "results"));
    return whole;
}

static bool join_shards(const shard *parts, size_t count, run_file *merged, gb_error *error) {
    json_t *whole = merged_header(parts, count);
    for (size_t position = 0; position < parts[0].run.planned_workloads; position++) {
        size_t copies = 0;
        for (size_t i = 0; i < count; i++) copies += copy_workload(whole, &parts[i].run, position);
        if (copies == 1) continue;
        json_decref(whole);
        return fail(error, "workload %zu of the plan is in %zu of the shards, not in one", position + 1,
                    copies);
    }
    return run_file_adopt(whole, merged, error);
}

static bool load_shards(const text_list *paths, shard *parts, gb_error *error) {
    for (size_t i = 0; i < paths->count; i++) {
        parts[i].path = paths->items[i];
        if (!run_file_load(parts[i].path, &parts[i].run, error)) return false;
        if (!check_belongs(&parts[i], &parts[0], error)) return false;
    }
    qsort(parts, paths->count, sizeof *parts, by_index);
    return true;
}

bool merge_shards(const text_list *paths, run_file *merged, gb_error *error) {
    shard *parts = must_allocate(paths->count, sizeof *parts);
    bool done = load_shards(paths, parts, error) && check_each_once(parts, paths->count, error) &&
                join_shards(parts, paths->count, merged, error);
    for (size_t i = 0; i < paths->count; i++) run_file_free(&parts[i].run);
    free(parts);
    return done;
}

bool can_pool_runs(const run_file *pool, const run_file *run) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        if (workload_changed(pool, workload) || timing_method_changed(pool, workload)) return false;
    }
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        if (run_file_find_result(pool, result->solver, result->workload->name)) return false;
    }
    return runs_are_comparable(pool->json, run->json, SAME_MACHINE_AND_COMPILER | SAME_BUILD, NULL);
}

bool pool_runs(run_file *pool, const run_file *run, gb_error *error) {
    json_t *both = json_deep_copy(pool->json);
    for (size_t i = 0; i < run->workloads.count; i++)
        if (!run_file_find_workload(pool, run->workloads.items[i].name))
            json_array_append(json_object_get(both, "workloads"), run->workloads.items[i].json);
    json_array_extend(json_object_get(both, "results"), json_object_get(run->json, "results"));
    run_file_free(pool);
    return run_file_adopt(both, pool, error);
}
