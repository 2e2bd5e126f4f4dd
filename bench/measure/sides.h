/* The two sides of "graph or grid?": a graph stores who its neighbours are, and a grid computes them. */
#pragma once

#include "measure/run_file.h"

typedef enum { SIDE_GRAPH, SIDE_GRID, SIDE_NEITHER } side;

/* Only the textbook solvers, named <representation>-<search>, take a side: they alone differ in
 * nothing but the representation. Either of the last two may be NULL. */
side textbook_side(const char *name, const char *representation, const char *search);

/* Whether both sides were timed at one search on this workload. */
bool sides_meet(const run_file *run, const run_workload *load);
/* Which side won on each workload, and by how much. Prints nothing unless the run has both. */
void sides_print_contest(const run_file *run, FILE *out);
