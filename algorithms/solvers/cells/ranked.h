/* The contraction hierarchy of a world's open cells, and how its arcs unfold into cells again. */
#pragma once

#include "solvers/hierarchy/hierarchy.h"
#include "solvers/packed_cell.h"

typedef struct gb_ranked_cells {
    gb_hierarchy hierarchy;
    uint32_t *node_at;            /* for each open cell, its rank */
    gb_packed_cell *packed_cells; /* for each rank */
    /* Unfolding a shortcut by halves costs a cache miss a cell. So the highest shortcuts of middling length
     * have their cells written out here, after their count, with both ends. Such an arc's `middle` is then
     * GB_WRITTEN_OUT plus its place. */
    uint32_t *runs;
} gb_ranked_cells;

#define GB_WRITTEN_OUT (UINT32_C(1) << 31)

/* `graph` starts zeroed, and is released even after a failure. */
gb_status gb_rank_cells(gb_ranked_cells *graph, const gb_context *context);
void gb_ranked_cells_release(gb_ranked_cells *graph, const gb_allocator *allocator);

/* Appends the cells after `from`, up to `to`, along the arc that has this middle. The arc may be walked
 * against its way, as by a path that is to be reversed. False if the path cannot grow. */
bool gb_unfold_arc(const gb_ranked_cells *graph, gb_way way, uint32_t from, uint32_t to, uint32_t middle,
                   gb_path *path);
