/* What a run of checks leaves behind: saved cases, and its results as text, JSON and JUnit XML. */
#pragma once

#include "check/check.h"
#include "support/json.h"

typedef struct check_report check_report;
typedef struct {
    check_report *items;
    size_t count, capacity;
} check_report_list;

struct check_report {
    const candidate *solver;
    check_result result;
    char *skipped; /* why nothing was checked, or NULL */
    /* After report_save_failure: */
    text_list saved;      /* absolute paths; the failing case is the last */
    char *replay, *trace; /* shell commands; `trace` is NULL if the solver cannot be traced */
    char *page;           /* that shows the failure, if the caller wrote one */

    bool kept_going;           /* the check went on after a failure */
    check_report_list further; /* after report_split_failures, one for each failure but the first */
};

/* Gives each further failure of the result a report of its own, which holds nothing else. */
void report_split_failures(check_report *report);
size_t report_failure_count(const check_report *report);
/* The report itself, and then the further ones. */
check_report *report_of_failure(const check_report *report, size_t index);

void check_report_list_free(check_report_list *reports);
bool check_reports_passed(const check_report_list *reports);

/* The flags and the folder that are needed to run a solver again in the same way. */
typedef struct {
    text_list flags;
    char *directory; /* NULL unless the solver's options may name files relative to it */
} rerun_options;

/* Saves the failure in the folder, under a name that follows from its content, and makes the commands
 * that replay and trace it from any folder. */
bool report_save_failure(check_report *report, const char *folder, const rerun_options *rerun,
                         gb_error *error);

/* One line for a pass, and the whole explanation for each failure. */
void report_print(FILE *out, const check_report *report, int name_width);

json_t *reports_to_json(const check_report_list *reports, uint64_t seed);
void reports_write_junit(FILE *out, const check_report_list *reports);
