/* Dijkstra's algorithm (1959) and A* (Hart, Nilsson and Raphael, 1968): one loop.
 *
 * Expand the state with the least cost so far, plus for A* an estimate of the cost to come. No
 * edge has a negative price and the estimate never falls by more than an edge's price, so a
 * state's cost is final when it is expanded. The goal counts only then, not when it is reached. */
#pragma once

#include "search/estimate.h"
#include "search/search.h"

GB_INLINE void enqueue(plan known, search *run, const estimator *guide, place next, place parent,
                       gb_cell cell, double cost) {
    double estimate = known.guided ? estimate_from(known, guide, &run->map.grid, cell) : 0;
    double priority = known.guided ? cost + estimate : cost;
    run->left.costs[next.state] = cost;
    heap_push(&run->left.heap, heap_entry_for(next.state, priority, estimate), &run->counters.queue_steps);
    report(known, run, GB_EVENT_REACH, next, parent, cost, priority);
}

GB_INLINE double price_of(plan known, const search *run, place here, place next, edge taken) {
    if (known.layered && run->map.layers.headings > 1) return is_turn(here.within, next.within);
    const offsets_graph *grid = &run->map.grid;
    if (GB_UNLIKELY(run->task.backward) && grid->costs && taken.move != MOVE_TELEPORT)
        taken.cost = gb_cost(&grid->world, cell_at_node(run, here.node));
    return taken.cost * run->map.lengths[taken.move];
}

GB_INLINE void relax_edges(plan known, search *run, const estimator *guide, place here,
                           const edge_list *edges) {
    double cost_here = run->left.costs[here.state];
    gb_cell cell = cell_at_node(run, here.node);
    GB_UNROLL
    for (unsigned slot = 0; has_slot(known, edges, slot); slot++) {
        edge taken;
        place next;
        if (!follow(known, run, here, edges, slot, &taken, &next)) continue;
        uint8_t mark = run->left.marks[next.state];
        double cost = cost_here + price_of(known, run, here, next, taken);
        if (!mark) {
            add_reached(run, next);
        } else if (cost >= run->left.costs[next.state] || (mark & MARK_EXPANDED)) {
            continue;
        }
        set_parent(known, run, next, here, taken.move);
        enqueue(known, run, guide, next, here,
                known.general ? cell_at_node(run, next.node) : cell_after(cell, taken.move), cost);
    }
}

GB_INLINE gb_status best_first(plan known, const gb_context *context, const search_task *task) {
    search run = search_begin(context, task);
    estimator guide =
        known.guided ? gb_estimator_for(context->prepared, context->world, task->goal) : (estimator){0};
    if (!heap_make_room(&run.left.heap, task->start_count, context->allocator)) return GB_NO_MEMORY;
    for (size_t i = 0; i < task->start_count; i++) {
        place start;
        if (start_at(known, &run, task->starts[i], &start))
            enqueue(known, &run, &guide, start, start, task->starts[i], 0);
    }

    gb_status status = GB_OK;
    while (status == GB_OK && !heap_is_empty(&run.left.heap)) {
        heap_entry least = heap_pop(&run.left.heap, &run.counters.queue_steps);
        place here = place_of(known, &run, heap_entry_state(least));
        if (run.left.marks[here.state] & MARK_EXPANDED) continue;
        run.left.marks[here.state] |= MARK_EXPANDED;
        if (is_outdone(known, &run, here)) continue;

        double cost = run.left.costs[here.state];
        report(known, &run, GB_EVENT_EXPAND, here, here, cost, heap_entry_priority(least));
        if (here.node == run.goal_node) return search_end(known, context, &run, here.state, cost);
        if (!known.guided && run.task.distances) {
            if (cost == INFINITY) status = GB_TOO_LARGE; /* it would read as "not reached" */
            record_distance(known, &run, here, cost);
        }
        edge_list edges = edges_of(known, &run.map, here.node);
        if (heap_make_room(&run.left.heap, edges.slots, context->allocator)) {
            relax_edges(known, &run, &guide, here, &edges);
        } else {
            status = GB_NO_MEMORY;
        }
    }
    search_end(known, context, &run, NO_STATE, 0);
    return status;
}
