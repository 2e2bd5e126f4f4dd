#include "astar.h"

ASTAR_PLUGIN(WHOLE_GRID_RESET)
