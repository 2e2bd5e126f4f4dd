#include "representations/graph.h"

/* Sums of a multiple of 2^-32 are exact in a double, so routes of equal length tie, in whatever order their
 * steps come. This moves the root of 2 by 1e-11, and no length by more than 1.2e-10. A path's cost is added
 * up again with the exact length. */
static double round_length(double length) { return round(length * 0x1p32) / 0x1p32; }

static void set_lengths(graph *map) {
    const gb_world *world = &map->grid.world;
    double diagonal = step_price(world, 1, MOVE_UP_LEFT);
    if (!variant_of(map).general) diagonal = round_length(diagonal);
    for (unsigned move = 0; move < ALL_MOVES; move++)
        map->lengths[move] = is_diagonal(move) ? diagonal : step_price(world, 1, move);
    map->lengths[MOVE_TELEPORT] = 1;
}

/* Makes what is stored for a node agree with the grid. */
static gb_status store_node(graph *map, uint32_t node, const gb_allocator *allocator) {
    edge_list edges = {.slots = gb_offsets_list(&map->grid, node, map->staged_edges, map->staged_costs),
                       .stored = map->staged_edges,
                       .stored_costs = map->staged_costs};
    switch (map->kind) {
    case HASH: return gb_hash_assign(&map->hash, node, &edges, allocator);
    case ADJACENCY: return gb_neighbor_list_assign(&map->adjacency.lists[node], &edges, allocator);
    default: return gb_csr_assign(&map->csr, map->grid.nodes.count, node, &edges, allocator);
    }
}

static gb_status build_stored(graph *map, const gb_allocator *allocator) {
    bool has_costs = offsets_has_costs(&map->grid);
    uint32_t node_count = map->grid.nodes.count, max_edges = gb_offsets_max_edges(&map->grid);
    map->staged_edges = gb_allocate(allocator, max_edges, sizeof *map->staged_edges);
    if (has_costs) map->staged_costs = gb_allocate(allocator, max_edges, sizeof *map->staged_costs);
    if (!map->staged_edges || (has_costs && !map->staged_costs)) return GB_NO_MEMORY;
    if (map->kind == CSR) return gb_csr_build(&map->csr, &map->grid, allocator);

    gb_status status;
    if (map->kind == HASH) {
        map->hash.has_costs = has_costs;
        status = gb_hash_create(&map->hash, node_count, allocator);
    } else {
        map->adjacency =
            (adjacency_graph){gb_allocate(allocator, node_count, sizeof(neighbor_list)), has_costs};
        status = map->adjacency.lists ? GB_OK : GB_NO_MEMORY;
    }
    for (uint32_t node = 0; status == GB_OK && node < node_count; node++)
        status = store_node(map, node, allocator);
    return status;
}

gb_status gb_graph_prepare(gb_context *context, representation kind) {
    graph *map = context->prepared = gb_allocate(context->allocator, 1, sizeof *map);
    if (!map) return GB_NO_MEMORY;
    map->kind = kind;
    map->layers = gb_layering_of(context->world);
    gb_status status = gb_offsets_build(&map->grid, context->world, kind == FLAT ? 1 : 0, context->allocator);
    if (status != GB_OK) return status;
    set_lengths(map);
    if (kind == OFFSETS) return GB_OK;
    return kind == FLAT ? gb_flat_build(&map->flat, &map->grid, context->allocator)
                        : build_stored(map, context->allocator);
}

/* A cell is the end or the shoulder of edges from the cells around it, and from its teleporters. */
static gb_status store_nodes_around(graph *map, gb_cell changed, const gb_allocator *allocator) {
    const offsets_graph *grid = &map->grid;
    edge_list edges = offsets_edges(variant_of(map), grid, changed);
    unsigned moves = variant_of(map).moves;
    gb_status status = store_node(map, node_at(&grid->nodes, changed), allocator);
    for (unsigned slot = 0; status == GB_OK && slot < edges.slots; slot++) {
        gb_cell near = slot < moves ? cell_after(changed, slot) : edges.teleports[slot - moves].there;
        if (grid->world.rules.torus) near = wrap_step(&grid->world, near);
        if (gb_contains(&grid->world, near)) status = store_node(map, node_at(&grid->nodes, near), allocator);
    }
    return status;
}

static bool may_add_layers(const graph *map, gb_cell changed) {
    const gb_world *world = &map->grid.world;
    uint8_t tile = world->tiles[gb_index(world, changed)];
    return (world->features & GB_KEYS) && (gb_is_key(tile) || gb_is_door(tile)) &&
           !map->layers.key_bits[tile % GB_KEY_KINDS];
}

gb_status gb_graph_update(gb_context *context, gb_cell changed) {
    graph *map = context->prepared;
    if (may_add_layers(map, changed)) return GB_UNSUPPORTED;
    if (map->kind == FLAT) gb_flat_update(&map->flat, &map->grid, changed);
    return map->kind == FLAT || map->kind == OFFSETS ? GB_OK
                                                     : store_nodes_around(map, changed, context->allocator);
}

void gb_graph_release(gb_context *context) {
    graph *map = context->prepared;
    const gb_allocator *allocator = context->allocator;
    switch (map->kind) {
    case HASH: gb_hash_release(&map->hash, allocator); break;
    case ADJACENCY: gb_adjacency_release(&map->adjacency, map->grid.nodes.count, allocator); break;
    case CSR: gb_csr_release(&map->csr, allocator); break;
    case FLAT: gb_flat_release(&map->flat, allocator); break;
    case OFFSETS: break;
    }
    gb_teleports_release(&map->grid.teleports, allocator);
    gb_release(allocator, map->staged_edges);
    gb_release(allocator, map->staged_costs);
    gb_release(allocator, map);
}
