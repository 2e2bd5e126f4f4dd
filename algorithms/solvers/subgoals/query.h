/* One query on a hierarchy: an upward search from each end, and then A* across the core. */
#pragma once

#include "solvers/hierarchy/pending.h"
#include "solvers/observe.h"
#include "solvers/octile/ring.h"
#include "solvers/subgoals/ranked.h"

/* A label has a cost in its high bits and the parent node in its low bits, so the lesser of two labels is
 * the better route. */
typedef uint64_t gb_label;

enum { GB_LABEL_COST = 24, GB_NO_PARENT = (1 << GB_LABEL_COST) - 1 };

#define GB_UNLABELLED UINT64_MAX

GB_INLINE uint64_t gb_label_cost(gb_label label) { return label >> GB_LABEL_COST; }
GB_INLINE uint32_t gb_label_parent(gb_label label) { return label & GB_NO_PARENT; }

/* The search from one end. Between queries, every node is unlabelled and no bit is set. */
typedef struct gb_upward_search {
    gb_cell end;
    gb_label *labels;
    gb_pending_nodes pending;
    uint32_t *visited;                 /* in rising order, then what the search of the core labelled */
    uint32_t visited_count, core_from; /* where the core's nodes begin in that list */
} gb_upward_search;

typedef struct gb_query_scratch {
    gb_upward_search forward, backward;
    gb_cell *direct_subgoals;
    bool *queued; /* for each node of the core; meaningful only while it is in the ring */
    gb_ring ring;
} gb_query_scratch;

/* The best route so far, by the node at which its two halves meet. */
typedef struct gb_meeting {
    uint64_t cost;
    uint32_t node;
} gb_meeting;

typedef struct gb_route_search {
    const gb_clearance_tables *tables;
    const gb_ranked_subgoals *graph;
    gb_query_scratch *scratch;
    const gb_allocator *allocator;
    gb_observer *observer; /* a constant NULL in the copies that are timed */
    gb_meeting best;
} gb_route_search;

GB_INLINE gb_cell gb_node_cell(const gb_route_search *search, uint32_t node) {
    return gb_unpack_cell(search->graph->packed_cells[node]);
}

GB_INLINE void gb_observe_label(const gb_route_search *search, const gb_upward_search *upward, uint32_t node,
                                gb_label label) {
    if (!search->observer || label >= upward->labels[node]) return;
    uint32_t parent = gb_label_parent(label);
    double cost = gb_in_steps(gb_label_cost(label));
    search->observer->counters.reached++;
    gb_observe_reach(search->observer, gb_node_cell(search, node),
                     parent == GB_NO_PARENT ? upward->end : gb_node_cell(search, parent), cost, cost);
}

GB_INLINE void gb_observe_visit(const gb_route_search *search, uint32_t node, gb_label label) {
    if (!search->observer) return;
    double cost = gb_in_steps(gb_label_cost(label));
    search->observer->counters.expanded++;
    search->observer->counters.scanned += search->graph->first_arc[node + 1] - search->graph->first_arc[node];
    gb_observe_expand(search->observer, gb_node_cell(search, node), cost, cost);
}

GB_INLINE void gb_upward_relax(const gb_route_search *search, const gb_upward_search *upward, uint32_t node,
                               gb_label label) {
    gb_observe_label(search, upward, node, label);
    gb_label old = upward->labels[node];
    upward->labels[node] = label < old ? label : old;
    __builtin_prefetch(search->graph->arcs + search->graph->first_arc[node]);
    gb_pending_add(&upward->pending, node);
}

GB_INLINE void gb_upward_seed(const gb_route_search *search, gb_upward_search *upward, gb_cell end) {
    gb_cell *found = search->scratch->direct_subgoals;
    size_t count = gb_direct_subgoals(search->tables, end, GB_ALL_QUADRANTS, found);
    found[count] = upward->end = end;
    count += gb_subgoal_quadrants(search->tables, end) != 0;
    for (size_t i = 0; i < count; i++)
        gb_upward_relax(search, upward, search->graph->node_at[gb_index(search->tables->world, found[i])],
                        gb_octile(end, found[i]) << GB_LABEL_COST | GB_NO_PARENT);
}

GB_INLINE void gb_try_meeting(gb_route_search *search, uint32_t node) {
    /* The cost in GB_UNLABELLED is above any real one. */
    uint64_t cost = gb_label_cost(search->scratch->forward.labels[node]) +
                    gb_label_cost(search->scratch->backward.labels[node]);
    if (cost < search->best.cost) search->best = (gb_meeting){cost, node};
}

GB_INLINE void gb_upward_expand(const gb_route_search *search, const gb_upward_search *upward,
                                uint32_t node) {
    const gb_upward_arc *first = search->graph->arcs + search->graph->first_arc[node],
                        *end = search->graph->arcs + search->graph->first_arc[node + 1];
    uint64_t cost = gb_label_cost(upward->labels[node]);
    if (cost >= search->best.cost) return;
    /* Stall on demand: if it is cheaper to come down to this node, no shortest route goes up through it. */
    bool stalled = false;
    for (const gb_upward_arc *arc = first; arc < end; arc++)
        stalled |= gb_label_cost(upward->labels[arc->to]) + arc->cost < cost;
    if (stalled) return;
    gb_observe_visit(search, node, upward->labels[node]);
    for (const gb_upward_arc *arc = first; arc < end; arc++)
        gb_upward_relax(search, upward, arc->to, (cost + arc->cost) << GB_LABEL_COST | node);
}

GB_INLINE void gb_upward_run(gb_route_search *search, gb_upward_search *shared, bool meets) {
    gb_upward_search upward = *shared;
    uint32_t first_core = search->graph->first_core, count = 0, below_core = 0;
    for (uint32_t group = 0, node; gb_pending_take(&upward.pending, &group, &node);) {
        upward.visited[count++] = node;
        if (meets) gb_try_meeting(search, node);
        if (node >= first_core) continue;
        below_core = count;
        gb_upward_expand(search, &upward, node);
    }
    shared->visited_count = count;
    shared->core_from = below_core;
}

/* For each landmark, the range of distances from it within which a node might be at the goal. Any node
 * outside that range has at least the difference still to go. */
typedef struct gb_goal_range {
    gb_landmark_distances low, high;
} gb_goal_range;

GB_INLINE int32_t gb_min(int32_t a, int32_t b) { return a < b ? a : b; }
GB_INLINE int32_t gb_max(int32_t a, int32_t b) { return a > b ? a : b; }

/* From the nodes at which the goal's upward search entered the core. */
GB_INLINE gb_goal_range gb_locate_goal(const gb_route_search *search) {
    const gb_upward_search *upward = &search->scratch->backward;
    gb_goal_range goal;
    for (size_t i = 0; i < GB_LANDMARKS; i++) goal.high.to[i] = -(goal.low.to[i] = GB_MAX_LANDMARK_DISTANCE);
    for (uint32_t at = upward->core_from; at < upward->visited_count; at++) {
        const gb_landmark_distances *entry =
            &search->graph->landmark_distances[upward->visited[at] - search->graph->first_core];
        uint64_t cost = gb_label_cost(upward->labels[upward->visited[at]]);
        int32_t rest = cost < GB_MAX_LANDMARK_DISTANCE ? (int32_t)cost : GB_MAX_LANDMARK_DISTANCE;
        GB_VECTOR_LOOP
        for (size_t i = 0; i < GB_LANDMARKS; i++) {
            goal.low.to[i] = gb_min(goal.low.to[i], entry->to[i] + rest);
            goal.high.to[i] = gb_max(goal.high.to[i], entry->to[i] - rest);
        }
    }
    return goal;
}

GB_INLINE uint64_t gb_core_priority(const gb_route_search *search, const gb_goal_range *goal, uint32_t node) {
    const gb_landmark_distances *own = &search->graph->landmark_distances[node - search->graph->first_core];
    int32_t to_go = 0;
    GB_VECTOR_LOOP
    for (size_t i = 0; i < GB_LANDMARKS; i++)
        to_go = gb_max(to_go, gb_max(goal->low.to[i] - own->to[i], own->to[i] - goal->high.to[i]));
    /* Among scattered walls, the straight line is often the better bound. */
    uint64_t straight = gb_octile(gb_node_cell(search, node), search->scratch->backward.end);
    return gb_label_cost(search->scratch->forward.labels[node]) +
           (straight > (uint64_t)to_go ? straight : (uint64_t)to_go);
}

GB_INLINE void gb_core_queue(const gb_route_search *search, const gb_goal_range *goal, uint32_t node) {
    uint64_t priority = gb_core_priority(search, goal, node);
    if (priority >= search->best.cost) return;
    if (search->observer) search->observer->counters.queue_steps++;
    search->scratch->queued[node - search->graph->first_core] = true;
    gb_ring_push(&search->scratch->ring, node, priority);
}

GB_INLINE bool gb_core_expand(gb_route_search *search, const gb_goal_range *goal, uint32_t node) {
    gb_upward_search *upward = &search->scratch->forward;
    uint32_t first = search->graph->first_arc[node], end = search->graph->first_arc[node + 1];
    if (!gb_ring_reserve(&search->scratch->ring, end - first, search->allocator)) return false;
    gb_observe_visit(search, node, upward->labels[node]);
    gb_try_meeting(search, node);
    uint64_t cost = gb_label_cost(upward->labels[node]);
    for (const gb_upward_arc *arc = search->graph->arcs + first, *last = search->graph->arcs + end;
         arc < last; arc++) {
        gb_label label = (cost + arc->cost) << GB_LABEL_COST | node, old = upward->labels[arc->to];
        if ((label | GB_NO_PARENT) >= old) continue;
        gb_observe_label(search, upward, arc->to, label);
        upward->labels[arc->to] = label;
        upward->visited[upward->visited_count] = arc->to;
        upward->visited_count += old == GB_UNLABELLED;
        gb_core_queue(search, goal, arc->to);
    }
    return true;
}

/* A* from where the start's upward search entered the core. False if it ran out of memory. */
GB_INLINE bool gb_cross_core(gb_route_search *search) {
    gb_query_scratch *scratch = search->scratch;
    const gb_upward_search *upward = &scratch->forward;
    if (upward->core_from == upward->visited_count ||
        scratch->backward.core_from == scratch->backward.visited_count)
        return true;
    gb_goal_range goal = gb_locate_goal(search);
    uint64_t lowest = UINT64_MAX;
    for (uint32_t at = upward->core_from; at < upward->visited_count; at++) {
        uint64_t priority = gb_core_priority(search, &goal, upward->visited[at]);
        lowest = priority < lowest ? priority : lowest;
    }
    gb_ring_restart(&scratch->ring, lowest);
    if (!gb_ring_reserve(&scratch->ring, upward->visited_count - upward->core_from, search->allocator))
        return false;
    for (uint32_t at = upward->core_from; at < upward->visited_count; at++)
        gb_core_queue(search, &goal, upward->visited[at]);

    while (!gb_ring_is_empty(&scratch->ring)) {
        uint32_t node = gb_ring_pop(&scratch->ring);
        if (gb_ring_floor(&scratch->ring) >= search->best.cost) break;
        bool *queued = &scratch->queued[node - search->graph->first_core];
        if (!*queued || gb_core_priority(search, &goal, node) >= search->best.cost) continue;
        *queued = false;
        if (!gb_core_expand(search, &goal, node)) return false;
    }
    return true;
}

GB_INLINE void gb_upward_clear(gb_upward_search *upward, gb_observer *observer) {
    if (observer) observer->counters.cleared += upward->visited_count;
    for (uint32_t at = 0; at < upward->visited_count; at++)
        upward->labels[upward->visited[at]] = GB_UNLABELLED;
}
