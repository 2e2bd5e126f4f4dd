/* The stack of depth-first search: what each call of the recursive version would remember. */
#pragma once

#include <gridbench/solver.h>

#include "base/compiler.h"

typedef struct {
    uint32_t state;
    uint32_t next_neighbor; /* the first one that has not been tried */
} stack_frame;

typedef struct {
    stack_frame *frames;
    size_t count, capacity;
} state_stack;

GB_INLINE bool stack_is_empty(const state_stack *stack) { return stack->count == 0; }

GB_INLINE stack_frame *stack_top(const state_stack *stack) { return &stack->frames[stack->count - 1]; }

GB_INLINE void stack_pop(state_stack *stack) { stack->count--; }

/* False if there is no memory. */
GB_INLINE bool stack_push(state_stack *stack, uint32_t state, const gb_allocator *allocator) {
    if (GB_UNLIKELY(stack->count == stack->capacity)) {
        size_t capacity = 2 * stack->count + 64;
        stack_frame *larger = gb_resize(allocator, stack->frames, capacity, sizeof *larger);
        if (!larger) return false;
        stack->frames = larger;
        stack->capacity = capacity;
    }
    stack->frames[stack->count++] = (stack_frame){state, 0};
    return true;
}
