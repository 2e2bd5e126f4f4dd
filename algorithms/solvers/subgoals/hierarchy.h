/* The subgoal graph as a contraction hierarchy. Nodes are numbered in the order that they were
 * contracted, and each keeps its arcs to the nodes that were contracted later. The last nodes, the core,
 * were too costly to contract: they keep their arcs to each other, and their distances to some landmarks. */
#pragma once

#include "solvers/subgoals/clearance.h"

enum { GB_LANDMARKS = 16 };

typedef struct gb_upward_arc {
    uint32_t to, cost;
} gb_upward_arc;

/* Distances are capped, which keeps them lower bounds. All are 0 out of the landmarks' reach. */
typedef struct gb_landmark_distances {
    int32_t to[GB_LANDMARKS];
} gb_landmark_distances;

#define GB_MAX_LANDMARK_DISTANCE (INT32_MAX / 2)

typedef struct gb_hierarchy {
    uint32_t node_count, first_core;
    uint32_t *node_at;            /* for each cell that is a subgoal */
    gb_packed_cell *packed_cells; /* for each node */
    uint32_t *first_arc;          /* for each node, and one more */
    gb_upward_arc *arcs;
    /* The subgoals along each arc, from its own node up to but without its far end. */
    uint32_t *first_waypoint; /* for each arc, and one more */
    gb_packed_cell *waypoints;
    gb_landmark_distances *landmark_distances; /* for each node of the core */
    void *landmark_block;                      /* in which they are aligned to cache lines */
} gb_hierarchy;

/* `hierarchy` starts zeroed, and is released even after a failure. */
gb_status gb_hierarchy_build(gb_hierarchy *hierarchy, const gb_clearance_tables *tables,
                             const gb_allocator *allocator);
gb_status gb_hierarchy_place_landmarks(gb_hierarchy *hierarchy, const gb_allocator *allocator);
void gb_hierarchy_release(gb_hierarchy *hierarchy, const gb_allocator *allocator);
