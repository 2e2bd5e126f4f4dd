#pragma once

#include <gridbench/solver.h>

/* A solver of the library's table, or `do-nothing`, which is in no list because it finds no route:
 * the time that it takes is the harness's own. NULL if the name is unknown. */
const gb_solver *find_built_in(const char *name);
