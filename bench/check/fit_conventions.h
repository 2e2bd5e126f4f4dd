/* Finds the conventions and rules that a solver follows, where the check expected others. */
#pragma once

#include "check/probe.h"

enum { NO_CORNER_RULE = -1 };

/* Adds each that it finds to the probe: to the solver's conventions, or to the added rules. For each,
 * `shown` gets a clause such as "prices a diagonal at 1.5". Returns a corner rule that the solver follows
 * without claiming it, which no option can give, or else NO_CORNER_RULE. */
int fit_conventions(solver_probe *probe, const failure *failed, text_list *shown);
