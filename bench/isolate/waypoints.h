/* Fills in the cells between the turns of a path. */
#pragma once

#include "isolate/conventions.h"

/* On a torus, or with teleporters, two waypoints may be joined in several ways. The cheapest legal one can
 * be chosen for each pair only if the cell is the whole state of a search. */
bool waypoints_can_be_read(const gb_world *world);

/* Appends the cells from the path's last one to the waypoint: by the cheapest legal run in one direction,
 * or by a teleporter. Without either, it appends what shows the judge the fault: the run through the
 * wall, or the jump itself. */
void waypoints_extend(const gb_world *world, path_cells *path, gb_cell waypoint);
