#include "grid.h"

/* Writes the open cells next to `at`, in the order up, down, left, right, and returns how many. */
int neighbors(const grid *map, cell at, cell found[4]) {
    /* TODO: replace these two lines. */
    (void)map, (void)at, (void)found;
    return 0;
}
