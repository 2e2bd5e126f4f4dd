#pragma once

#include <gridbench/solver.h>

/* Whichever solver `auto` chooses, behind a map of the components that answers most unreachable
 * queries at once. For any world without wall breaks. */
extern const gb_solver gb_screened_auto;
