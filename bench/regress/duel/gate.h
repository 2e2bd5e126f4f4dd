/* What a duel means as a project's gate. It is NEW that is on trial: a fault of OLD ends nothing, and NEW
 * must take every workload that OLD took. */
#pragma once

#include "regress/duel/duel.h"

/* Fails a NEW that has begun to leave out a kind of query. */
void gate_compare_conventions(const duel_plan *plan, duel_outcome *outcome);

/* After a side was wrong or declined, checks the other on the same queries, and NEW on more for up to
 * `seconds`. It notes in the outcome what that shows. If neither `wrong` nor `declined` is then set, the
 * workload is only skipped. False if a side could not be run. */
bool gate_judge_failure(const duel_plan *plan, const round_series *series, double seconds,
                        duel_outcome *outcome, gb_error *error);
