/* A case that a solver gets wrong: its diagnosis (diagnose.c), and the explanation for its author. */
#pragma once

#include <stdio.h>

#include "check/finding.h"
#include "check/options.h"
#include "check/trial.h"
#include "workload/problem.h"

typedef struct {
    trial asked;                    /* its last step is the one that goes wrong */
    trial_list earlier;             /* cases that the same process must run first; nearly always none */
    verification seen;              /* the wrong answer; seen.found says what is wrong */
    gb_direction direction;         /* of a wrong field */
    char *origin;                   /* the file or the family of cases that it came from */
    int32_t found_rows, found_cols; /* its size before shrinking */
    bool repeatable;                /* it went wrong again in a new process */
    bool is_shrunk;                 /* shrinking ran to its end */
    bool out_of_time;               /* shrinking was cut short */

    /* From failure_investigate: */
    text_list suggested_options; /* words to add to the command; empty unless it passed with them */
    char *cause;                 /* what the guesses that held have shown; NULL if none held */
} failure;

/* Takes ownership of the trial, and of the checker's record of its wrong answer. */
failure *failure_create(trial asked, case_checker *checker, const char *origin);
void failure_destroy(failure *failed);

typedef enum {
    DIAGNOSIS_FAULT,
    DIAGNOSIS_SLOW,          /* it ran out of time on a large case, but does finish smaller ones, slowly */
    DIAGNOSIS_STRAY_TIMEOUT, /* it ran out of time once, and not again: the machine was busy */
} diagnosis;

/* On entry, `failed->earlier` has every case that the process ran before; only those needed are kept.
 * After DIAGNOSIS_SLOW, `failed->asked` is about the largest case that the solver has time for. */
diagnosis diagnose(const candidate *solver, const check_options *options, bool excuses_slowness,
                   failure *failed);

/* What is wrong, the rules and the steps, the solver's path drawn beside an optimal one, and what
 * failure_investigate found. */
void failure_explain(FILE *out, const failure *failed);

/* Adds the map as it is at the failing step: a string for each row, a character for each cell. */
void failure_draw_rows(const failure *failed, text_list *rows);
