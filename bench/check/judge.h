/* Judging one answer. An equal cost is not enough: a path is replayed move by move. Each function
 * returns true for a right answer, and otherwise fills in the finding. */
#pragma once

#include "check/finding.h"

/* Within 1e-9, relative or absolute. Infinity equals only itself. */
bool costs_equal(double a, double b);

/* Whether the cells, of which there is at least one, lead legally from the start to the goal, and at what
 * cost. Where two moves join the same cells, the path gets its cheapest legal reading. */
bool judge_moves(const gb_world *world, gb_query query, const gb_cell *cells, size_t length, double *cost,
                 finding *found);

/* The whole answer: its moves, its "no route", the cost that it reports unless that is NAN, and its
 * promise. `optimum` is the reference's, and `bound` is 1, a ratio or GB_ANY_ROUTE. Only the path's
 * cells, length and cost are read. `cost` gets the replayed cost, and may be NULL. */
bool judge_path(const gb_world *world, gb_query query, const gb_path *path, double optimum, double bound,
                double *cost, finding *found);

/* Both have rows * cols entries. */
bool judge_field(const gb_world *world, const double *distances, const double *expected, finding *found);

/* The same two for a solver that adds in single precision. A cost may be off by what rounding can lose
 * over the path, and the path may lose a tie by that much. Every move must still be legal. */
bool judge_float32_path(const gb_world *world, gb_query query, const gb_path *path, double optimum,
                        double bound, double *cost, finding *found);
bool judge_float32_field(const gb_world *world, const double *distances, const double *expected,
                         finding *found);
