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

/* Drops the entries that have left once they are the larger part, so that a line stays short. */
static void line_remove_front(entry_list *line, size_t *front) {
    size_t waiting = line->count - ++*front;
    if (waiting > 0 && (*front < 256 || *front < 4 * waiting)) return;
    if (waiting > 0) memmove(line->items, line->items + *front, waiting * sizeof *line->items);
    line->count = waiting;
    *front = 0;
}

void frontier_push(frontier *queue, double cost, const gb_state *state) {
    for (entry_list *line = queue->lines; line < queue->lines + FRONTIER_LINES; line++) {
        if (line->count > 0 && line->items[line->count - 1].cost > cost) continue;
        if (line->count == line->capacity)
            line->items = list_make_room(line->items, line->count, &line->capacity, sizeof *line->items);
        line->items[line->count++] = (frontier_entry){cost, *state};
        return;
    }
    heap_push(&queue->heap, (frontier_entry){cost, *state});
}

bool frontier_pop(frontier *queue, frontier_entry *cheapest) {
    const frontier_entry *best = queue->heap.count > 0 ? queue->heap.items : NULL;
    int best_line = -1;
    for (int line = 0; line < FRONTIER_LINES; line++) {
        if (queue->lines[line].count == 0) continue;
        const frontier_entry *front = &queue->lines[line].items[queue->fronts[line]];
        if (!best || front->cost <= best->cost) best = front, best_line = line;
    }
    if (!best) return false;
    *cheapest = *best;
    if (best_line < 0)
        heap_remove_top(&queue->heap);
    else
        line_remove_front(&queue->lines[best_line], &queue->fronts[best_line]);
    return true;
}

void frontier_clear(frontier *queue) {
    for (int line = 0; line < FRONTIER_LINES; line++) queue->lines[line].count = queue->fronts[line] = 0;
    queue->heap.count = 0;
}

void frontier_free(frontier *queue) {
    for (int line = 0; line < FRONTIER_LINES; line++) LIST_FREE(&queue->lines[line]);
    LIST_FREE(&queue->heap);
}
