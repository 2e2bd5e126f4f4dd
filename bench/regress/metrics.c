#include "regress/metrics.h"

#include <string.h>

#include "support/escape.h"

static metric counter_metric(const run_result *result, size_t counter) {
    double total =
        (double)result->counters.totals[counter] + (double)result->unreachable_counters.totals[counter];
    bool counted = result->counters.present || result->unreachable_counters.present;
    return (metric){counter_names[counter], METRIC_WORK, counted ? total : NAN, NULL};
}

static metric time_metric(const run_result *result, timing_kind kind) {
    const run_timing *timing = &result->timings[kind];
    return (metric){timing_names[kind], METRIC_TIME, timing->samples.count > 0 ? timing->median : NAN,
                    timing};
}

/* The first query and the whole process are left out: they mostly time the operating system. */
metric metric_of(const run_result *result, size_t index) {
    if (index < COUNTER_KINDS) return counter_metric(result, index);
    const metric others[METRIC_COUNT - COUNTER_KINDS] = {
        {"bytes_held", METRIC_BYTES, result->bytes_held, NULL},
        {"bytes_peak", METRIC_BYTES, result->bytes_peak, NULL},
        {"instructions", METRIC_INSTRUCTIONS, result->instructions, NULL},
        time_metric(result, TIMING_QUERY),
        time_metric(result, TIMING_UNREACHABLE),
        time_metric(result, TIMING_EDIT),
        time_metric(result, TIMING_PREPARE),
    };
    return others[index - COUNTER_KINDS];
}

label metric_label(metric_kind kind, double value) {
    return kind == METRIC_TIME ? label_duration(value) : label_count((uint64_t)value);
}

const char *metric_kind_name(metric_kind kind) {
    static const char *const names[] = {"work", "bytes", "instructions", "time"};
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
