/* A contraction hierarchy of any graph. Nodes are numbered by rank, the order in which they were contracted,
 * and each keeps its arcs to and from the nodes of higher rank. The last nodes, the core, were too costly
 * to contract: they keep all their arcs to each other, and their distances from and to some landmarks.
 *
 * Invariant: between any two nodes there is a shortest route that goes up the ranks, perhaps crosses the
 * core, and comes down. */
#pragma once

#include "solvers/hierarchy/overlay.h"

enum { GB_LANDMARKS = 16 };

typedef struct gb_ranked_arc {
    double cost;
    uint32_t to;     /* its other end, whichever way it leads */
    uint32_t middle; /* the node that a shortcut passes over; GB_NONE for an edge of the graph */
} gb_ranked_arc;

typedef struct gb_arc_lists {
    uint32_t *first; /* for each node, and one more */
    gb_ranked_arc *arcs;
} gb_arc_lists;

/* The distance from each landmark, and then the distance to each, negated. Either way, a route costs at least
 * as much as the number grows along it. All are 0 out of the landmarks' reach. */
typedef struct gb_landmark_bounds {
    double of[GB_WAYS * GB_LANDMARKS];
} gb_landmark_bounds;

typedef struct gb_hierarchy {
    uint32_t node_count, first_core;
    uint32_t *rank_of;                   /* for each node of the overlay */
    gb_arc_lists lists[GB_WAYS];         /* the same arrays in a symmetric graph */
    gb_landmark_bounds *landmark_bounds; /* for each node of the core */
} gb_hierarchy;

typedef struct gb_contraction_limits {
    bool symmetric;  /* every arc costs the same both ways */
    double arc_cost; /* a node with a dearer arc stays in the core */
    /* In units of a few nanoseconds. Counting work, and not time, makes the index the same on every machine.
     */
    uint64_t work;
} gb_contraction_limits;

/* Uses the overlay up, and releases it. `hierarchy` starts zeroed, and is released even after a failure. */
bool gb_hierarchy_build(gb_hierarchy *hierarchy, gb_overlay *overlay, gb_contraction_limits limits);
bool gb_hierarchy_place_landmarks(gb_hierarchy *hierarchy, const gb_allocator *allocator);
void gb_hierarchy_release(gb_hierarchy *hierarchy, const gb_allocator *allocator);

static inline bool gb_hierarchy_is_symmetric(const gb_hierarchy *hierarchy) {
    return hierarchy->lists[GB_IN].first == hierarchy->lists[GB_OUT].first;
}

/* The node must have such an arc, as the middle of a shortcut has to both its ends. */
static inline const gb_ranked_arc *gb_arc_to(const gb_arc_lists *lists, uint32_t node, uint32_t to) {
    const gb_ranked_arc *arc = &lists->arcs[lists->first[node]];
    while (arc->to != to) arc++;
    return arc;
}
