/* The contraction hierarchy of the subgoals, packed for queries: costs are whole numbers, and each arc lists
 * the subgoals that it passes. Nodes are numbered by rank. */
#pragma once

#include "solvers/hierarchy/hierarchy.h"
#include "solvers/subgoals/clearance.h"

typedef struct gb_upward_arc {
    uint32_t to, cost;
} gb_upward_arc;

/* Distances are capped, which keeps them lower bounds. All are 0 out of the landmarks' reach. */
typedef struct gb_landmark_distances {
    int32_t to[GB_LANDMARKS];
} gb_landmark_distances;

#define GB_MAX_LANDMARK_DISTANCE (INT32_MAX / 2)

typedef struct gb_ranked_subgoals {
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
} gb_ranked_subgoals;

/* `graph` starts zeroed, and is released even after a failure. */
gb_status gb_rank_subgoals(gb_ranked_subgoals *graph, const gb_clearance_tables *tables,
                           const gb_allocator *allocator);
void gb_ranked_subgoals_release(gb_ranked_subgoals *graph, const gb_allocator *allocator);
