#include "measure/merge.h"

#include <string.h>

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

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

static bool check_belongs(const shard *part, const shard *first, gb_error *error) {
    const run_file *a = &first->run, *b = &part->run;
    if (b->shard_count == 0)
        return fail(error, "%s is a whole run, not a shard from `bench --shard K/N`", part->path);
    if (!same_text(a->plan_fingerprint, b->plan_fingerprint))
        return fail(error, "%s and %s are shards of different sweeps", first->path, part->path);
    if (a->shard_count != b->shard_count)
        return fail(error, "%s is one of %d shards, but %s is one of %d", first->path, a->shard_count,
                    part->path, b->shard_count);
    if (!same_text(a->build.version, b->build.version) || !same_text(a->build.commit, b->build.commit) ||
        !same_text(a->build.compiler, b->build.compiler) || !same_text(a->build.flags, b->build.flags))
        return fail(error, "%s and %s come from different builds of gridbench", first->path, part->path);
    if (!same_text(a->machine.cpu, b->machine.cpu))
        print_warning("%s and %s were timed on different processors: compare times only within a workload",
                      first->path, part->path);
    return true;
}

static void note_missing(text_list *faults, int first, int last, int count) {
    if (first == last) text_list_take(faults, text_format("shard %d/%d is missing", first, count));
    if (first < last)
        text_list_take(faults, text_format("shards %d/%d %s %d/%d are missing", first, count,
                                           first + 1 == last ? "and" : "to", last, count));
}

/* The shards are in order. */
static bool check_each_once(const shard *parts, size_t count, gb_error *error) {
    text_list faults = {0};
    int total = parts[0].run.shard_count, previous = 0;
    for (size_t i = 0; i < count; i++) {
        int index = parts[i].run.shard_index;
        if (i > 0 && index == previous)
            text_list_take(&faults, text_format("shard %d/%d is doubled (%s and %s)", index, total,
                                                parts[i - 1].path, parts[i].path));
        note_missing(&faults, previous + 1, index - 1, total);
        previous = index;
    }
    note_missing(&faults, previous + 1, total, total);
    char *joined = text_list_join(&faults, "; ");
    bool complete = faults.count == 0 || fail(error, "%s", joined);
    free(joined);
    text_list_free(&faults);
    return complete;
}

static bool take_workload(json_t *whole, const run_file *run, size_t position) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        const run_workload *workload = &run->workloads.items[i];
        if (workload->position != position) continue;
        json_array_append(json_object_get(whole, "workloads"), workload->json);
        for (size_t k = 0; k < run->results.count; k++)
            if (run->results.items[k].workload == workload)
                json_array_append(json_object_get(whole, "results"), run->results.items[k].json);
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

static bool join(const shard *parts, size_t count, run_file *merged, gb_error *error) {
    json_t *whole = merged_header(parts, count);
    for (size_t position = 0; position < parts[0].run.planned_workloads; position++) {
        size_t holders = 0;
        for (size_t i = 0; i < count; i++) holders += take_workload(whole, &parts[i].run, position);
        if (holders == 1) continue;
        json_decref(whole);
        return fail(error, "workload %zu of the plan is in %zu of the shards, not in one", position + 1,
                    holders);
    }
    return run_file_adopt(whole, merged, error);
}

bool merge_shards(const text_list *paths, run_file *merged, gb_error *error) {
    shard *parts = must_allocate(paths->count, sizeof *parts);
    bool sound = true;
    for (size_t i = 0; sound && i < paths->count; i++) {
        parts[i].path = paths->items[i];
        sound =
            run_file_load(parts[i].path, &parts[i].run, error) && check_belongs(&parts[i], &parts[0], error);
    }
    if (sound) qsort(parts, paths->count, sizeof *parts, by_index);
    sound = sound && check_each_once(parts, paths->count, error) && join(parts, paths->count, merged, error);
    for (size_t i = 0; i < paths->count; i++) run_file_free(&parts[i].run);
    free(parts);
    return sound;
}
