/* Measurements that tell a solver that is stuck from one that starts slowly, or is slow on large maps. */
#pragma once

#include "check/case_run.h"

/* The seconds that a new process takes to answer on a map of two cells, under the failing case's rules.
 * 0 if it gives no answer even with extra time, or if a process that stays is as slow the second time. */
double measure_start(const case_source *source, const failure *failed);

/* For a case that ran out of time at `run->next`: tries the same shape at half the size, and half again,
 * until it is answered. If that answer is slow enough to account for the timeout, returns the states of
 * the smallest case that ran out of time. Otherwise 0: the time jumps, as it does in an endless loop. */
uint64_t measure_too_many_states(const case_run *run);
