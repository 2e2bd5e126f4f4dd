/* The right answers, under every rule. This search shares no code with the solvers: it reads the
 * fields of a world, and has its own moves (check/moves.h) and its own queue. */
#pragma once

#include <gridbench/solver.h>

#include "support/memory.h"

/* The tables of one search, kept for the next. It reads the world afresh each time, so edits need
 * no notice. For one thread at a time. */
typedef struct reference reference;

reference *reference_create(const gb_world *world);
void reference_destroy(reference *search);

/* The least cost from the start to the goal, or INFINITY. Both are on the map. */
double reference_cost(reference *search, gb_query query);

/* The same, with one optimal path in place of what `best` held. It is empty if there is none. */
typedef LIST(gb_cell) route;
double reference_route(reference *search, gb_query query, route *best);

/* Fills distances[rows * cols], with INFINITY for walls and cells that are not reached. In a
 * layered world, GB_TO_SOURCES takes one search for each cell. */
void reference_field(reference *search, const gb_field_query *query, double *distances);
