/* `adjacency`: each node owns a list of its edges, in an allocation of its own. An edit rewrites
 * the lists of the nodes around it. */
#pragma once

#include "representations/edge.h"

/* One block holds `capacity` costs, if the graph has any, and then as many edges. */
typedef struct {
    void *block;
    uint32_t count, capacity;
} neighbor_list;

typedef struct {
    neighbor_list *lists;
    bool has_costs;
} adjacency_graph;

GB_INLINE edge_list neighbor_list_edges(const neighbor_list *list, bool has_costs) {
    if (!has_costs || !list->block) return (edge_list){.slots = list->count, .stored = list->block};
    const double *costs = list->block;
    return (edge_list){
        .slots = list->count, .stored = (const stored_edge *)(costs + list->capacity), .stored_costs = costs};
}

/* Makes the list a copy of these stored edges. */
gb_status gb_neighbor_list_assign(neighbor_list *list, const edge_list *edges, const gb_allocator *allocator);

void gb_adjacency_release(adjacency_graph *adjacency, uint32_t node_count, const gb_allocator *allocator);
