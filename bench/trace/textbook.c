#include "trace/textbook.h"

#include <gridbench/pathfinder.h>

const gb_solver *textbook_solver_for(const gb_world *world) {
    const gb_solver *bfs = gb_solver_find("flat-bfs");
    return gb_solver_accepts(bfs, world, GB_TASK_PATHS, NULL) == GB_OK ? bfs
                                                                       : gb_solver_find("flat-dijkstra");
}
