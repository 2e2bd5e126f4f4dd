#include "astar.h"

ASTAR_PLUGIN(TIES_TOWARD_START)
