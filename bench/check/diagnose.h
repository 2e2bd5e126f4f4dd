/* Repeats a failure in a new process, shrinks it, and tells a hang from a solver that is only slow. */
#pragma once

#include "check/failure.h"
#include "check/options.h"

typedef enum {
    DIAGNOSIS_FAULT,
    DIAGNOSIS_SLOW,          /* it ran out of time on a large case, but does finish smaller ones, slowly */
    DIAGNOSIS_STRAY_TIMEOUT, /* it ran out of time once, and not again: the machine was busy */
} diagnosis;

/* Takes ownership of the trial, and of the checker's record of its wrong answer. */
failure *failure_create(trial asked, case_checker *checker, const char *origin);

/* On entry, `failed->earlier` has every case that the process ran before; only those needed are kept.
 * After DIAGNOSIS_SLOW, `failed->asked` is about the largest case that the solver has time for. */
diagnosis diagnose(const candidate *solver, const check_options *options, bool excuses_slowness,
                   failure *failed);
