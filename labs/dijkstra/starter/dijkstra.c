#include <stdlib.h>

#include "graph.h"

typedef struct {
    double cost;
    int node;
} entry;

/* entries[0] is the cheapest, and no entry is cheaper than its parent at (index - 1) / 2. */
typedef struct {
    entry *entries;
    int count, capacity;
} heap;

void heap_push(heap *queue, entry added) {
    if (queue->count == queue->capacity) {
        queue->capacity = queue->capacity ? 2 * queue->capacity : 64;
        entry *grown = realloc(queue->entries, queue->capacity * sizeof *grown);
        if (!grown) abort();
        queue->entries = grown;
    }
    queue->entries[queue->count++] = added;
    /* TODO: move it up while it is cheaper than its parent. */
}

/* Removes the cheapest entry. The heap must not be empty. */
entry heap_pop(heap *queue) {
    entry cheapest = queue->entries[0];
    queue->entries[0] = queue->entries[--queue->count];
    /* TODO: move that one down while a child is cheaper. */
    return cheapest;
}

/* Finds the cheapest route from start to goal.
 * Returns the number of nodes written to `path`, or 0 if there is no route. */
int find_path(const graph *g, int start, int goal, int path[]) {
    /* TODO: replace these two lines. An empty heap is: heap queue = {0}; */
    (void)g, (void)start, (void)goal, (void)path;
    return 0;
}
