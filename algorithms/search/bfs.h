/* Breadth-first search (Moore, 1959).
 *
 * Expand states in the order that they were reached. The queue then holds states of one depth
 * followed by states of the next, so a state is first reached by a route of fewest moves. That
 * is a cheapest route only where every move has the same price. */
#pragma once

#include "search/search.h"

enum { LOOK_AHEAD = 16 };

GB_INLINE void bfs_expand(plan known, search *run, place here, double depth) {
    edge_list edges = edges_of(known, &run->map, here.node);
    GB_UNROLL
    for (unsigned slot = 0; has_slot(known, &edges, slot); slot++) {
        edge taken;
        place next;
        bool passable = follow(known, run, here, &edges, slot, &taken, &next);
        uint8_t mark = run->left.marks[next.state];
        bool is_new = passable & (mark == 0);
        /* A processor cannot guess whether a neighbour is new, and a wrong guess costs more than
         * these stores do. So they always happen, and change nothing unless it is. */
        run->left.marks[next.state] = (uint8_t)(mark | is_new * (MARK_REACHED | taken.move));
        run->left.reached[run->left.reached_count] = next.state;
        run->left.reached_count += is_new;
        if (known.general && is_new) run->left.parents[next.state] = here.state;
        if (is_new) report(known, run, GB_EVENT_REACH, next, here, depth + 1, depth + 1);
    }
}

GB_INLINE gb_status breadth_first(plan known, const gb_context *context, const search_task *task) {
    search run = search_begin(context, task);
    for (size_t i = 0; i < task->start_count; i++) {
        place start;
        if (start_at(known, &run, task->starts[i], &start))
            report(known, &run, GB_EVENT_REACH, start, start, 0, 0);
    }

    /* The queue is the part of the reached list from `head` on. */
    size_t depth = 0, depth_end = run.left.reached_count;
    for (size_t head = 0; head < run.left.reached_count; head++) {
        if (head == depth_end) {
            depth++;
            depth_end = run.left.reached_count;
        }
        if (!known.layered && head + LOOK_AHEAD < run.left.reached_count)
            prefetch_edges(known, &run.map, run.left.reached[head + LOOK_AHEAD / 2],
                           run.left.reached[head + LOOK_AHEAD]);
        place here = place_of(known, &run, run.left.reached[head]);
        if (is_outdone(known, &run, here)) continue;
        report(known, &run, GB_EVENT_EXPAND, here, here, (double)depth, (double)depth);
        if (here.node == run.goal_node) return search_end(known, context, &run, here.state, (double)depth);
        if (run.task.distances) record_distance(known, &run, here, (double)depth);
        bfs_expand(known, &run, here, (double)depth);
    }
    return search_end(known, context, &run, NO_STATE, 0);
}
