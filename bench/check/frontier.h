/* The reference search's priority queue.
 *
 * A plain binary heap would do, but is slow on the largest maps. So an entry that is no cheaper than
 * the last one in a FIFO joins that FIFO, which thereby stays sorted, and only the others go into
 * the heap. The cheapest entry is always at the front of a FIFO or on top of the heap. */
#pragma once

#include <gridbench/solver.h>

#include "support/memory.h"

typedef struct {
    double cost;
    gb_state state;
} frontier_entry;

typedef LIST(frontier_entry) entry_list;

enum { FRONTIER_FIFOS = 2 };

/* Empty when zeroed. */
typedef struct {
    entry_list fifos[FRONTIER_FIFOS];
    size_t fronts[FRONTIER_FIFOS];
    entry_list heap;
} frontier;

void frontier_push(frontier *queue, double cost, const gb_state *state);
/* False if it is empty. */
bool frontier_pop(frontier *queue, frontier_entry *cheapest);
void frontier_clear(frontier *queue);
void frontier_free(frontier *queue);
