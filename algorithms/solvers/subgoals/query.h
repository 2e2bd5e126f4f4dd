/* One query on a hierarchy: climbing it from both ends, and crossing its core. */
#pragma once

#include "solvers/octile/ring.h"
#include "solvers/subgoals/hierarchy.h"
#include "solvers/watch.h"

/* A label is a cost above the node that it came from, so the lesser of two labels is the better route. */
typedef uint64_t gb_label;

enum { GB_LABEL_COST = 24, GB_NO_PARENT = (1 << GB_LABEL_COST) - 1 };

#define GB_UNLABELLED UINT64_MAX

GB_INLINE uint64_t gb_label_cost(gb_label label) { return label >> GB_LABEL_COST; }
GB_INLINE uint32_t gb_label_parent(gb_label label) { return label & GB_NO_PARENT; }

/* The search from one end. Between queries, every node is unlabelled and no bit is set. */
typedef struct gb_climb {
    gb_cell end;
    gb_label *labels;
    uint64_t *waiting;                 /* a bit for each node that is labelled and not yet visited */
    uint64_t *waiting_words;           /* and one for each word of those */
    uint32_t *visited;                 /* in rising order, then what the search of the core labelled */
    uint32_t visited_count, core_from; /* where the core's nodes begin in that list */
} gb_climb;

typedef struct gb_query_scratch {
    gb_climb forward, backward;
    gb_cell *in_sight;
    bool *queued; /* for each node of the core; meaningful only while it is in the ring */
    gb_ring ring;
} gb_query_scratch;

/* The best route so far, by the node at which its two halves meet. */
typedef struct gb_meeting {
    uint64_t cost;
    uint32_t node;
} gb_meeting;

typedef struct gb_route_search {
    const gb_sight_tables *tables;
    const gb_hierarchy *graph;
    gb_query_scratch *scratch;
    const gb_allocator *allocator;
    gb_observer *observer; /* a constant NULL in the copies that are timed */
    gb_meeting best;
} gb_route_search;

GB_INLINE gb_cell gb_node_cell(const gb_route_search *search, uint32_t node) {
    return gb_cell_of(search->graph->spots[node]);
}

GB_INLINE void gb_watch_label(const gb_route_search *search, const gb_climb *climb, uint32_t node,
                              gb_label label) {
    if (!search->observer || label >= climb->labels[node]) return;
    uint32_t parent = gb_label_parent(label);
    double cost = gb_in_steps(gb_label_cost(label));
    search->observer->counters.reached++;
    gb_watch_reach(search->observer, gb_node_cell(search, node),
                   parent == GB_NO_PARENT ? climb->end : gb_node_cell(search, parent), cost, cost);
}

GB_INLINE void gb_watch_visit(const gb_route_search *search, uint32_t node, gb_label label) {
    if (!search->observer) return;
    double cost = gb_in_steps(gb_label_cost(label));
    search->observer->counters.expanded++;
    search->observer->counters.scanned += search->graph->first_arc[node + 1] - search->graph->first_arc[node];
    gb_watch_expand(search->observer, gb_node_cell(search, node), cost, cost);
}

GB_INLINE void gb_climb_offer(const gb_route_search *search, const gb_climb *climb, uint32_t node,
                              gb_label label) {
    gb_watch_label(search, climb, node, label);
    gb_label known = climb->labels[node];
    climb->labels[node] = label < known ? label : known;
    __builtin_prefetch(search->graph->arcs + search->graph->first_arc[node]);
    climb->waiting[node / 64] |= UINT64_C(1) << node % 64;
    climb->waiting_words[node / 64 / 64] |= UINT64_C(1) << node / 64 % 64;
}

GB_INLINE void gb_climb_seed(const gb_route_search *search, gb_climb *climb, gb_cell end) {
    gb_cell *seen = search->scratch->in_sight;
    size_t count = gb_subgoals_in_sight(search->tables, end, GB_ALL_QUADRANTS, seen);
    seen[count] = climb->end = end;
    count += gb_subgoal_quadrants(search->tables, end) != 0;
    for (size_t i = 0; i < count; i++)
        gb_climb_offer(search, climb, search->graph->node_at[gb_index(search->tables->world, seen[i])],
                       gb_octile(end, seen[i]) << GB_LABEL_COST | GB_NO_PARENT);
}

GB_INLINE void gb_try_meeting(gb_route_search *search, uint32_t node) {
    /* The cost in GB_UNLABELLED is above any real one. */
    uint64_t cost = gb_label_cost(search->scratch->forward.labels[node]) +
                    gb_label_cost(search->scratch->backward.labels[node]);
    if (cost < search->best.cost) search->best = (gb_meeting){cost, node};
}

GB_INLINE void gb_climb_from(const gb_route_search *search, const gb_climb *climb, uint32_t node) {
    const gb_upward_arc *first = search->graph->arcs + search->graph->first_arc[node],
                        *end = search->graph->arcs + search->graph->first_arc[node + 1];
    uint64_t cost = gb_label_cost(climb->labels[node]);
    if (cost >= search->best.cost) return;
    /* If it is cheaper to come down to this node, no shortest route climbs through it. */
    bool stalled = false;
    for (const gb_upward_arc *arc = first; arc < end; arc++)
        stalled |= gb_label_cost(climb->labels[arc->to]) + arc->cost < cost;
    if (stalled) return;
    gb_watch_visit(search, node, climb->labels[node]);
    for (const gb_upward_arc *arc = first; arc < end; arc++)
        gb_climb_offer(search, climb, arc->to, (cost + arc->cost) << GB_LABEL_COST | node);
}

/* Arcs lead only to higher numbers, so taking the nodes in order needs no priority queue. */
GB_INLINE void gb_climb_all(gb_route_search *search, gb_climb *shared, bool meets) {
    gb_climb climb = *shared;
    uint32_t first_core = search->graph->first_core, count = 0, below_core = 0;
    for (uint32_t group = 0; group <= search->graph->node_count / 64 / 64; group++) {
        while (climb.waiting_words[group]) {
            uint32_t word = group * 64 + (uint32_t)__builtin_ctzll(climb.waiting_words[group]);
            uint64_t bits = climb.waiting[word];
            uint32_t node = climb.visited[count++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
            climb.waiting[word] = bits &= bits - 1;
            climb.waiting_words[group] ^= (uint64_t)(bits == 0) << word % 64;
            if (meets) gb_try_meeting(search, node);
            if (node >= first_core) continue;
            below_core = count;
            gb_climb_from(search, &climb, node);
        }
    }
    shared->visited_count = count;
    shared->core_from = below_core;
}

/* For each landmark, the range of distances from it within which a node might be at the goal. Any node
 * outside that range has at least the difference still to go. */
typedef struct gb_goal_range {
    gb_bearings low, high;
} gb_goal_range;

GB_INLINE int32_t gb_least(int32_t a, int32_t b) { return a < b ? a : b; }
GB_INLINE int32_t gb_greatest(int32_t a, int32_t b) { return a > b ? a : b; }

/* From the nodes at which the goal's climb entered the core. */
GB_INLINE gb_goal_range gb_locate_goal(const gb_route_search *search) {
    const gb_climb *climb = &search->scratch->backward;
    gb_goal_range goal;
    for (size_t i = 0; i < GB_LANDMARKS; i++) goal.high.to[i] = -(goal.low.to[i] = GB_FARTHEST_BEARING);
    for (uint32_t at = climb->core_from; at < climb->visited_count; at++) {
        const gb_bearings *entry = &search->graph->bearings[climb->visited[at] - search->graph->first_core];
        uint64_t cost = gb_label_cost(climb->labels[climb->visited[at]]);
        int32_t rest = cost < GB_FARTHEST_BEARING ? (int32_t)cost : GB_FARTHEST_BEARING;
        GB_VECTOR_LOOP
        for (size_t i = 0; i < GB_LANDMARKS; i++) {
            goal.low.to[i] = gb_least(goal.low.to[i], entry->to[i] + rest);
            goal.high.to[i] = gb_greatest(goal.high.to[i], entry->to[i] - rest);
        }
    }
    return goal;
}

GB_INLINE uint64_t gb_core_priority(const gb_route_search *search, const gb_goal_range *goal, uint32_t node) {
    const gb_bearings *own = &search->graph->bearings[node - search->graph->first_core];
    int32_t to_go = 0;
    GB_VECTOR_LOOP
    for (size_t i = 0; i < GB_LANDMARKS; i++)
        to_go = gb_greatest(to_go, gb_greatest(goal->low.to[i] - own->to[i], own->to[i] - goal->high.to[i]));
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
    gb_climb *climb = &search->scratch->forward;
    uint32_t first = search->graph->first_arc[node], end = search->graph->first_arc[node + 1];
    if (!gb_ring_reserve(&search->scratch->ring, end - first, search->allocator)) return false;
    gb_watch_visit(search, node, climb->labels[node]);
    gb_try_meeting(search, node);
    uint64_t cost = gb_label_cost(climb->labels[node]);
    for (const gb_upward_arc *arc = search->graph->arcs + first, *last = search->graph->arcs + end;
         arc < last; arc++) {
        gb_label label = (cost + arc->cost) << GB_LABEL_COST | node, known = climb->labels[arc->to];
        if ((label | GB_NO_PARENT) >= known) continue;
        gb_watch_label(search, climb, arc->to, label);
        climb->labels[arc->to] = label;
        climb->visited[climb->visited_count] = arc->to;
        climb->visited_count += known == GB_UNLABELLED;
        gb_core_queue(search, goal, arc->to);
    }
    return true;
}

/* A* from where the start's climb entered the core. False if it ran out of memory. */
GB_INLINE bool gb_cross_core(gb_route_search *search) {
    gb_query_scratch *scratch = search->scratch;
    const gb_climb *climb = &scratch->forward;
    if (climb->core_from == climb->visited_count ||
        scratch->backward.core_from == scratch->backward.visited_count)
        return true;
    gb_goal_range goal = gb_locate_goal(search);
    uint64_t lowest = UINT64_MAX;
    for (uint32_t at = climb->core_from; at < climb->visited_count; at++) {
        uint64_t priority = gb_core_priority(search, &goal, climb->visited[at]);
        lowest = priority < lowest ? priority : lowest;
    }
    gb_ring_restart(&scratch->ring, lowest);
    if (!gb_ring_reserve(&scratch->ring, climb->visited_count - climb->core_from, search->allocator))
        return false;
    for (uint32_t at = climb->core_from; at < climb->visited_count; at++)
        gb_core_queue(search, &goal, climb->visited[at]);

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

GB_INLINE void gb_climb_clear(gb_climb *climb, gb_observer *observer) {
    if (observer) observer->counters.cleared += climb->visited_count;
    for (uint32_t at = 0; at < climb->visited_count; at++) climb->labels[climb->visited[at]] = GB_UNLABELLED;
}
