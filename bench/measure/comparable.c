#include "measure/comparable.h"

#include <string.h>

static const struct {
    unsigned requirement;
    const char *object, *key, *description;
} properties[] = {
    {SAME_PROCESSOR, "machine", "cpu", "machine's processor"},
    {SAME_PROCESSOR, "machine", "architecture", "machine's architecture"},
    {SAME_CORE_COUNT, "machine", "cores", "machine's number of cores"},
    {SAME_COMPILER, "build", "compiler", "compiler"},
    {SAME_COMPILER, "build", "flags", "compiler's flags"},
    {SAME_COMPILER, "build", "build_type", "build type"},
    {SAME_GRIDBENCH, "build", "version", "version of gridbench"},
    {SAME_GRIDBENCH, "build", "commit", "commit of gridbench"},
};

static char *property_text(const json_t *run, const char *object, const char *key) {
    const json_t *value = json_object_get(json_object_get(run, object), key);
    if (json_is_integer(value)) return text_copy(label_count((uint64_t)json_integer_value(value)).text);
    return text_copy(json_is_string(value) ? json_string_value(value) : "unknown");
}

bool runs_are_comparable(const json_t *before, const json_t *after, unsigned required,
                         text_list *differences) {
    bool comparable = true;
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (!(required & properties[i].requirement)) continue;
        char *old = property_text(before, properties[i].object, properties[i].key);
        char *new = property_text(after, properties[i].object, properties[i].key);
        bool same = strcmp(old, new) == 0;
        if (!same && differences)
            text_list_take(differences, text_format("the %s changed from '%s' to '%s'",
                                                    properties[i].description, old, new));
        comparable &= same;
        free(old);
        free(new);
    }
    return comparable;
}

bool workload_changed(const run_file *before, const run_workload *workload) {
    const run_workload *earlier = run_file_find_workload(before, workload->name);
    return earlier && strcmp(earlier->fingerprint, workload->fingerprint) != 0;
}

static bool is_baseline_of(const json_t *baseline, const json_t *workload, const char *key, int value) {
    static const char *const keys[] = {"family", "map",  "density",  "seed",    "rows",       "cols",
                                       "rules",  "task", "weighted", "threads", "teleporters"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        bool same = json_equal(json_object_get(baseline, keys[i]), json_object_get(workload, keys[i]));
        if (!same && strcmp(keys[i], key) != 0) return false;
    }
    return json_integer_value(json_object_get(baseline, key)) == value;
}

const run_workload *find_baseline_workload(const run_file *run, const run_workload *workload, const char *key,
                                           int value) {
    if (json_integer_value(json_object_get(workload->json, key)) == value) return NULL;
    for (size_t i = 0; i < run->workloads.count; i++)
        if (is_baseline_of(run->workloads.items[i].json, workload->json, key, value))
            return &run->workloads.items[i];
    return NULL;
}
