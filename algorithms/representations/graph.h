/* A world as a graph, in any of the representations. A search sees only edges_of and edge_at. */
#pragma once

#include "representations/csr.h"
#include "representations/flat.h"
#include "representations/hash.h"
#include "world/layers.h"

typedef struct {
    representation kind;
    offsets_graph grid;
    layering layers;
    double lengths[MOVE_TELEPORT + 1]; /* an edge's price is its cost times the length of its move */
    union {
        hash_graph hash;
        adjacency_graph adjacency;
        csr_graph csr;
        flat_graph flat;
    };
    /* Room for one node's edges on their way into a stored graph. */
    stored_edge *staged_edges;
    double *staged_costs;
} graph;

/* The hooks of solver.h. They keep a `graph` in context->prepared. */
gb_status gb_graph_prepare(gb_context *context, representation kind);
gb_status gb_graph_update(gb_context *context, gb_cell changed);
void gb_graph_release(gb_context *context);

/* Everything about this graph, though none of it as a constant. */
static inline plan plan_for(const graph *map) {
    const gb_world *world = &map->grid.world;
    return (plan){.kind = map->kind,
                  .moves = (unsigned)world->rules.moves,
                  .general = (world->features & GENERAL_FEATURES) != 0,
                  .layered = (world->features & GB_LAYERED) != 0};
}

GB_INLINE edge_list edges_of(plan known, const graph *map, uint32_t node) {
    switch (known.kind) {
    case HASH: return hash_edges(&map->hash, node);
    case ADJACENCY: return neighbor_list_edges(&map->adjacency.lists[node], map->adjacency.has_costs);
    case CSR: return csr_edges(&map->csr, node);
    case OFFSETS: return offsets_edges(known, &map->grid, cell_of(&map->grid.nodes, node));
    default: return flat_edges(known, &map->flat, &map->grid, node);
    }
}

/* A stored graph fetches a node's edges from memory in two hops. A search that knows which nodes
 * come soon, and which later, can start each hop ahead of time. */
GB_INLINE void prefetch_edges(plan known, const graph *map, uint32_t soon, uint32_t later) {
    if (known.kind == ADJACENCY) {
        __builtin_prefetch(&map->adjacency.lists[later]);
        __builtin_prefetch(map->adjacency.lists[soon].block);
    } else if (known.kind == CSR) {
        __builtin_prefetch(&map->csr.begins[later]);
        __builtin_prefetch(&map->csr.edges[map->csr.begins[soon]]);
    }
}

/* A plain world has no more edges than moves: a constant, so that the loop over them unrolls. */
GB_INLINE bool has_slot(plan known, const edge_list *edges, unsigned slot) {
    return (known.general || slot < known.moves) && slot < edges->slots;
}

/* False if there is no edge in this slot. `found` names some node even then. */
GB_INLINE bool edge_at(plan known, const graph *map, const edge_list *edges, unsigned slot, edge *found) {
    switch (known.kind) {
    case HASH:
    case ADJACENCY:
    case CSR: *found = stored_edge_at(edges, slot); return true;
    case OFFSETS: return offsets_edge_at(known, &map->grid, edges, slot, found);
    default: return flat_edge_at(known, &map->flat, &map->grid, edges, slot, found);
    }
}
