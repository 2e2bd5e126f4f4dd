/* The subgoal graph as a contraction hierarchy. Nodes are numbered in the order that they were taken out
 * of the graph, and each keeps its arcs to the nodes that were still in. The last nodes, the core, were
 * too costly to take out: they keep their arcs to each other, and their distances to some landmarks. */
#pragma once

#include "solvers/subgoals/sight.h"

enum { GB_LANDMARKS = 16 };

typedef struct gb_upward_arc {
    uint32_t to, cost;
} gb_upward_arc;

/* Distances are capped, which keeps them lower bounds. All are 0 out of the landmarks' reach. */
typedef struct gb_bearings {
    int32_t to[GB_LANDMARKS];
} gb_bearings;

#define GB_FARTHEST_BEARING (INT32_MAX / 2)

typedef struct gb_hierarchy {
    uint32_t node_count, first_core;
    uint32_t *node_at;   /* for each cell that is a subgoal */
    gb_spot *spots;      /* for each node */
    uint32_t *first_arc; /* for each node, and one more */
    gb_upward_arc *arcs;
    /* The subgoals along each arc, from its own node up to but without its far end. */
    uint32_t *first_waypoint; /* for each arc, and one more */
    gb_spot *waypoints;
    gb_bearings *bearings; /* for each node of the core */
    void *bearings_block;  /* in which they are aligned to cache lines */
} gb_hierarchy;

/* `hierarchy` starts zeroed, and is released even after a failure. */
gb_status gb_hierarchy_build(gb_hierarchy *hierarchy, const gb_sight_tables *tables,
                             const gb_allocator *allocator);
gb_status gb_hierarchy_place_landmarks(gb_hierarchy *hierarchy, const gb_allocator *allocator);
void gb_hierarchy_release(gb_hierarchy *hierarchy, const gb_allocator *allocator);
