/* Between near cells, trying the straight route costs less than setting up a search. */
#pragma once

#include <gridbench/solver.h>

/* For open ends, and 8 moves at unit cost. Fills in the route that takes its diagonal steps first, if it is
 * short and open. Otherwise the path is left as it was. `observer` may be NULL. */
gb_status gb_walk_straight(const gb_world *world, gb_query query, gb_path *path, gb_observer *observer);
