/* Depth-first search (Tremaux; Tarjan, 1972), with a stack of its own in place of recursion.
 *
 * Go on to the first neighbour that is new, and step back when there is none. The stack is always
 * a route from the start, so at the goal it is the answer: a route, seldom the shortest. */
#pragma once

#include "search/search.h"

GB_INLINE bool dfs_push(search *run, size_t depth, place here, const gb_allocator *allocator) {
    if (GB_UNLIKELY(depth == run->left.stack_capacity)) {
        dfs_frame *larger = gb_resize(allocator, run->left.stack, 2 * depth + 64, sizeof *larger);
        if (!larger) return false;
        run->left.stack = larger;
        run->left.stack_capacity = 2 * depth + 64;
    }
    run->left.stack[depth] = (dfs_frame){here.state, 0};
    return true;
}

/* Finds the frame's next new neighbour, and marks it. */
GB_INLINE bool dfs_advance(plan known, search *run, dfs_frame *frame, place here, place *next) {
    edge_list edges = edges_of(known, &run->map, here.node);
    for (unsigned slot = frame->next_slot; has_slot(known, &edges, slot); slot++) {
        edge taken;
        if (!follow(known, run, here, &edges, slot, &taken, next) || run->left.marks[next->state]) continue;
        set_parent(known, run, *next, here, taken.move);
        add_reached(run, *next);
        if (is_outdone(known, run, *next)) continue;
        frame->next_slot = slot + 1;
        return true;
    }
    return false;
}

/* Where two edges join the same cells, a path is taken to use the cheaper. */
GB_INLINE double dfs_route_cost(plan known, const search *run, size_t depth) {
    double total = 0;
    for (size_t i = 0; i < depth; i++) {
        edge_list edges = edges_of(known, &run->map, place_of(known, run, run->left.stack[i].state).node);
        uint32_t to = place_of(known, run, run->left.stack[i + 1].state).node;
        double least = INFINITY;
        for (unsigned slot = 0; has_slot(known, &edges, slot); slot++) {
            edge taken;
            if (edge_at(known, &run->map, &edges, slot, &taken) && taken.node == to)
                least = fmin(least, taken.cost * run->map.lengths[taken.move]);
        }
        total += least;
    }
    return total;
}

GB_INLINE gb_status depth_first(plan known, const gb_context *context, const search_task *task) {
    search run = search_begin(context, task);
    place here, next;
    if (!start_at(known, &run, task->starts[0], &next)) return GB_OK;
    here = next;

    for (size_t depth = 0; dfs_push(&run, depth, next, context->allocator); depth++) {
        report(known, &run, GB_EVENT_REACH, next, here, (double)depth, (double)depth);
        here = next;
        report(known, &run, GB_EVENT_EXPAND, here, here, (double)depth, (double)depth);
        if (here.node == run.goal_node)
            return search_end(known, context, &run, here.state,
                              known.general ? dfs_route_cost(known, &run, depth) : 0);
        while (!dfs_advance(known, &run, &run.left.stack[depth], here, &next)) {
            if (depth == 0) return search_end(known, context, &run, NO_STATE, 0);
            here = place_of(known, &run, run.left.stack[--depth].state);
        }
    }
    search_end(known, context, &run, NO_STATE, 0);
    return GB_NO_MEMORY;
}
