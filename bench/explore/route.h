/* One route, for a person or as JSON. */
#pragma once

#include <stdio.h>

#include "explore/loaded_solver.h"

/* A line such as "1,2 to 4,3: cost 6, in 6 moves". */
void route_print_outcome(FILE *out, const gb_world *world, gb_query query, const route_found *found);
void route_print(FILE *out, const loaded_solver *loaded, gb_query query, const route_found *found,
                 bool in_full);
void route_print_json(FILE *out, const loaded_solver *loaded, gb_query query, const route_found *found);
