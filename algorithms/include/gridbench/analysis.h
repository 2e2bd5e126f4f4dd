/* Questions about a whole world. Nothing here recurses, and `allocator` may be NULL for the system's.
 *
 * The graph of a world has a node for each cell that is not a wall, and an edge wherever a step or a
 * live teleporter joins two of them. Keys, breaks, energy and turns belong to a path and not to
 * the graph: in it, doors are open and walls are unbroken. */
#ifndef GRIDBENCH_ANALYSIS_H
#define GRIDBENCH_ANALYSIS_H

#include <gridbench/error.h>
#include <gridbench/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In an array with an entry for each cell: no component, or no link. */
#define GB_NONE UINT32_MAX

typedef struct gb_graph_size {
    uint64_t nodes; /* cells that are not walls */
    uint64_t edges; /* each pair of cells once, however many moves join them */
} gb_graph_size;

GB_API gb_status gb_measure_graph(const gb_world *world, const gb_allocator *allocator, gb_graph_size *size,
                                  gb_error *error);

/* One direction of an edge, between cells given by gb_index. */
typedef struct gb_arc {
    uint32_t from, to; /* cells, as gb_index */
    double price;      /* of the cheapest move from `from` to `to` */
    double price_back; /* of the cheapest move from `to` to `from` */
} gb_arc;

/* Visits both directions of every edge, in the order of `from`. */
GB_API gb_status gb_visit_arcs(const gb_world *world, const gb_allocator *allocator,
                               void (*visit)(void *self, const gb_arc *arc), void *self, gb_error *error);

/* Fills labels[rows * cols]. Components are numbered from 0 in the order of their first cells, and a
 * wall gets GB_NONE. */
GB_API gb_status gb_find_components(const gb_world *world, const gb_allocator *allocator, uint32_t *labels,
                                    size_t *count, gb_error *error);

/* Fills is_cut[rows * cols]: true where blocking that one cell would split its component. These are
 * the graph's articulation points: a new wall's effect as the shoulder of a diagonal does not count. */
GB_API gb_status gb_find_cut_cells(const gb_world *world, const gb_allocator *allocator, bool *is_cut,
                                   size_t *count, gb_error *error);

/* Fills reached[rows * cols] with the goals that a query from `start` can reach. Unlike the functions
 * above, this follows every rule: locked doors, breaks and energy too. */
GB_API gb_status gb_find_reachable(const gb_world *world, gb_cell start, const gb_allocator *allocator,
                                   bool *reached, size_t *count, gb_error *error);

/* Turns the distances that gb_pathfinder_field gave for `query` into links[rows * cols]: for each cell,
 * the index of the next cell towards its nearest source. Under GB_TO_SOURCES that is the flow field,
 * and under GB_FROM_SOURCES the parents of a search tree. Following links always ends at a source,
 * which links to itself; a cell that was not reached gets GB_NONE.
 *
 * GB_UNSUPPORTED in a layered world, where the best next step depends on more than the cell. */
GB_API gb_status gb_link_field(const gb_world *world, const gb_field_query *query, const double *distances,
                               const gb_allocator *allocator, uint32_t *links, gb_error *error);

#ifdef __cplusplus
}
#endif
#endif
