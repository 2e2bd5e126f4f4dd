/* The steps that all the searches share. They work on states, which in a world without layers
 * are simply the nodes. */
#pragma once

#include "search/trail.h"

/* Either a path to one goal, or with `distances`, a field with no goal. */
typedef struct {
    const gb_cell *starts;
    size_t start_count;

    gb_cell goal;
    gb_path *path;
    gb_observer *observer;

    double *distances;
    bool backward; /* each edge is priced as if it were walked the other way */
} search_task;

/* The graph and the trail are copies. A store to a mark could alias anything that is reached
 * through a pointer, but not these, so the compiler keeps them in registers. */
typedef struct {
    graph map;
    trail left;
    search_task task;
    uint32_t goal_node; /* no node has this number when there is no goal */
    gb_counters counters;
} search;

/* A state, taken apart. */
typedef struct {
    uint32_t state, node;
    layer within;
} place;

GB_INLINE gb_cell cell_at_node(const search *run, uint32_t node) {
    return cell_of(&run->map.grid.nodes, node);
}

GB_INLINE uint8_t tile_at_node(const search *run, uint32_t node) {
    const gb_world *world = &run->map.grid.world;
    return world->tiles[gb_index(world, cell_at_node(run, node))];
}

GB_INLINE place place_in_layer(const search *run, uint32_t node, layer within) {
    return (place){layer_number(&run->map.layers, within) * run->map.grid.nodes.count + node, node, within};
}

GB_INLINE place place_of(plan known, const search *run, uint32_t state) {
    if (!known.layered) return (place){.state = state, .node = state};
    uint32_t node_count = run->map.grid.nodes.count;
    return (place){state, state % node_count, layer_numbered(&run->map.layers, state / node_count)};
}

/* False for a start that is a wall, or that was given before. */
GB_INLINE bool start_at(plan known, search *run, gb_cell cell, place *start) {
    uint32_t node = node_at(&run->map.grid.nodes, cell);
    uint8_t tile = tile_at_node(run, node);
    *start = known.layered ? place_in_layer(run, node, layer_at_start(&run->map.layers, tile))
                           : (place){.state = node, .node = node};
    if (tile == GB_TILE_WALL || run->left.marks[start->state]) return false;
    run->left.marks[start->state] = MARK_REACHED | MARK_START;
    run->left.reached[run->left.reached_count++] = start->state;
    return true;
}

/* Takes the edge in this slot, if there is one and keys, breaks and energy allow it. Either way,
 * `next` is some state that can be looked at. */
GB_INLINE bool follow(plan known, search *run, place here, const edge_list *edges, unsigned slot, edge *taken,
                      place *next) {
    bool exists = edge_at(known, &run->map, edges, slot, taken);
    if (known.observed) run->counters.scanned += exists;
    *next = (place){.state = taken->node, .node = taken->node};
    if (!known.layered || !exists) return exists;
    layer within = here.within;
    if (!layer_advance(&run->map.layers, &within, taken->move, tile_at_node(run, taken->node))) return false;
    *next = place_in_layer(run, taken->node, within);
    return true;
}

GB_INLINE void set_parent(plan known, search *run, place next, place parent, unsigned move) {
    run->left.marks[next.state] = (uint8_t)(MARK_REACHED | move);
    if (known.general) run->left.parents[next.state] = parent.state;
}

GB_INLINE void add_reached(search *run, place next) {
    run->left.reached[run->left.reached_count++] = next.state;
}

/* Whether the same state was expanded before with as much energy, or as many breaks, left. */
GB_INLINE bool is_outdone(plan known, search *run, place here) {
    if (!known.layered || !run->left.most_left) return false;
    uint32_t remaining = run->left.spending_levels - here.state / run->left.spending_stride;
    uint32_t *most = &run->left.most_left[here.state % run->left.spending_stride];
    if (remaining <= *most) return true;
    *most = remaining;
    return false;
}

GB_INLINE void report(plan known, search *run, gb_event_kind kind, place here, place parent, double cost,
                      double priority) {
    if (!known.observed) return;
    run->counters.reached += kind == GB_EVENT_REACH;
    run->counters.expanded += kind == GB_EVENT_EXPAND;
    const gb_observer *observer = run->task.observer;
    if (!observer->on_event) return;
    gb_event event = {kind, gb_describe_state(&run->map.layers, cell_at_node(run, here.node), here.within),
                      gb_describe_state(&run->map.layers, cell_at_node(run, parent.node), parent.within),
                      cost, priority};
    observer->on_event(observer->self, &event);
}

/* States are expanded cheapest first, so in a layered world a cell keeps its first distance. */
GB_INLINE void record_distance(plan known, const search *run, place here, double cost) {
    size_t index =
        known.kind == FLAT ? gb_index(&run->map.grid.world, cell_at_node(run, here.node)) : here.node;
    if (known.layered && (run->task.distances[index] <= cost || tile_at_node(run, here.node) == GB_TILE_WALL))
        return;
    run->task.distances[index] = cost;
}

GB_INLINE search search_begin(const gb_context *context, const search_task *task) {
    const graph *map = context->prepared;
    return (search){*map, *(const trail *)context->scratch, *task,
                    .goal_node = task->distances ? UINT32_MAX : node_at(&map->grid.nodes, task->goal)};
}

#define NO_STATE UINT32_MAX

/* Reads the path to `found`, unless that is NO_STATE, and leaves the trail clean. */
GB_INLINE gb_status search_end(plan known, const gb_context *context, const search *run, uint32_t found,
                               double cost) {
    trail *left = context->scratch;
    *left = run->left;
    if (known.observed) {
        gb_counters *total = &run->task.observer->counters;
        total->expanded += run->counters.expanded;
        total->reached += run->counters.reached;
        total->scanned += run->counters.scanned;
        total->queue_steps += run->counters.queue_steps;
        total->cleared += left->reached_count;
    }
    gb_status status = GB_OK;
    if (found != NO_STATE) {
        run->task.path->cost = cost;
        status = gb_trail_read_path(left, context->prepared, found, run->task.path);
    }
    gb_trail_wipe(left);
    return status;
}
