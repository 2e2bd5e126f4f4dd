#include "regress/metrics.h"

#include <string.h>

#include "support/escape.h"

/* An instruction count varies a little with the addresses that malloc returns. */
#define INSTRUCTION_TOLERANCE 0.01
/* An estimate counts whole pages, with those of the stack and of libraries, and the kernel counts them in
 * batches. */
#define ESTIMATE_TOLERANCE 0.5
#define ESTIMATE_FLOOR_BYTES (256 * 1024)
/* A preparation that is shorter than this mostly times the state of the allocator. */
#define MIN_PREPARE_NS 1e6

static metric counter_metric(const run_result *result, size_t counter) {
    double total =
        (double)result->counters.totals[counter] + (double)result->unreachable_counters.totals[counter];
    bool counted = result->counters.present || result->unreachable_counters.present;
    return (metric){counter_names[counter], METRIC_WORK, .value = counted ? total : NAN};
}

static metric time_metric(const run_result *result, timing_kind kind) {
    const run_timing *timing = &result->timings[kind];
    return (metric){timing_names[kind], METRIC_TIME,
                    .value = timing->samples.count > 0 ? timing->median : NAN, .timing = timing,
                    .timing_kind = kind};
}

static metric estimate_metric(const run_result *result) {
    const char *name = "estimated_bytes_peak";
    const json_t *estimate = json_object_get(result->json, name);
    if (json_is_number(estimate))
        return (metric){name, METRIC_ESTIMATE, .value = json_number_value(estimate)};
    return (metric){name, METRIC_ESTIMATE, .value = result->bytes_peak, .stands_in = true};
}

/* The first query and the whole process are left out: they mostly time the operating system. */
metric metric_of(const run_result *result, size_t index) {
    if (index < COUNTER_KINDS) return counter_metric(result, index);
    const metric others[METRIC_COUNT - COUNTER_KINDS] = {
        {"bytes_held", METRIC_BYTES, .value = result->bytes_held},
        {"bytes_peak", METRIC_BYTES, .value = result->bytes_peak},
        {"instructions", METRIC_INSTRUCTIONS, .value = result->instructions},
        time_metric(result, TIMING_QUERY),
        time_metric(result, TIMING_UNREACHABLE),
        time_metric(result, TIMING_EDIT),
        time_metric(result, TIMING_PREPARE),
        estimate_metric(result),
        {"preprocess", METRIC_TIME, .value = result->preprocess.median, .timing = &result->preprocess},
        {"disk_bytes", METRIC_BYTES, .value = result->disk_bytes},
    };
    return others[index - COUNTER_KINDS];
}

bool metric_differs(metric_kind kind, double before, double after) {
    double change = fabs(after - before);
    if (kind == METRIC_INSTRUCTIONS) return change > INSTRUCTION_TOLERANCE * before;
    if (kind == METRIC_ESTIMATE)
        return change > ESTIMATE_TOLERANCE * fmin(before, after) && change > ESTIMATE_FLOOR_BYTES;
    return change > 0;
}

bool times_are_too_short(const char *name, double before, double after) {
    bool is_setting_up = strcmp(name, timing_names[TIMING_PREPARE]) == 0 || strcmp(name, "preprocess") == 0;
    return is_setting_up && fmax(before, after) < MIN_PREPARE_NS;
}

label metric_label(metric_kind kind, double value) {
    if (kind == METRIC_ESTIMATE) {
        label rough;
        snprintf(rough.text, sizeof rough.text, "about %.24s", label_bytes(value).text);
        return rough;
    }
    return kind == METRIC_TIME ? label_duration(value) : label_count((uint64_t)value);
}

const char *metric_kind_name(metric_kind kind) {
    static const char *const names[] = {"work", "bytes", "instructions", "time", "estimate"};
    return names[kind];
}

label label_change(double before, double after) {
    label change = {"from 0"};
    if (before == 0) return change;
    double ratio = after / before, percent = 100 * (ratio - 1);
    if (ratio >= 2) {
        snprintf(change.text, sizeof change.text, "%.1fx", ratio);
    } else {
        snprintf(change.text, sizeof change.text, fabs(percent) < 0.1 ? "%+.1g%%" : "%+.1f%%", percent);
    }
    return change;
}

void print_table(const table *rows, bool markdown, FILE *out) {
    if (markdown) {
        table_print_markdown(rows, out);
    } else {
        table_print(rows, out);
    }
    fputc('\n', out);
}

void print_notes(const text_list *notes, bool markdown, FILE *out) {
    for (size_t i = 0; i < notes->count; i++) {
        char *printable = text_printable(notes->items[i], strlen(notes->items[i]));
        if (markdown) {
            fputs("- ", out);
            write_markdown_text(out, printable);
            fputc('\n', out);
        } else {
            fprintf(out, "Note: %s\n", printable);
        }
        free(printable);
    }
    if (notes->count > 0) fputc('\n', out);
}
