/* The page that a failure from `check`, or a lost point in a lab, links to. */
#pragma once

#include "check/report.h"

/* An answer that was already given and found wrong. */
typedef struct {
    const char *name;     /* the solver's */
    const char *sentence; /* what is wrong, with no capital and no full stop */
    const gb_cell *cells; /* they need not be legal, or even on the map */
    size_t length;        /* 0 if it gave no path */
    /* Unless NULL, this solver is run again to record its steps, if it can be watched. */
    const candidate *solver;
    const runner_options *running; /* may be NULL */
    /* Without a solver: the events that are inferred from its calls for neighbours, if any. */
    const gb_event *events;
    size_t event_count;
} wrong_answer;

/* Shows the answer to the problem's last query beside an optimal path and a textbook search. False if
 * the problem has no query, is too large for a page, or the file cannot be written. */
bool case_page_save(const char *path, const problem *instance, const wrong_answer *answer, gb_error *error);

/* Writes the page beside a failure that has been saved, and names it in the report. A failure that no
 * page can show, such as a wrong field, gets none, and that is no error. */
bool failure_page_save(check_report *report, const runner_options *running, gb_error *error);
