/* The figures of a result that are followed from one run to another, and what they depend on. */
#pragma once

#include "measure/run_file.h"
#include "support/text.h"

typedef enum {
    METRIC_WORK,         /* a counter: exact, and the same on any machine */
    METRIC_BYTES,        /* likewise */
    METRIC_INSTRUCTIONS, /* all but exact, for one compiler and one kind of processor */
    METRIC_TIME,
} metric_kind;

typedef struct {
    const char *name;
    metric_kind kind;
    double value; /* NAN if it was not measured */
    const run_timing *timing;
} metric;

enum { METRIC_COUNT = COUNTER_KINDS + 7 };

metric metric_of(const run_result *result, size_t index);
label metric_label(metric_kind kind, double value);
const char *metric_kind_name(metric_kind kind);

/* Instruction counts can move a little with nothing more than the addresses that malloc returns. */
#define INSTRUCTION_TOLERANCE 0.01

static inline bool metric_depends_on_setting(metric_kind kind) {
    return kind == METRIC_INSTRUCTIONS || kind == METRIC_TIME;
}

/* Whether the machine or the compiler differs. Adds a sentence for each difference to `notes`,
 * unless that is NULL. */
bool setting_changed(const run_file *before, const run_file *after, text_list *notes);

/* Whether `before` has a workload of this name that is not this workload. */
bool workload_changed(const run_file *before, const run_workload *workload);

/* "+12.5%", or "3.2x" from twice as much. */
label label_change(double before, double after);

/* As a list with a blank line after it, or as nothing if there are none. */
void print_notes(const text_list *notes, bool markdown, FILE *out);
