/* One query on the ranked cells: an upward search from each end, and then A* across the core. */
#pragma once

#include "search/heap.h"
#include "solvers/cells/ranked.h"
#include "solvers/hierarchy/pending.h"

typedef struct gb_cell_label {
    double cost;
    uint32_t parent; /* GB_NONE at the end that the search started from */
    uint32_t middle; /* of the arc from the parent */
} gb_cell_label;

/* The search from one end. Between queries, every label costs INFINITY. */
typedef struct gb_cell_half {
    gb_cell_label *labels;
    uint32_t *labelled;        /* in rising order, then what the search of the core added */
    uint32_t count, core_from; /* where the core's nodes begin in that list */
} gb_cell_half;

typedef struct gb_cell_scratch {
    gb_cell_half halves[GB_WAYS]; /* out of the start, and into the goal */
    gb_pending_nodes pending;
    bool *queued; /* for each node of the core; meaningful only while it is in the heap */
    binary_heap heap;
    bool vector_path;
} gb_cell_scratch;

/* `scratch` starts zeroed, and is released even after a failure. */
bool gb_cell_scratch_create(gb_cell_scratch *scratch, const gb_hierarchy *hierarchy,
                            const gb_allocator *allocator);
void gb_cell_scratch_release(gb_cell_scratch *scratch, const gb_allocator *allocator);

/* For two open cells of one component. `observer` may be NULL. */
gb_status gb_ranked_cells_route(const gb_ranked_cells *graph, const gb_context *context, gb_query query,
                                gb_path *path, gb_observer *observer);
