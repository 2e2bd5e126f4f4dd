/* From the first sight of a failure to the smallest case that repeats it in a new process. */
#pragma once

#include "check/check.h"

typedef enum {
    DIAGNOSIS_FAULT,
    DIAGNOSIS_SLOW,  /* it ran out of time on a large case, but does finish smaller ones, slowly */
    DIAGNOSIS_FLUKE, /* it ran out of time once, and not again: the machine was busy */
} diagnosis;

/* Takes the trial, and what the examiner saw of it. */
failure *failure_create(trial asked, examiner *desk, const char *origin);

/* `failed->earlier` comes with every case that the process had met, and keeps those that matter.
 * After DIAGNOSIS_SLOW, `failed->asked` is about the largest case that the solver has time for. */
diagnosis diagnose(const candidate *solver, const check_options *options, bool excuses_slowness,
                   failure *failed);
