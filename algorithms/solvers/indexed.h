/* Two solvers that only `auto-indexed` uses. Each passes its queries on to another. */
#pragma once

#include <gridbench/solver.h>

/* Whichever solver `auto` chooses, behind a map of the components that answers unreachable queries at
 * once. For any world without wall breaks. */
extern const gb_solver gb_screened_auto;

/* subgoal-graph. An edit would have to rebuild it, so after the first one this acts as gb_screened_auto. */
extern const gb_solver gb_subgoals_until_edited;
