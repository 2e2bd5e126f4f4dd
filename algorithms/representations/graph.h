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

/* The variant that this graph needs, as a value that is known only at run time. */
static inline search_variant variant_of(const graph *map) {
    const gb_world *world = &map->grid.world;
    return (search_variant){.kind = map->kind,
                            .moves = (unsigned)world->rules.moves,
                            .general = (world->features & GENERAL_FEATURES) != 0,
                            .layered = (world->features & GB_LAYERED) != 0,
                            .priced = (world->features & GB_PRICING) != 0};
}

GB_INLINE gb_cell cell_at_node(const graph *map, uint32_t node) { return cell_of(&map->grid.nodes, node); }

GB_INLINE uint8_t tile_at_node(const graph *map, uint32_t node) {
    const gb_world *world = &map->grid.world;
    return world->tiles[gb_index(world, cell_at_node(map, node))];
}

/* A state is a node in a layer, numbered layer * nodes + node. */
GB_INLINE uint32_t state_at(const graph *map, uint32_t node, layer within) {
    return layer_number(&map->layers, within) * map->grid.nodes.count + node;
}

GB_INLINE uint32_t node_of_state(const graph *map, uint32_t state) { return state % map->grid.nodes.count; }

GB_INLINE layer layer_of_state(const graph *map, uint32_t state) {
    return layer_numbered(&map->layers, state / map->grid.nodes.count);
}

GB_INLINE size_t state_count(const graph *map) { return (size_t)map->layers.count * map->grid.nodes.count; }

GB_INLINE edge_list edges_of(search_variant variant, const graph *map, uint32_t node) {
    switch (variant.kind) {
    case HASH: return hash_edges(&map->hash, node);
    case ADJACENCY: return neighbor_list_edges(&map->adjacency.lists[node], map->adjacency.has_costs);
    case CSR: return csr_edges(&map->csr, node);
    case OFFSETS: return offsets_edges(variant, &map->grid, cell_of(&map->grid.nodes, node));
    default: return flat_edges(variant, &map->flat, &map->grid, node);
    }
}

/* Whether an edge may cost something else when it is walked the other way. */
GB_INLINE bool depends_on_direction(const graph *map, edge out) {
    return map->grid.costs && out.move != MOVE_TELEPORT;
}

/* The cost of such an edge out of `node`, walked the other way. */
GB_INLINE double reverse_cost(search_variant variant, const graph *map, uint32_t node, edge out) {
    const gb_world *world = &map->grid.world;
    if (!variant.priced) return gb_cost(world, cell_at_node(map, node));
    return gb_step_cost(world, cell_at_node(map, out.node), cell_at_node(map, node), is_diagonal(out.move));
}

/* A stored graph fetches a node's edges from memory in two dependent loads. A search that knows which
 * nodes come soon, and which later, can start each load ahead of time. */
GB_INLINE void prefetch_edges(search_variant variant, const graph *map, uint32_t soon, uint32_t later) {
    if (variant.kind == ADJACENCY) {
        __builtin_prefetch(&map->adjacency.lists[later]);
        __builtin_prefetch(map->adjacency.lists[soon].block);
    } else if (variant.kind == CSR) {
        __builtin_prefetch(&map->csr.begins[later]);
        __builtin_prefetch(&map->csr.edges[map->csr.begins[soon]]);
    }
}

/* A plain world has no more edges than moves: a constant, so that the loop over them unrolls. */
GB_INLINE bool has_slot(search_variant variant, const edge_list *edges, unsigned slot) {
    return (variant.general || slot < variant.moves) && slot < edges->slots;
}

/* False if there is no edge in this slot. `found` names some node even then. */
GB_INLINE bool edge_at(search_variant variant, const graph *map, const edge_list *edges, unsigned slot,
                       edge *found) {
    switch (variant.kind) {
    case HASH:
    case ADJACENCY:
    case CSR: *found = stored_edge_at(edges, slot); return true;
    case OFFSETS: return offsets_edge_at(variant, &map->grid, edges, slot, found);
    default: return flat_edge_at(variant, &map->flat, &map->grid, edges, slot, found);
    }
}
