/* Instruction counts through Callgrind. They hardly depend on what else the machine is doing, and
 * unlike the counters, they need nothing from the solver. */
#pragma once

#include "measure/measurement.h"

/* False, with what to install, if Valgrind is not on PATH. */
bool instructions_are_countable(gb_error *error);

/* For a solver that has passed. Sets its count, unless it is a program or its task is fields. */
bool instructions_count(measurement *measured, const runner_options *options, gb_error *error);
