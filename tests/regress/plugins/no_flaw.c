#include "astar.h"

ASTAR_PLUGIN(NO_FLAW)
