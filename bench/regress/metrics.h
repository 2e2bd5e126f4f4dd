/* The metrics of a result: the numbers that compare and history follow from one run to another. */
#pragma once

#include "measure/run_file.h"
#include "support/table.h"

typedef enum {
    METRIC_WORK,         /* a counter: exact, and the same on any machine */
    METRIC_BYTES,        /* also exact on any machine */
    METRIC_INSTRUCTIONS, /* nearly exact, for one compiler and one kind of processor */
    METRIC_TIME,
    METRIC_ESTIMATE, /* of bytes, from the heap and the kernel, for a solver that allocates by itself */
} metric_kind;

typedef struct {
    const char *name;
    metric_kind kind;
    bool stands_in;           /* it is a counted peak, given so that an estimate can be compared with it */
    double value;             /* NAN if it was not measured */
    const run_timing *timing; /* this and the next are only for METRIC_TIME */
    timing_kind timing_kind;
} metric;

enum { METRIC_COUNT = COUNTER_KINDS + 10 };

/* `index` is below METRIC_COUNT. */
metric metric_of(const run_result *result, size_t index);
label metric_label(metric_kind kind, double value);
const char *metric_kind_name(metric_kind kind);

/* Whether two values differ by more than measuring alone explains. Not for times. */
bool metric_differs(metric_kind kind, double before, double after);
/* Whether both times are too short to say anything of the solver. */
bool times_are_too_short(const char *name, double before, double after);

/* Two separate runs must differ by this share before the code, and not the machine, is the likely cause. */
#define DEFAULT_TIME_THRESHOLD 0.5

static inline bool metric_depends_on_machine(metric_kind kind) {
    return kind == METRIC_INSTRUCTIONS || kind == METRIC_TIME || kind == METRIC_ESTIMATE;
}

/* "+12.5%", or "3.2x" if it at least doubled. */
label label_change(double before, double after);

/* Prints the table and a blank line. */
void print_table(const table *rows, bool markdown, FILE *out);
/* Prints a list and a blank line, or nothing if there are no notes. */
void print_notes(const text_list *notes, bool markdown, FILE *out);
