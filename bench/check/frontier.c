#include "check/frontier.h"

#include <string.h>

static void heap_push(entry_list *heap, frontier_entry entry) {
    size_t hole = heap->count;
    LIST_PUSH(heap, entry);
    for (; hole > 0 && heap->items[(hole - 1) / 2].cost > entry.cost; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = entry;
}

static void heap_remove_top(entry_list *heap) {
    frontier_entry last = heap->items[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].cost < heap->items[child].cost;
        if (last.cost <= heap->items[child].cost) break;
        heap->items[hole] = heap->items[child];
        hole = child;
    }
    heap->items[hole] = last;
}

/* Reclaims the room of popped entries once they far outnumber the rest, so that a FIFO stays short. */
static void fifo_remove_front(entry_list *fifo, size_t *front) {
    ++*front;
    size_t waiting = fifo->count - *front;
    if (waiting > 0 && (*front < 256 || *front < 4 * waiting)) return;
    if (waiting > 0) memmove(fifo->items, fifo->items + *front, waiting * sizeof *fifo->items);
    fifo->count = waiting;
    *front = 0;
}

void frontier_push(frontier *queue, double cost, const gb_state *state) {
    for (entry_list *fifo = queue->fifos; fifo < queue->fifos + FRONTIER_FIFOS; fifo++) {
        if (fifo->count > 0 && fifo->items[fifo->count - 1].cost > cost) continue;
        if (fifo->count == fifo->capacity)
            fifo->items = list_make_room(fifo->items, fifo->count, &fifo->capacity, sizeof *fifo->items);
        fifo->items[fifo->count++] = (frontier_entry){cost, *state};
        return;
    }
    heap_push(&queue->heap, (frontier_entry){cost, *state});
}

bool frontier_pop(frontier *queue, frontier_entry *cheapest) {
    const frontier_entry *best = queue->heap.count > 0 ? queue->heap.items : NULL;
    int best_fifo = -1;
    for (int fifo = 0; fifo < FRONTIER_FIFOS; fifo++) {
        if (queue->fifos[fifo].count == 0) continue;
        const frontier_entry *front = &queue->fifos[fifo].items[queue->fronts[fifo]];
        if (best && front->cost > best->cost) continue;
        best = front;
        best_fifo = fifo;
    }
    if (!best) return false;
    *cheapest = *best;
    if (best_fifo < 0)
        heap_remove_top(&queue->heap);
    else
        fifo_remove_front(&queue->fifos[best_fifo], &queue->fronts[best_fifo]);
    return true;
}

void frontier_clear(frontier *queue) {
    for (int fifo = 0; fifo < FRONTIER_FIFOS; fifo++) queue->fifos[fifo].count = queue->fronts[fifo] = 0;
    queue->heap.count = 0;
}

void frontier_free(frontier *queue) {
    for (int fifo = 0; fifo < FRONTIER_FIFOS; fifo++) LIST_FREE(&queue->fifos[fifo]);
    LIST_FREE(&queue->heap);
}
