/* Dijkstra's algorithm with time running backward.
 *
 * Walking to a source is not walking from it: a key must come before its door. So this search
 * starts at the sources in every layer, and asks of each state which states lead to it. A cell's
 * distance is that of the state in which a walk from it would begin. */
#include "search/rewind.h"

#include "search/search.h"

typedef struct {
    search run;
    const gb_allocator *allocator;
    double *costs;
    binary_heap heap;
    gb_status status;
} rewinder;

static void relax(rewinder *back, uint32_t state, double cost) {
    if (cost == INFINITY && back->costs[state] == INFINITY) back->status = GB_TOO_LARGE;
    if (cost >= back->costs[state]) return;
    if (!heap_make_room(&back->heap, 1, back->allocator)) {
        back->status = GB_NO_MEMORY;
        return;
    }
    back->costs[state] = cost;
    heap_push(&back->heap, heap_entry_for(state, cost, 0), &back->run.counters.queue_steps);
}

static unsigned opposite(unsigned move) {
    return move == MOVE_TELEPORT ? move : move ^ (is_diagonal(move) ? 3 : 1);
}

static void relax_if_it_leads(rewinder *back, place before, unsigned move, place here, double price) {
    const layering *layers = &back->run.map.layers;
    layer after = before.within;
    if (!layer_advance(layers, &after, move, tile_at_node(&back->run, here.node))) return;
    if (layer_number(layers, after) != layer_number(layers, here.within)) return;
    relax(back, before.state,
          back->costs[here.state] + (layers->headings > 1 ? is_turn(before.within, after) : price));
}

/* Tries every layer that the move could have come from: it may have taken a key, hidden any amount
 * of spent energy behind a refill, and followed any heading. */
static void relax_layers_before(rewinder *back, uint32_t from, unsigned move, place here, double price) {
    const layering *layers = &back->run.map.layers;
    uint8_t tile = tile_at_node(&back->run, here.node);
    layer before = here.within;
    if (layers->headings > 1 && before.heading != 1 + move) return;
    if (tile == GB_TILE_WALL && before.breaks_used-- == 0) return;
    bool refills = layers->limits_energy && tile == GB_TILE_REFILL;
    if (layers->limits_energy && (refills ? before.energy_used != 0 : before.energy_used-- == 0)) return;
    uint32_t energy_end = refills ? layers->energy_levels : before.energy_used + 1;
    uint32_t key = layer_at_start(layers, tile).key_set;

    for (; before.energy_used < energy_end; before.energy_used++) {
        for (before.heading = 0; before.heading < layers->headings; before.heading++) {
            before.key_set = here.within.key_set;
            relax_if_it_leads(back, place_in_layer(&back->run, from, before), move, here, price);
            before.key_set &= ~key;
            if (key) relax_if_it_leads(back, place_in_layer(&back->run, from, before), move, here, price);
        }
    }
}

static void expand(rewinder *back, place here, double *distances) {
    const graph *map = &back->run.map;
    gb_cell cell = cell_at_node(&back->run, here.node);
    uint8_t tile = tile_at_node(&back->run, here.node);
    if (tile != GB_TILE_WALL &&
        place_in_layer(&back->run, here.node, layer_at_start(&map->layers, tile)).state == here.state)
        distances[gb_index(&map->grid.world, cell)] = back->costs[here.state];

    /* Every edge has a twin that runs the other way. */
    plan known = plan_for(map);
    edge_list edges = edges_of(known, map, here.node);
    for (unsigned slot = 0; slot < edges.slots; slot++) {
        edge twin;
        if (!edge_at(known, map, &edges, slot, &twin)) continue;
        if (map->grid.costs && twin.move != MOVE_TELEPORT) twin.cost = gb_cost(&map->grid.world, cell);
        relax_layers_before(back, twin.node, opposite(twin.move), here, twin.cost * map->lengths[twin.move]);
    }
}

gb_status gb_rewind_field(const gb_context *context, const gb_field_query *query, double *distances) {
    rewinder back = {.run = search_begin(context, &(search_task){.distances = distances}),
                     .allocator = context->allocator};
    const graph *map = &back.run.map;
    back.costs = gb_resize(back.allocator, NULL, back.run.left.state_count, sizeof *back.costs);
    if (!back.costs) return GB_NO_MEMORY;
    for (size_t state = 0; state < back.run.left.state_count; state++) back.costs[state] = INFINITY;
    for (size_t i = 0; i < query->source_count; i++) {
        if (!gb_is_open(context->world, query->sources[i])) continue;
        for (uint32_t number = 0; number < map->layers.count; number++)
            relax(&back, number * map->grid.nodes.count + node_at(&map->grid.nodes, query->sources[i]), 0);
    }
    while (back.status == GB_OK && !heap_is_empty(&back.heap)) {
        heap_entry least = heap_pop(&back.heap, &back.run.counters.queue_steps);
        uint32_t state = heap_entry_state(least);
        if (heap_entry_priority(least) == back.costs[state])
            expand(&back, place_of(plan_for(map), &back.run, state), distances);
    }
    gb_release(back.allocator, back.heap.entries);
    gb_release(back.allocator, back.costs);
    return back.status;
}
