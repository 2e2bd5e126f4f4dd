/* Two-way breadth-first search, on the same graph as flat-bfs so that the two can be compared.
 *
 * Idea: grow one search from the start and one from the goal, a whole level at a time, always choosing
 * the smaller front. Two balls of radius d/2 hold fewer cells than one of radius d, and an endpoint that
 * is walled in is found out at once.
 *
 * Invariant: between levels the searches share no cell, so every route is longer than their two depths
 * together. The first move that joins them makes a route just one move longer, which is thus a shortest.
 *
 * Source: Nicholson (1966); Pohl, "Bi-directional search" (1971), for choosing the smaller front. */
#include "representations/graph.h"
#include "solvers/builtin.h"
#include "solvers/observe.h"

enum { UNREACHED, FROM_START, FROM_GOAL };

typedef struct {
    uint8_t *owner;   /* which search has reached each node; UNREACHED between queries */
    uint32_t *parent; /* an endpoint is its own */
    uint32_t *queues; /* no node is in both, so one grows from each end */
} twoway_scratch;

typedef struct {
    uint8_t side;
    uint32_t *first, *head, *tail; /* all that it has reached; from `head` on, its front */
    ptrdiff_t growth;              /* 1 or -1 */
    size_t depth;
    uint32_t meeting; /* its own end of the move that joined the searches */
} half_search;

GB_INLINE ptrdiff_t front_size(const half_search *search) {
    return (search->tail - search->head) * search->growth;
}

GB_INLINE void reach(const graph *map, twoway_scratch scratch, half_search *search, uint32_t node,
                     uint32_t parent, gb_observer *observer) {
    scratch.owner[node] = search->side;
    scratch.parent[node] = parent;
    *search->tail = node;
    search->tail += search->growth;
    if (!observer) return;
    double depth = (double)search->depth;
    observer->counters.reached++;
    gb_observe_reach(observer, cell_of(&map->grid.nodes, node), cell_of(&map->grid.nodes, parent), depth,
                     depth);
}

/* Expands the front of `near`. Returns true as soon as it touches `far`. */
GB_INLINE bool expand_level(search_variant variant, const graph *map, twoway_scratch scratch,
                            half_search *near, half_search *far, gb_observer *observer) {
    double depth = (double)near->depth++;
    for (const uint32_t *end = near->tail; near->head != end; near->head += near->growth) {
        uint32_t node = *near->head;
        if (observer) {
            observer->counters.expanded++;
            gb_observe_expand(observer, cell_of(&map->grid.nodes, node), depth, depth);
        }
        edge_list edges = edges_of(variant, map, node);
        GB_UNROLL
        for (unsigned slot = 0; has_slot(variant, &edges, slot); slot++) {
            edge via;
            if (!edge_at(variant, map, &edges, slot, &via)) continue;
            if (observer) observer->counters.scanned++;
            if (scratch.owner[via.node] == UNREACHED) {
                reach(map, scratch, near, via.node, node, observer);
            } else if (scratch.owner[via.node] == far->side) {
                near->meeting = node;
                far->meeting = via.node;
                return true;
            }
        }
    }
    return false;
}

/* Appends the cells from a node back to the endpoint that it was reached from. */
static bool append_to_endpoint(const graph *map, twoway_scratch scratch, uint32_t node, gb_path *path) {
    for (; gb_path_append(path, cell_of(&map->grid.nodes, node)); node = scratch.parent[node])
        if (scratch.parent[node] == node) return true;
    return false;
}

static bool build_path(const graph *map, twoway_scratch scratch, uint32_t start_side, uint32_t goal_side,
                       gb_path *path) {
    if (!append_to_endpoint(map, scratch, start_side, path)) return false;
    gb_path_reverse(path);
    if (goal_side != start_side && !append_to_endpoint(map, scratch, goal_side, path)) return false;
    path->cost = (double)(path->length - 1);
    return true;
}

GB_INLINE void clear_owners(twoway_scratch scratch, half_search search, gb_observer *observer) {
    for (const uint32_t *node = search.first; node != search.tail; node += search.growth) {
        scratch.owner[*node] = UNREACHED;
        if (observer) observer->counters.cleared++;
    }
}

GB_INLINE gb_status search_both_ways(search_variant variant, const gb_context *context, gb_query query,
                                     gb_path *path, gb_observer *observer) {
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    const graph map = *(const graph *)context->prepared;
    const twoway_scratch scratch = *(const twoway_scratch *)context->scratch;
    uint32_t start = node_at(&map.grid.nodes, query.start), goal = node_at(&map.grid.nodes, query.goal);
    uint32_t *low = scratch.queues, *high = scratch.queues + gb_cell_count(context->world);
    half_search forward = {FROM_START, low, low, low, 1, 0, start};
    half_search backward = {FROM_GOAL, high, high, high, -1, 0, goal};

    bool met = start == goal;
    reach(&map, scratch, &forward, start, start, observer);
    if (!met) reach(&map, scratch, &backward, goal, goal, observer);
    while (!met && front_size(&forward) > 0 && front_size(&backward) > 0) {
        met = front_size(&forward) <= front_size(&backward)
                  ? expand_level(variant, &map, scratch, &forward, &backward, observer)
                  : expand_level(variant, &map, scratch, &backward, &forward, observer);
    }

    bool has_memory = !met || build_path(context->prepared, scratch, forward.meeting, backward.meeting, path);
    clear_owners(scratch, forward, observer);
    clear_owners(scratch, backward, observer);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    search_variant needed = variant_of(context->prepared);
    if (!needed.general && needed.moves == 4)
        return search_both_ways((search_variant){.kind = FLAT, .moves = 4}, context, query, path, NULL);
    return search_both_ways((search_variant){.kind = FLAT, .moves = needed.moves, .general = true}, context,
                            query, path, NULL);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    search_variant needed = variant_of(context->prepared);
    return search_both_ways((search_variant){.kind = FLAT, .moves = needed.moves, .general = true}, context,
                            query, path, observer);
}

static gb_status prepare(gb_context *context) { return gb_graph_prepare(context, FLAT); }

static gb_status prepare_scratch(gb_context *context) {
    const graph *map = context->prepared;
    twoway_scratch *scratch = gb_allocate(context->allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    context->scratch = scratch;
    scratch->owner = gb_allocate(context->allocator, map->grid.nodes.count, sizeof *scratch->owner);
    scratch->parent = gb_allocate(context->allocator, map->grid.nodes.count, sizeof *scratch->parent);
    scratch->queues =
        gb_allocate(context->allocator, gb_cell_count(context->world) + 1, sizeof *scratch->queues);
    return scratch->owner && scratch->parent && scratch->queues ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    twoway_scratch *scratch = context->scratch;
    gb_release(context->allocator, scratch->owner);
    gb_release(context->allocator, scratch->parent);
    gb_release(context->allocator, scratch->queues);
    gb_release(context->allocator, scratch);
}

const gb_solver gb_twoway_bfs = {
    GB_SOLVER_HEADER,
    .name = "twoway-bfs",
    .representation = "flat",
    .search = "twoway",
    .summary = "Breadth-first search from both ends, until they meet",
    .features = ALL_FEATURES & ~GB_LAYERED,
    .declines = gb_declines_unequal_moves,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = gb_graph_release,
    .release_scratch = release_scratch,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_graph_update,
};
