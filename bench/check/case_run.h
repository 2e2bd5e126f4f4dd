/* Runs the groups of a check on threads, up to the next failure that needs a decision. check.c makes the
 * decision, and goes on from there. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "check/cases/cases.h"
#include "check/failure.h"
#include "check/symptom.h"

typedef struct {
    size_t group, place;
} case_position;

/* A case that failed with a symptom that was already known. */
typedef struct {
    size_t known;      /* its index among the known symptoms */
    uint32_t features; /* of the case */
} repeated_failure;

/* What one process of the solver did with a group, or with a part of one. */
typedef struct {
    size_t group;
    bool is_core;
    uint64_t cases, answers; /* that were found right */
    uint64_t left_out;       /* for slowness, or for a known fault */
    size_t largest;
    LIST(uint32_t) passed; /* the features of each right case */
    LIST(repeated_failure) repeats;
    text_list notes;
} group_totals;

typedef struct {
    case_source source;
    const case_generator *generator;
    int threads;
    uint64_t started_ns;

    /* These change only between calls of case_run_continue. */
    case_position next;
    double extra_deadline;    /* no extra case begins later than this many seconds after the start */
    time_allowance allowance; /* for the solver's start, and for its slowness */
    uint64_t too_many_states; /* for a slow solver; larger cases are left out too */
    symptom_list known;       /* failures that these account for are counted, and do not stop the run */
    symptom_list avoided;     /* cases that may show these are left out */
    uint32_t avoided_queries; /* GB_CONVENTION_ bits that leave out more queries */

    /* The results. */
    LIST(group_totals) totals;
    bool out_of_time;       /* extra cases were dropped */
    failure *failed;        /* that stopped the run, at `next`; the caller takes it */
    size_t first_place;     /* of the cases in that group that the same process had run */
    gb_error why_unchecked; /* why a case was declined or could not be run */

    /* Shared by the threads. */
    size_t groups, core_cases;
    atomic_size_t next_group, stopping_group, core_cases_done;
    size_t stopping_place;
    pthread_mutex_t lock;
} case_run;

typedef enum { CASE_RUN_FINISHED, CASE_RUN_FAILED, CASE_RUN_CANNOT_RUN } case_run_state;

void case_run_begin(case_run *run, case_source source, const case_generator *generator);
case_run_state case_run_continue(case_run *run);
void case_run_free(case_run *run);

/* False if there is no such case, or if it is left out. */
bool case_run_make(const case_run *run, case_position at, trial *made);
/* Counts a failure at `next`, and moves past it. */
void case_run_skip_failure(case_run *run, repeated_failure repeat);

/* Whether a solver that fails in this way has to be waited for, or started again. */
bool finding_is_costly(const finding *found, const candidate *solver);
