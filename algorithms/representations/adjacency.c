#include "representations/adjacency.h"

#include <string.h>

gb_status gb_neighbor_list_assign(neighbor_list *list, const edge_list *edges,
                                  const gb_allocator *allocator) {
    size_t cost_size = edges->stored_costs ? sizeof(double) : 0;
    if (edges->slots > list->capacity) {
        void *larger = gb_resize(allocator, list->block, edges->slots, cost_size + sizeof(stored_edge));
        if (!larger) return GB_NO_MEMORY;
        list->block = larger;
        list->capacity = edges->slots;
    }
    list->count = edges->slots;
    if (list->count == 0) return GB_OK;
    if (edges->stored_costs) memcpy(list->block, edges->stored_costs, list->count * cost_size);
    memcpy((char *)list->block + list->capacity * cost_size, edges->stored,
           list->count * sizeof(stored_edge));
    return GB_OK;
}

void gb_adjacency_release(adjacency_graph *adjacency, uint32_t node_count, const gb_allocator *allocator) {
    for (uint32_t node = 0; adjacency->lists && node < node_count; node++)
        gb_release(allocator, adjacency->lists[node].block);
    gb_release(allocator, adjacency->lists);
}
