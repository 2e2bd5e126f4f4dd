/* Questions a solver that has failed, to find the options that account for the failure, or else its cause. */
#pragma once

#include "check/failure.h"

/* Whether the solver, under these options, passes a short fixed round of cases. It must not shrink or
 * investigate a failure, and its verdict must not depend on the clock. */
typedef bool passes_round(const candidate *solver, const check_options *options);

/* Fills in `failed->suggested_options` and `failed->cause`. */
void failure_investigate(const candidate *solver, const check_options *options, failure *failed,
                         passes_round *quick_round);
