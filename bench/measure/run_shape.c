/* docs/run-file.md says what each key means. A key may be missing only if some release did not write it. */
#include "measure/run_shape.h"

#include <limits.h>
#include <string.h>

#include "measure/run_file.h"
#include "measure/workloads.h"
#include "support/json_shape.h"

#define OBJECT_OF(its_keys) (&(const json_shape){SHAPE_OBJECT, .keys = (its_keys)})
#define ONE_OF(names) (&(const json_shape){SHAPE_TEXT, .choices = (names)})
#define LIST_OF(each) (&(const json_shape){SHAPE_LIST, .item = (each)})

enum { NEEDED = 0 };

static const json_shape text = {.kind = SHAPE_TEXT}, flag = {.kind = SHAPE_FLAG};
static const json_shape any_object = {.kind = SHAPE_OBJECT};
static const json_shape count = {SHAPE_WHOLE, .max = 0x1p63};
static const json_shape positive = {SHAPE_WHOLE, .min = 1, .max = INT_MAX};
static const json_shape side = {SHAPE_WHOLE, .min = 1, .max = GB_MAX_SIDE};
static const json_shape share = {SHAPE_NUMBER, .max = 1};
static const json_shape amount = {SHAPE_NUMBER, .max = 0x1p63};
static const json_shape cost = {SHAPE_NUMBER, .max = INFINITY};

/* ---- A result ----------------------------------------------------------------------------- */

static bool check_interval(const json_t *timing, gb_error *error) {
    double median = json_number_at(timing, "median_ns");
    if (median > 0 && median < 1e-3)
        return fail(error, "a \"median_ns\" of %g is too short to be a time", median);
    if (json_number_at(timing, "low_ns") <= median && median <= json_number_at(timing, "high_ns"))
        return true;
    return fail(error, "\"median_ns\" is not between \"low_ns\" and \"high_ns\"");
}

static const json_shape timing;
static const json_key timing_keys[] = {
    {"median_ns", &amount, NEEDED},
    {"low_ns", &amount, NEEDED},
    {"high_ns", &amount, NEEDED},
    {"samples_ns", &(const json_shape){SHAPE_LIST, .min = 1, .item = &amount}, NEEDED},
    {"user_ns", &amount, MAY_BE_MISSING | MAY_BE_NULL},
    {"system_ns", &amount, MAY_BE_MISSING | MAY_BE_NULL},
    {"node", &timing, MAY_BE_MISSING | MAY_BE_NULL},
    {"sampled_ns", LIST_OF(&amount), MAY_BE_MISSING},
    {0},
};
static const json_shape timing = {SHAPE_OBJECT, .keys = timing_keys, .check = check_interval};

static const json_key counter_keys[] = {
    {"expanded", &count, NEEDED},    {"reached", &count, NEEDED}, {"scanned", &count, NEEDED},
    {"queue_steps", &count, NEEDED}, {"cleared", &count, NEEDED}, {0},
};
static const json_shape counters = {SHAPE_OBJECT, .keys = counter_keys};

static const json_key explain_keys[] = {
    {"simulated", &flag, NEEDED},
    {"queries", &positive, NEEDED},
    {"instructions", &amount, MAY_BE_NULL},
    {"l1_misses", &amount, MAY_BE_NULL},
    {"l2_misses", &amount, MAY_BE_NULL},
    {"l3_misses", &amount, MAY_BE_NULL},
    {"mispredicts", &amount, MAY_BE_NULL},
    {"cache_bytes", LIST_OF(&count), NEEDED},
    {0},
};

static const json_key suboptimality_keys[] = {{"mean", &cost, NEEDED}, {"worst", &cost, NEEDED}, {0}};

static const char *const clocks[] = {"harness", "outside", "program", NULL};
static const json_key measurement_keys[] = {
    {"chosen", &text, MAY_BE_MISSING},
    {"note", &text, MAY_BE_MISSING},
    {"prepare", &timing, MAY_BE_NULL},
    {"first_query", &timing, MAY_BE_NULL},
    {"query", &timing, MAY_BE_NULL},
    {"unreachable", &timing, MAY_BE_NULL},
    {"edit", &timing, MAY_BE_NULL},
    {"process", &timing, MAY_BE_NULL},
    {"counters", &counters, MAY_BE_NULL},
    {"unreachable_counters", &counters, MAY_BE_NULL},
    {"instructions", &amount, MAY_BE_NULL},
    {"cells_reached", &amount, MAY_BE_NULL},
    {"answers", &text, NEEDED},
    {"bytes_held", &amount, MAY_BE_NULL},
    {"bytes_peak", &amount, MAY_BE_NULL},
    {"estimated_bytes_peak", &amount, MAY_BE_MISSING},
    {"clock", ONE_OF(clocks), MAY_BE_MISSING},
    {"preprocess", &timing, MAY_BE_MISSING},
    {"disk_bytes", &amount, MAY_BE_MISSING},
    {"explain", OBJECT_OF(explain_keys), MAY_BE_MISSING},
    {"suboptimality", OBJECT_OF(suboptimality_keys), MAY_BE_MISSING},
    {0},
};

static const json_key reason_keys[] = {{"reason", &text, NEEDED}, {"skipped", &flag, MAY_BE_MISSING}, {0}};

static bool is_ok(const json_t *result) {
    return strcmp(json_string_value(json_object_get(result, "status")), "ok") == 0;
}

static const json_key *outcome_keys(const json_t *result) {
    return is_ok(result) ? measurement_keys : reason_keys;
}

static bool check_outcome(const json_t *result, gb_error *error) {
    for (const json_key *key = measurement_keys; !is_ok(result) && key->name; key++)
        if (json_object_get(result, key->name))
            return fail(error, "it has \"%s\", though its status is not ok", key->name);
    return true;
}

static const json_key result_keys[] = {
    {"solver", &text, NEEDED},
    {"workload", &text, NEEDED},
    {"status", ONE_OF(result_status_names), NEEDED},
    {"representation", &text, MAY_BE_NULL},
    {"search", &text, MAY_BE_NULL},
    {"exact", &flag, NEEDED},
    {"indexed", &flag, NEEDED},
    {"peer", &flag, NEEDED},
    {0},
};
static const json_shape result = {SHAPE_OBJECT, .keys = result_keys, .more_keys = outcome_keys,
                                  .check = check_outcome};

/* ---- A workload --------------------------------------------------------------------------- */

static const json_key rule_keys[] = {
    {"moves", &positive, NEEDED},
    {"cut_corners", &text, NEEDED},
    {"minimize", &text, NEEDED},
    {"heuristic", &text, NEEDED},
    {"order", &text, NEEDED},
    {"torus", &flag, NEEDED},
    {"breaks", &count, NEEDED},
    {"energy", &count, MAY_BE_NULL},
    {"diagonal_cost", &amount, MAY_BE_MISSING},
    {"pricing", &text, MAY_BE_MISSING},
    {0},
};

static bool check_rectangle(const json_t *rows, gb_error *error) {
    size_t width = json_string_length(json_array_get(rows, 0));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *row = json_string_value(json_array_get(rows, i));
        if (width == 0 || strlen(row) != width) return fail(error, "the rows are empty, or differ in length");
        for (const char *at = row; *at; at++)
            if (*at < ' ' || *at > '~') return fail(error, "row %zu has a character that is no cell", i);
    }
    return true;
}

static const json_key thumbnail_keys[] = {
    {"step", &side, NEEDED},
    {"rows", &(const json_shape){SHAPE_LIST, .min = 1, .item = &text, .check = check_rectangle}, NEEDED},
    {0},
};

static const char *const methods[] = {"fresh", "repeated", NULL};
static const char *const coverages[] = {"maps", "queries", "repeats", NULL};
static const json_key method_keys[] = {
    {"method", ONE_OF(methods), NEEDED},
    {"covers", ONE_OF(coverages), NEEDED},
    {"maps", &positive, NEEDED},
    {"queries", &count, NEEDED},
    {0},
};

static const json_key workload_keys[] = {
    {"name", &text, NEEDED},
    {"fingerprint", &text, NEEDED},
    {"position", &count, NEEDED},
    {"sweeps", LIST_OF(&text), NEEDED},
    {"task", ONE_OF(workload_task_names), NEEDED},
    {"family", &text, MAY_BE_NULL},
    {"density", &share, MAY_BE_NULL},
    {"map", &text, MAY_BE_NULL},
    {"variant", &text, NEEDED},
    {"rows", &side, NEEDED},
    {"cols", &side, NEEDED},
    {"open_cells", &count, NEEDED},
    {"rules", OBJECT_OF(rule_keys), NEEDED},
    {"weighted", &flag, NEEDED},
    {"teleporters", &count, NEEDED},
    {"threads", &positive, NEEDED},
    {"queries", &count, NEEDED},
    {"unreachable_queries", &count, NEEDED},
    {"edits", &count, NEEDED},
    {"reachable_share", &share, MAY_BE_NULL},
    {"mean_path_length", &amount, MAY_BE_NULL},
    {"mean_cost", &cost, MAY_BE_NULL},
    {"thumbnail", OBJECT_OF(thumbnail_keys), NEEDED},
    {"timing", OBJECT_OF(method_keys), MAY_BE_MISSING},
    {"set", &text, MAY_BE_MISSING},
    {"scenario", &text, MAY_BE_MISSING},
    {"sampled_optima", LIST_OF(&cost), MAY_BE_MISSING},
    {"doubt", &text, MAY_BE_MISSING},
    {0},
};

/* A seed past the range of JSON's integers is written as text. */
static const json_key *seed_keys(const json_t *json) {
    static const json_key as_text[] = {{"seed", &text, NEEDED}, {0}};
    static const json_key as_number[] = {{"seed", &count, NEEDED}, {0}};
    return json_is_string(json_object_get(json, "seed")) ? as_text : as_number;
}

static const json_shape workload_shape = {SHAPE_OBJECT, .keys = workload_keys, .more_keys = seed_keys};

/* ---- The top level ------------------------------------------------------------------------ */

static const json_key build_keys[] = {
    {"version", &text, NEEDED},
    {"commit", &text, MAY_BE_NULL},
    {"compiler", &text, NEEDED},
    {"flags", &text, NEEDED},
    {"build_type", &text, NEEDED},
    {"google_benchmark", &text, MAY_BE_NULL},
    {"hyperfine", &text, MAY_BE_NULL},
    {"solvers", &text, MAY_BE_MISSING},
    {0},
};

static const json_key cache_keys[] = {{"level", &count, NEEDED}, {"bytes", &count, NEEDED}, {0}};
static const json_key machine_keys[] = {
    {"cpu", &text, NEEDED},
    {"cores", &positive, NEEDED},
    {"memory_bytes", &count, NEEDED},
    {"architecture", &text, NEEDED},
    {"system", &text, NEEDED},
    {"caches", LIST_OF(OBJECT_OF(cache_keys)), NEEDED},
    {0},
};
static const json_shape machine = {SHAPE_OBJECT, .keys = machine_keys};

static const json_key repository_keys[] = {
    {"commit", &text, NEEDED},
    {"date", &text, NEEDED},
    {"order", &count, MAY_BE_NULL},
    {"subject", &text, NEEDED},
    {"dirty", &flag, NEEDED},
    {"tags", LIST_OF(&text), MAY_BE_MISSING},
    {0},
};

static bool check_shard(const json_t *shard, gb_error *error) {
    return json_number_at(shard, "index") <= json_number_at(shard, "count") ||
           fail(error, "its index is past its count");
}

static const json_key plan_keys[] = {
    {"fingerprint", &text, NEEDED},
    {"workloads", &count, NEEDED},
    {"parts", &any_object, MAY_BE_MISSING},
    {0},
};
static const json_key shard_keys[] = {{"index", &positive, NEEDED}, {"count", &positive, NEEDED}, {0}};
static const json_key origin_keys[] = {
    {"index", &positive, NEEDED},
    {"created", &text, NEEDED},
    {"seconds", &amount, NEEDED},
    {"machine", &machine, NEEDED},
    {0},
};

static const json_key skipped_keys[] = {{"file", &text, NEEDED}, {"reason", &text, NEEDED}, {0}};

static const json_key run_keys[] = {
    {"created", &text, NEEDED},
    {"seconds", &amount, NEEDED},
    {"command", &text, NEEDED},
    {"experiment", &any_object, MAY_BE_NULL},
    {"plan", OBJECT_OF(plan_keys), NEEDED},
    {"build", OBJECT_OF(build_keys), NEEDED},
    {"machine", &machine, NEEDED},
    {"repository", OBJECT_OF(repository_keys), MAY_BE_NULL},
    {"shard", &(const json_shape){SHAPE_OBJECT, .keys = shard_keys, .check = check_shard}, MAY_BE_NULL},
    {"merged", LIST_OF(OBJECT_OF(origin_keys)), MAY_BE_NULL},
    {"workloads", LIST_OF(&workload_shape), NEEDED},
    {"results", LIST_OF(&result), NEEDED},
    {"skipped_files", LIST_OF(OBJECT_OF(skipped_keys)), MAY_BE_MISSING},
    {0},
};

bool run_shape_check(const json_t *run, gb_error *error) {
    if (json_is_null(run)) return fail(error, "not a gridbench run file: it holds only null");
    const char *kind = json_string_value(json_object_get(run, "kind"));
    if (!kind || strcmp(kind, RUN_KIND) != 0)
        return fail(error, "not a gridbench run file: it has no \"kind\": \"%s\"", RUN_KIND);
    return json_check_schema(run, RUN_SCHEMA, error) &&
           json_check_shape(run, &(json_shape){SHAPE_OBJECT, .keys = run_keys}, error);
}
