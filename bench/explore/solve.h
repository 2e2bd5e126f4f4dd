/* What `solve` does and prints. */
#pragma once

#include <stdio.h>

#include "explore/loaded_solver.h"
#include "workload/problem.h"

/* ---- route.c: one route, for a person or as JSON ---- */

/* A line such as "1,2 to 4,3: cost 6, in 6 moves". */
void route_print_outcome(FILE *out, const gb_world *world, gb_query query, const route_found *found);
void route_print(FILE *out, const loaded_solver *loaded, gb_query query, const route_found *found,
                 bool in_full);
void route_print_json(FILE *out, const loaded_solver *loaded, gb_query query, const route_found *found);

/* ---- replay.c: a scenario's queries, or a native map's queries and edits ---- */

/* Fills in an answer for each step that is a query, with its least time over `passes` of the whole
 * list. The problem is left as it was. */
bool replay_steps(const problem *instance, solver_setup *setup, int passes, gb_batch_answer *answers,
                  gb_error *error);

/* False, with the count and the first of them, if any answer disagrees with a recorded optimum. */
bool replay_agrees(const problem *instance, const gb_batch_answer *answers, gb_error *error);

void replay_print(FILE *out, const problem *instance, const gb_batch_answer *answers);
/* One object on a line for each query. */
void replay_print_json(FILE *out, const problem *instance, const gb_batch_answer *answers);
