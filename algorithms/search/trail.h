/* What a search leaves behind it: which states it has reached, and how. One for each thread.
 *
 * In a plain world, the move that reached a cell says where it came from, so a byte a cell holds
 * the whole search tree. Only a general world needs each parent spelled out. */
#pragma once

#include "representations/graph.h"
#include "search/heap.h"

/* A mark is 0, or these flags and the move that reached the state. */
enum { MARK_MOVE = 15, MARK_REACHED = 16, MARK_START = 32, MARK_EXPANDED = 64 };

typedef struct {
    uint32_t state, next_slot;
} dfs_frame;

typedef struct {
    size_t state_count;
    uint8_t *marks;
    uint32_t *reached; /* in order: the list of marks to wipe, and BFS's queue as well */
    size_t reached_count;
    uint32_t *parents; /* in general worlds */
    /* With energy, or else with breaks: for each state with that count taken out, the most that
     * was left there, plus 1. A state that comes later with no more left can do nothing new. */
    uint32_t *most_left;
    uint32_t spending_stride, spending_levels;

    double *costs; /* for best-first search */
    binary_heap heap;
    dfs_frame *stack; /* for depth-first search */
    size_t stack_capacity;
} trail;

/* The hooks of solver.h. They keep a `trail` in context->scratch. */
gb_status gb_trail_prepare(gb_context *context);
gb_status gb_trail_prepare_with_costs(gb_context *context);
void gb_trail_release(gb_context *context);

/* Takes time for the states reached, not for the map. */
void gb_trail_wipe(trail *left);

/* Walks back from this state to a start. Sets the cost too, in a plain world. */
gb_status gb_trail_read_path(const trail *left, const graph *map, uint32_t state, gb_path *path);
