#include "solvers/cells/query.h"

#include "solvers/cpu.h"
#include "solvers/observe.h"

/* A landmark's distances are rounded, so a bound gives up this share of them to stay below the truth. */
#define ROUNDING 0x1p-36
/* Routes within this share of each other tie. Raising an estimate by a part of it makes A* follow one of the
 * tied routes to its end, and stopping by the whole of it leaves the others alone. */
#define TIE_SHARE 0x1p-33

enum { BOUNDS = GB_WAYS * GB_LANDMARKS, LANES = 4 };

typedef struct {
    const gb_ranked_cells *graph;
    gb_cell_scratch *scratch;
    const gb_allocator *allocator;
    gb_observer *observer; /* a constant NULL in the copies that are timed */
    double best;           /* the cost of the best route so far */
    uint32_t meeting;      /* the node at which its two halves meet */
} route_search;

GB_INLINE gb_cell cell_of_node(const route_search *search, uint32_t node) {
    return gb_unpack_cell(search->graph->packed_cells[node]);
}

GB_INLINE void set_label(const route_search *search, gb_cell_label *labels, uint32_t node,
                         gb_cell_label label) {
    labels[node] = label;
    if (!search->observer) return;
    search->observer->counters.reached++;
    gb_observe_reach(search->observer, cell_of_node(search, node),
                     cell_of_node(search, label.parent == GB_NONE ? node : label.parent), label.cost,
                     label.cost);
}

GB_INLINE void observe_expansion(const route_search *search, uint32_t node, double cost, size_t arcs) {
    if (!search->observer) return;
    search->observer->counters.expanded++;
    search->observer->counters.scanned += arcs;
    gb_observe_expand(search->observer, cell_of_node(search, node), cost, cost);
}

GB_INLINE void try_meeting(route_search *search, uint32_t node) {
    const gb_cell_half *halves = search->scratch->halves;
    double cost = halves[GB_OUT].labels[node].cost + halves[GB_IN].labels[node].cost;
    if (cost >= search->best) return;
    search->best = cost;
    search->meeting = node;
}

/* ---- Up the ranks ------------------------------------------------------------------------- */

/* Stall on demand: if it is cheaper to come down to a node, no shortest route goes up through it. */
GB_INLINE bool is_stalled(const gb_arc_lists *downward, const gb_cell_label *labels, uint32_t node) {
    double to_beat = labels[node].cost * (1 - ROUNDING);
    bool stalled = false;
    for (uint32_t arc = downward->first[node], end = downward->first[node + 1]; arc < end; arc++)
        stalled |= labels[downward->arcs[arc].to].cost + downward->arcs[arc].cost < to_beat;
    return stalled;
}

GB_INLINE void expand_upward(const route_search *search, gb_way way, uint32_t node) {
    const gb_arc_lists upward = search->graph->hierarchy.lists[way],
                       downward = search->graph->hierarchy.lists[!way];
    gb_cell_label *labels = search->scratch->halves[way].labels;
    double cost = labels[node].cost;
    if (cost >= search->best || is_stalled(&downward, labels, node)) return;
    const gb_ranked_arc *arc = &upward.arcs[upward.first[node]], *end = &upward.arcs[upward.first[node + 1]];
    observe_expansion(search, node, cost, (size_t)(end - arc));
    for (; arc < end; arc++) {
        if (cost + arc->cost >= labels[arc->to].cost) continue;
        set_label(search, labels, arc->to, (gb_cell_label){cost + arc->cost, node, arc->middle});
        gb_pending_add(&search->scratch->pending, arc->to);
        __builtin_prefetch(&upward.arcs[upward.first[arc->to]]);
        __builtin_prefetch(&downward.arcs[downward.first[arc->to]]);
    }
}

GB_INLINE void search_upward(route_search *search, gb_way way, uint32_t end) {
    gb_cell_half *half = &search->scratch->halves[way];
    half->count = half->core_from = 0;
    set_label(search, half->labels, end, (gb_cell_label){0, GB_NONE, GB_NONE});
    gb_pending_add(&search->scratch->pending, end);
    for (uint32_t group = 0, node; gb_pending_take(&search->scratch->pending, &group, &node);) {
        half->labelled[half->count++] = node;
        if (way == GB_IN) try_meeting(search, node);
        if (node >= search->graph->hierarchy.first_core) continue;
        half->core_from = half->count;
        expand_upward(search, way, node);
    }
}

/* ---- Across the core ---------------------------------------------------------------------- */

GB_INLINE const double *bounds_of(const route_search *search, uint32_t node) {
    const gb_hierarchy *hierarchy = &search->graph->hierarchy;
    return hierarchy->landmark_bounds[node - hierarchy->first_core].of;
}

/* The goal's own bounds, from the nodes at which its upward search entered the core. */
GB_INLINE gb_landmark_bounds locate_goal(const route_search *search) {
    const gb_cell_half *half = &search->scratch->halves[GB_IN];
    gb_landmark_bounds goal;
    for (size_t i = 0; i < BOUNDS; i++) goal.of[i] = INFINITY;
    for (uint32_t at = half->core_from; at < half->count; at++) {
        const double *own = bounds_of(search, half->labelled[at]);
        double rest = half->labels[half->labelled[at]].cost;
        GB_VECTOR_LOOP
        for (size_t i = 0; i < BOUNDS; i++)
            goal.of[i] = own[i] + rest < goal.of[i] ? own[i] + rest : goal.of[i];
    }
    for (size_t i = 0; i < BOUNDS; i++) goal.of[i] -= fabs(goal.of[i]) * ROUNDING;
    return goal;
}

GB_INLINE double larger(double a, double b) { return a > b ? a : b; }

GB_INLINE double estimate_from(const route_search *search, const gb_landmark_bounds *goal, uint32_t node) {
    const double *own = bounds_of(search, node);
    double most[LANES] = {0};
    for (size_t block = 0; block < BOUNDS; block += LANES) {
        GB_VECTOR_LOOP
        for (size_t i = 0; i < LANES; i++) most[i] = larger(goal->of[block + i] - own[block + i], most[i]);
    }
    return larger(larger(most[0], most[1]), larger(most[2], most[3]));
}

GB_INLINE void enqueue(const route_search *search, const gb_landmark_bounds *goal, uint32_t node) {
    double priority = search->scratch->halves[GB_OUT].labels[node].cost +
                      estimate_from(search, goal, node) * (1 + TIE_SHARE / 8);
    if (priority >= search->best) return;
    search->scratch->queued[node - search->graph->hierarchy.first_core] = true;
    heap_push(&search->scratch->heap, node, priority, NO_TIE_BREAK);
}

GB_INLINE bool expand_in_core(route_search *search, const gb_landmark_bounds *goal, uint32_t node) {
    const gb_arc_lists lists = search->graph->hierarchy.lists[GB_OUT];
    const gb_ranked_arc *arc = &lists.arcs[lists.first[node]], *end = &lists.arcs[lists.first[node + 1]];
    if (!heap_reserve(&search->scratch->heap, (size_t)(end - arc), search->allocator)) return false;
    gb_cell_half *half = &search->scratch->halves[GB_OUT];
    gb_cell_label *labels = half->labels;
    double cost = labels[node].cost;
    observe_expansion(search, node, cost, (size_t)(end - arc));
    try_meeting(search, node);
    for (; arc < end; arc++) {
        double old = labels[arc->to].cost;
        if (cost + arc->cost >= old * (1 - 0x1p-46)) continue; /* cheaper by rounding alone is not cheaper */
        half->labelled[half->count] = arc->to;
        half->count += old == INFINITY;
        set_label(search, labels, arc->to, (gb_cell_label){cost + arc->cost, node, arc->middle});
        enqueue(search, goal, arc->to);
    }
    return true;
}

/* A* from where the start's upward search entered the core. False if it ran out of memory. */
GB_INLINE bool cross_core(route_search *search) {
    gb_cell_scratch *scratch = search->scratch;
    const gb_cell_half *forward = &scratch->halves[GB_OUT], *backward = &scratch->halves[GB_IN];
    if (forward->core_from == forward->count || backward->core_from == backward->count) return true;
    gb_landmark_bounds goal = locate_goal(search);
    if (!heap_reserve(&scratch->heap, forward->count - forward->core_from, search->allocator)) return false;
    for (uint32_t at = forward->core_from; at < forward->count; at++)
        enqueue(search, &goal, forward->labelled[at]);

    while (!heap_is_empty(&scratch->heap)) {
        heap_item lowest = heap_pop(&scratch->heap);
        if (lowest.priority >= search->best * (1 - TIE_SHARE)) break;
        bool *queued = &scratch->queued[lowest.state - search->graph->hierarchy.first_core];
        if (!*queued) continue;
        *queued = false;
        if (!expand_in_core(search, &goal, lowest.state)) return false;
    }
    return true;
}

/* ---- The whole query ---------------------------------------------------------------------- */

/* Appends the cells after a node, down to the end that this half started from. */
static bool unfold_half(const gb_ranked_cells *graph, const gb_cell_half *half, gb_way way, uint32_t node,
                        gb_path *path) {
    for (; half->labels[node].parent != GB_NONE; node = half->labels[node].parent)
        if (!gb_unfold_arc(graph, !way, node, half->labels[node].parent, half->labels[node].middle, path))
            return false;
    return true;
}

GB_INLINE bool write_route(const route_search *search, gb_path *path) {
    const gb_cell_half *halves = search->scratch->halves;
    path->cost = search->best;
    if (!gb_path_append(path, cell_of_node(search, search->meeting)) ||
        !unfold_half(search->graph, &halves[GB_OUT], GB_OUT, search->meeting, path))
        return false;
    gb_path_reverse(path);
    return unfold_half(search->graph, &halves[GB_IN], GB_IN, search->meeting, path);
}

GB_INLINE void clear(gb_cell_scratch *scratch, gb_observer *observer) {
    for (gb_way way = GB_OUT; way < GB_WAYS; way++) {
        const gb_cell_half *half = &scratch->halves[way];
        for (uint32_t at = 0; at < half->count; at++) half->labels[half->labelled[at]].cost = INFINITY;
        if (observer) observer->counters.cleared += half->count;
    }
    if (observer) observer->counters.queue_steps += scratch->heap.steps;
    scratch->heap = (binary_heap){.keys = scratch->heap.keys, .capacity = scratch->heap.capacity};
}

GB_INLINE gb_status find_route(const gb_ranked_cells *graph, const gb_context *context, gb_query query,
                               gb_path *path, gb_observer *observer) {
    route_search search = {graph, context->scratch, context->allocator, observer, INFINITY, GB_NONE};
    search_upward(&search, GB_OUT, graph->node_at[gb_index(context->world, query.start)]);
    search_upward(&search, GB_IN, graph->node_at[gb_index(context->world, query.goal)]);
    bool has_memory = cross_core(&search) && write_route(&search, path);
    clear(search.scratch, observer);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

GB_VECTOR_PATH static gb_status find_route_vector(const gb_ranked_cells *graph, const gb_context *context,
                                                  gb_query query, gb_path *path) {
    return find_route(graph, context, query, path, NULL);
}

gb_status gb_ranked_cells_route(const gb_ranked_cells *graph, const gb_context *context, gb_query query,
                                gb_path *path, gb_observer *observer) {
    const gb_cell_scratch *scratch = context->scratch;
    if (scratch->vector_path && !observer) return find_route_vector(graph, context, query, path);
    return find_route(graph, context, query, path, observer);
}

bool gb_cell_scratch_create(gb_cell_scratch *scratch, const gb_hierarchy *hierarchy,
                            const gb_allocator *allocator) {
    size_t nodes = hierarchy->node_count;
    scratch->vector_path = gb_use_vector_path();
    for (gb_way way = GB_OUT; way < GB_WAYS; way++) {
        gb_cell_half *half = &scratch->halves[way];
        half->labels = gb_allocate(allocator, nodes + 1, sizeof *half->labels);
        half->labelled = gb_allocate(allocator, nodes + 1, sizeof *half->labelled);
        if (!half->labels || !half->labelled) return false;
        for (size_t node = 0; node < nodes; node++) half->labels[node].cost = INFINITY;
    }
    scratch->queued = gb_allocate(allocator, nodes - hierarchy->first_core + 1, sizeof *scratch->queued);
    return scratch->queued && gb_pending_create(&scratch->pending, nodes, allocator);
}

void gb_cell_scratch_release(gb_cell_scratch *scratch, const gb_allocator *allocator) {
    for (gb_way way = GB_OUT; way < GB_WAYS; way++) {
        gb_release(allocator, scratch->halves[way].labels);
        gb_release(allocator, scratch->halves[way].labelled);
    }
    gb_release(allocator, scratch->pending.bits);
    gb_release(allocator, scratch->queued);
    gb_release(allocator, scratch->heap.keys);
}
