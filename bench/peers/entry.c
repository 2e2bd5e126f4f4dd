/* A plug-in exports one solver. The build compiles this file once for each, with PEER as its name. */
#include <gridbench/solver.h>

extern const gb_solver PEER;

const gb_solver *gridbench_solver(void) { return &PEER; }
