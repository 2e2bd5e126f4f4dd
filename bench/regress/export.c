#include "regress/export.h"

#include "support/text.h"

const char *const export_format_names[] = {"google-benchmark", "github-action-benchmark", "bencher", NULL};

static json_t *google_row(const char *name, size_t index, size_t count, double nanoseconds) {
    /* A run has one clock, but every reader of this format wants both. */
    return json_pack("{s:o, s:o, s:s, s:I, s:I, s:i, s:i, s:f, s:f, s:s}", "name", json_text(name),
                     "run_name", json_text(name), "run_type", "iteration", "repetitions", (json_int_t)count,
                     "repetition_index", (json_int_t)index, "threads", 1, "iterations", 1, "real_time",
                     nanoseconds, "cpu_time", nanoseconds, "time_unit", "ns");
}

static void add_google_rows(json_t *rows, const char *name, const run_timing *timing, bool each_sample) {
    size_t count = each_sample ? timing->samples.count : 1;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            rows, google_row(name, i, count, each_sample ? timing->samples.items[i] : timing->median));
}

static void add_github_row(json_t *rows, const char *name, const run_timing *timing) {
    char *range = text_format("%.1f", (timing->high - timing->low) / 2);
    json_array_append_new(rows, json_pack("{s:o, s:s, s:f, s:s}", "name", json_text(name), "unit", "ns",
                                          "value", timing->median, "range", range));
    free(range);
}

static void add_bencher_row(json_t *rows, const char *name, const run_timing *timing) {
    json_object_set_new(rows, name,
                        json_pack("{s:{s:f, s:f, s:f}}", "latency", "value", timing->median, "lower_value",
                                  timing->low, "upper_value", timing->high));
}

static json_t *with_google_context(const run_file *run, json_t *rows) {
    return json_pack("{s:{s:o, s:s, s:i, s:o}, s:o}", "context", "date", json_text(run->created),
                     "executable", "gridbench", "num_cpus", run->machine.cores, "cpu",
                     json_text(run->machine.cpu), "benchmarks", rows);
}

json_t *export_run(const run_file *run, export_format format, bool each_sample) {
    json_t *rows = format == EXPORT_BENCHER ? json_object() : json_array();
    for (size_t i = 0; i < run->results.count; i++) {
        const run_result *result = &run->results.items[i];
        for (size_t kind = 0; result->status == RESULT_OK && kind < TIMING_KINDS; kind++) {
            const run_timing *timing = &result->timings[kind];
            if (timing->samples.count == 0) continue;
            char *name = text_format("%s/%s/%s", result->solver, result->workload->name, timing_names[kind]);
            switch (format) {
            case EXPORT_GOOGLE_BENCHMARK: add_google_rows(rows, name, timing, each_sample); break;
            case EXPORT_GITHUB_ACTION: add_github_row(rows, name, timing); break;
            case EXPORT_BENCHER: add_bencher_row(rows, name, timing); break;
            }
            free(name);
        }
    }
    return format == EXPORT_GOOGLE_BENCHMARK ? with_google_context(run, rows) : rows;
}
