/* A first-in, first-out queue of states. A search pushes each state at most once, so an array with
 * room for them all, plus one for queue_push_if, never wraps or grows. Popping only moves `head`:
 * afterwards the array still lists every state that was pushed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

typedef struct {
    uint32_t *states;
    size_t head; /* the index of the next state to pop */
    size_t tail; /* the index after the last state pushed */
} state_queue;

GB_INLINE bool queue_is_empty(const state_queue *queue) { return queue->head == queue->tail; }

GB_INLINE uint32_t queue_pop(state_queue *queue) { return queue->states[queue->head++]; }

GB_INLINE void queue_push(state_queue *queue, uint32_t state) { queue->states[queue->tail++] = state; }

/* `if (wanted) queue_push(queue, state)`, without the branch. A processor cannot predict whether a
 * neighbour is new, and a wrong prediction costs more than a store. So the state is always stored, and
 * the next push overwrites it unless it was wanted. */
GB_INLINE void queue_push_if(state_queue *queue, uint32_t state, bool wanted) {
    queue->states[queue->tail] = state;
    queue->tail += wanted;
}
