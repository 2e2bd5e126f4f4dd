/* A solver reports what joins and leaves its frontier, but not how it keeps it. So each usual order is
 * played against the events, and the first that foretells every expansion is the one shown. */
#pragma once

#include "trace/timeline.h"

/* Sets the order and the ranks, and adds the steps that solvers take silently: retreats and drops. */
void order_frontier(timeline *line, const sighting *seen);
