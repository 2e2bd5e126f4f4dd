/* A* for a world with limited energy, on labels in place of layers.
 *
 * Idea: the textbook searches keep a copy of the map for each amount of energy. Here a route so far is a
 * label: its cell, its cost and the energy left. A label is made only if it is cheaper, or has more left,
 * than the others at its cell. So memory grows with the search, and not with the tank.
 *
 * Invariant: the labels of a cell are expanded cheapest first, each with more energy than the one before.
 *
 * Source: the test for dominance is that of Hernández and others, "A simple and fast bi-objective search
 * algorithm" (2020). */
#include "search/estimate.h"
#include "solvers/buckets/queue.h"
#include "solvers/builtin.h"
#include "solvers/pocket.h"

/* Priorities within this factor differ only by rounding. */
#define TIE (1 + 0x1p-48)
enum { WORK_PER_LABEL = 40 };

typedef struct label {
    double cost;
    uint32_t node, parent; /* the start is label 0, and its own parent */
    uint32_t left;         /* 1 + the moves that it may still make */
} label;

/* What is known of a cell's labels. All zero between queries. */
typedef struct place {
    double newest_cost;
    uint32_t newest_left, expanded_left;
} place;

typedef struct label_scratch {
    place *places;
    label *labels;
    uint32_t *ties; /* labels of the current priority; the newest goes first, as it is nearest the goal */
    size_t capacity;
    gb_pocket *pocket;
    gb_bucket_queue queue;
} label_scratch;

typedef struct label_search {
    search_variant variant;
    graph map;
    label_scratch *scratch;
    gb_observer *observer;
    estimator to_goal;
    double tie_limit;
    size_t label_count, tie_count;
} label_search;

GB_INLINE gb_state describe_label(const graph *map, label route) {
    layer within = {.energy_used = map->layers.energy_levels - route.left};
    return gb_describe_state(&map->layers, cell_at_node(map, route.node), within);
}

GB_INLINE void observe(const label_search *search, gb_event_kind kind, label route, double priority) {
    gb_observer *observer = search->observer;
    if (!observer) return;
    *(kind == GB_EVENT_REACH ? &observer->counters.reached : &observer->counters.expanded) += 1;
    if (!observer->on_event) return;
    label parent = kind == GB_EVENT_REACH ? search->scratch->labels[route.parent] : route;
    gb_event event = {kind, describe_label(&search->map, route), describe_label(&search->map, parent),
                      route.cost, priority};
    observer->on_event(observer->self, &event);
}

static bool grow(label_scratch *scratch, size_t needed) {
    size_t capacity = needed + needed / 2;
    if (capacity > UINT32_MAX) return false;
    label *labels = gb_resize(scratch->queue.allocator, scratch->labels, capacity, sizeof *labels);
    if (!labels) return false;
    scratch->labels = labels;
    uint32_t *ties = gb_resize(scratch->queue.allocator, scratch->ties, capacity, sizeof *ties);
    if (!ties) return false;
    scratch->ties = ties;
    scratch->capacity = capacity;
    return true;
}

GB_INLINE bool reserve(const label_search *search, size_t more) {
    size_t needed = search->label_count + more;
    return GB_LIKELY(needed <= search->scratch->capacity) || grow(search->scratch, needed);
}

GB_INLINE double priority_of(const label_search *search, label route) {
    gb_cell cell = cell_at_node(&search->map, route.node);
    return route.cost + estimate_on(search->variant, &search->map.grid, &search->to_goal, cell);
}

GB_INLINE bool is_beaten(const place *here, double cost, uint32_t left) {
    return (left <= here->expanded_left) | ((left <= here->newest_left) & (cost >= here->newest_cost));
}

/* Call `reserve` first. False if there is no memory. */
GB_INLINE bool push(label_search *search, label route) {
    label_scratch *scratch = search->scratch;
    scratch->places[route.node].newest_left = route.left;
    scratch->places[route.node].newest_cost = route.cost;
    uint32_t index = (uint32_t)search->label_count++;
    scratch->labels[index] = route;
    double priority = priority_of(search, route);
    observe(search, GB_EVENT_REACH, route, priority);
    if (priority > search->tie_limit)
        return gb_bucket_queue_push(&scratch->queue, (gb_bucket_entry){.priority = priority, .index = index});
    scratch->ties[search->tie_count++] = index;
    return true;
}

GB_INLINE bool expand_by(search_variant variant, label_search *search, uint32_t index, label from) {
    const graph *map = &search->map;
    const place *places = search->scratch->places;
    edge_list edges = edges_of(variant, map, from.node);
    if (!reserve(search, edges.slots)) return false;
    GB_UNROLL
    for (unsigned slot = 0; has_slot(variant, &edges, slot); slot++) {
        edge via;
        bool exists = edge_at(variant, map, &edges, slot, &via);
        if (search->observer) search->observer->counters.scanned += exists;
        label next = {from.cost + edge_price(map, via), via.node, index, from.left - 1};
        /* At a refill, every label has the most that there is, so one that beats this beats it refilled too.
         */
        if (!exists | is_beaten(&places[via.node], next.cost, next.left)) continue;
        if (tile_at_node(map, via.node) == GB_TILE_REFILL) next.left = map->layers.energy_levels;
        if (!push(search, next)) return false;
    }
    return true;
}

GB_INLINE bool expand(label_search *search, uint32_t index, label from) {
    if (GB_UNLIKELY(search->map.flat.cells[from.node] & FLAT_BY_OFFSETS))
        return expand_by(search->variant, search, index, from);
    search_variant plain = search->variant;
    plain.general = false;
    return expand_by(plain, search, index, from);
}

/* Moves some labels of the next priority to the ties. False if there is no memory. */
GB_INLINE bool take_next_priority(label_search *search) {
    const gb_bucket_entry *entries;
    if (!gb_bucket_queue_take(&search->scratch->queue, &entries, &search->tie_count)) return false;
    for (size_t i = 0; i < search->tie_count; i++) search->scratch->ties[i] = entries[i].index;
    if (search->tie_count > 0) search->tie_limit = entries[0].priority * TIE;
    return true;
}

static gb_status write_path(const gb_context *context, uint32_t index, gb_path *path) {
    const label *labels = ((const label_scratch *)context->scratch)->labels;
    path->cost = labels[index].cost;
    for (; gb_path_append(path, cell_at_node(context->prepared, labels[index].node));
         index = labels[index].parent) {
        if (index > 0) continue;
        gb_path_reverse(path);
        return GB_OK;
    }
    return GB_NO_MEMORY;
}

GB_INLINE gb_status search_labels(label_search *search, const gb_context *context, gb_query query,
                                  gb_path *path) {
    const graph *map = &search->map;
    label_scratch *scratch = search->scratch;
    label start = {0, node_at_cell(map, query.start), 0, map->layers.energy_levels};
    search->tie_limit = priority_of(search, start) * TIE;
    if (!reserve(search, 1) || !push(search, start)) return GB_NO_MEMORY;

    for (uint32_t goal = node_at_cell(map, query.goal);;) {
        if (search->tie_count == 0 && !take_next_priority(search)) return GB_NO_MEMORY;
        if (search->tie_count == 0) return GB_OK;
        uint32_t index = scratch->ties[--search->tie_count];
        label route = scratch->labels[index];
        place *here = &scratch->places[route.node];
        if (route.left <= here->expanded_left) continue;
        here->expanded_left = route.left;

        observe(search, GB_EVENT_EXPAND, route, priority_of(search, route));
        if (route.node == goal) return write_path(context, index, path);
        if (gb_pocket_follow(scratch->pocket, WORK_PER_LABEL)) return GB_OK;
        if (route.left > 1 && !expand(search, index, route)) return GB_NO_MEMORY;
    }
}

GB_INLINE gb_status run(search_variant variant, const gb_context *context, gb_query query, gb_path *path,
                        gb_observer *observer) {
    label_scratch *scratch = context->scratch;
    if (gb_pocket_rules_out(scratch->pocket, query)) return GB_OK;

    gb_world exact = *context->world;
    exact.rules.heuristic = GB_HEURISTIC_AUTO;
    label_search search = {.variant = variant,
                           .map = *(const graph *)context->prepared,
                           .scratch = scratch,
                           .observer = observer,
                           .to_goal = gb_estimator_for(context->prepared, &exact, query.goal)};
    search.variant.kind = search.map.kind = FLAT; /* as they were, but now constants */
    search.variant.general = true;
    gb_bucket_queue_reset(&scratch->queue, 0);
    gb_status status = search_labels(&search, context, query, path);

    for (const label *route = scratch->labels; route < scratch->labels + search.label_count; route++)
        scratch->places[route->node] = (place){0};
    if (observer) {
        observer->counters.cleared += search.label_count;
        observer->counters.queue_steps += scratch->queue.moved;
    }
    return status;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    search_variant needed = variant_of(context->prepared);
    if (needed.priced) return run(needed, context, query, path, NULL);
    if (needed.moves == 4) return run((search_variant){.moves = 4}, context, query, path, NULL);
    return run((search_variant){.moves = 8}, context, query, path, NULL);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    return run(variant_of(context->prepared), context, query, path, observer);
}

static gb_status prepare(gb_context *context) { return gb_graph_prepare(context, FLAT); }

static gb_status prepare_scratch(gb_context *context) {
    const graph *map = context->prepared;
    label_scratch *scratch = context->scratch = gb_allocate(context->allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    scratch->queue.allocator = context->allocator;
    scratch->places = gb_allocate(context->allocator, map->node_count, sizeof(place));
    scratch->pocket = gb_pocket_create(context->world, context->allocator);
    return scratch->places && scratch->pocket ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    label_scratch *scratch = context->scratch;
    gb_bucket_queue_release(&scratch->queue);
    gb_release(context->allocator, scratch->pocket);
    gb_release(context->allocator, scratch->places);
    gb_release(context->allocator, scratch->labels);
    gb_release(context->allocator, scratch->ties);
    gb_release(context->allocator, scratch);
}

static const char *declines(const gb_world *world) {
    return world->features & GB_ENERGY ? NULL : "its energy has no limit";
}

const gb_solver gb_energy_astar = {
    GB_SOLVER_HEADER,
    .name = "energy-astar",
    .representation = "labels",
    .search = "astar",
    .summary = "A* on labels of cost and energy, with no copy of the map for each amount",
    .features = (ALL_FEATURES & ~GB_LAYERED) | GB_ENERGY,
    .declines = declines,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = gb_graph_release,
    .release_scratch = release_scratch,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_graph_update,
};
