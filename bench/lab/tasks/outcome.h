/* A run of one submission on one case, and its outcome. */
#pragma once

#include "check/finding.h"
#include "check/reference.h"
#include "lab/cases.h"
#include "lab/submission.h"

/* For an answer that shows that the search was right, but is wrongly reported. */
#define PART_CREDIT 0.6

typedef struct {
    submission *work;
    lab_task task;
    const lab_category *category;
    const lab_case *test;
    double seconds;     /* the limit, not counting any wait for a core */
    double max_seconds; /* the limit in wall-clock time */
    bool watched;       /* keep what it prints and, on a small map, its calls for neighbours */
} case_run;

typedef struct {
    finding found;  /* `step` is the query at fault */
    double credit;  /* 1 if nothing is wrong */
    bool answered;  /* it gave an answer, right or wrong */
    bool is_blank;  /* that answer was "no route" or "no neighbours" throughout */
    route path;     /* what it gave for the query at fault; or the neighbours that it listed */
    route asked;    /* the cells whose neighbours it asked for during that query, if that is known */
    marker culprit; /* the cell at fault, if there is one */
    char *printed;  /* or NULL */
} case_outcome;

void outcome_free(case_outcome *outcome);
bool outcome_is_timeout(const case_outcome *outcome);

/* Judges `outcome->path` as the answer to one query. A best route that is wrongly reported gets part
 * credit. */
bool judge_reported_path(const lab_case *test, size_t query, case_outcome *outcome);

/* Sets the outcome's finding, and what was printed, from a run error. */
void record_run_error(const case_run *run, run_error *fault, case_outcome *outcome);

/* The least cost from the start to each cell. The caller frees it. */
double *costs_from(const gb_world *world, gb_cell start);
