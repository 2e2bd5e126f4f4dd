/* All the steps of a problem: the queries of a scenario, or a native map's queries and edits. */
#pragma once

#include <stdio.h>

#include "explore/loaded_solver.h"
#include "workload/problem.h"

/* Fills in an answer for each step that is a query, with its least time over `passes` of the whole
 * list. The problem is left as it was. */
bool replay_steps(const problem *instance, solver_setup *setup, int passes, gb_batch_answer *answers,
                  gb_error *error);

/* False, with the count and the first of them, if any answer disagrees with a recorded optimum. */
bool replay_agrees(const problem *instance, const gb_batch_answer *answers, gb_error *error);

void replay_print(FILE *out, const problem *instance, const gb_batch_answer *answers);
/* One object on a line for each query. */
void replay_print_json(FILE *out, const problem *instance, const gb_batch_answer *answers);
