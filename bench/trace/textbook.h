/* The search to show when nobody chose one. */
#pragma once

#include <gridbench/solver.h>

/* Breadth-first search where that is exact, and otherwise Dijkstra's algorithm. */
const gb_solver *textbook_solver_for(const gb_world *world);
