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

static bool differs(const char *what, const char *before, const char *after, text_list *notes) {
    if (!before) before = "unknown";
    if (!after) after = "unknown";
    if (strcmp(before, after) == 0) return false;
    if (notes) text_list_take(notes, text_format("the %s changed from '%s' to '%s'", what, before, after));
    return true;
}

bool setting_changed(const run_file *before, const run_file *after, text_list *notes) {
    int changes = differs("machine's processor", before->machine.cpu, after->machine.cpu, notes);
    changes +=
        differs("machine's architecture", before->machine.architecture, after->machine.architecture, notes);
    changes += differs("machine's number of cores", label_count((uint64_t)before->machine.cores).text,
                       label_count((uint64_t)after->machine.cores).text, notes);
    changes += differs("compiler", before->build.compiler, after->build.compiler, notes);
    changes += differs("compiler's flags", before->build.flags, after->build.flags, notes);
    changes += differs("build type", before->build.build_type, after->build.build_type, notes);
    return changes > 0;
}

bool workload_changed(const run_file *before, const run_workload *workload) {
    const run_workload *earlier = run_file_find_workload(before, workload->name);
    return earlier && strcmp(earlier->fingerprint, workload->fingerprint) != 0;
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

void print_notes(const text_list *notes, bool markdown, FILE *out) {
    for (size_t i = 0; i < notes->count; i++) {
        char *printable = text_printable(notes->items[i], strlen(notes->items[i]));
        fputs(markdown ? "- " : "Note: ", out);
        if (markdown) write_markdown_text(out, printable);
        fprintf(out, "%s\n", markdown ? "" : printable);
        free(printable);
    }
    if (notes->count > 0) fputc('\n', out);
}
