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
#include "solvers/watch.h"

enum { UNREACHED, FROM_START, FROM_GOAL };

typedef struct {
    uint8_t *owner;   /* which search has reached each node; UNREACHED between queries */
    uint32_t *parent; /* an endpoint is its own */
    uint32_t *queues; /* no node is in both, so one grows from each end */
} scratch;

typedef struct {
    uint8_t name;
    uint32_t *first, *head, *tail; /* all that it has reached; from `head` on, its front */
    ptrdiff_t growth;              /* 1 or -1 */
    size_t depth;
    uint32_t meeting; /* its own end of the move that joined the searches */
} half;

GB_INLINE ptrdiff_t front_size(const half *search) { return (search->tail - search->head) * search->growth; }

GB_INLINE void reach(const graph *map, scratch own, half *search, uint32_t node, uint32_t parent,
                     gb_observer *observer) {
    own.owner[node] = search->name;
    own.parent[node] = parent;
    *search->tail = node;
    search->tail += search->growth;
    if (!observer) return;
    double depth = (double)search->depth;
    observer->counters.reached++;
    gb_watch_reach(observer, cell_of(&map->grid.nodes, node), cell_of(&map->grid.nodes, parent), depth,
                   depth);
}

/* Expands the front of `near`. Returns true as soon as it touches `far`. */
GB_INLINE bool grow(search_variant variant, const graph *map, scratch own, half *near, half *far,
                    gb_observer *observer) {
    double depth = (double)near->depth++;
    for (const uint32_t *end = near->tail; near->head != end; near->head += near->growth) {
        uint32_t node = *near->head;
        if (observer) {
            observer->counters.expanded++;
            gb_watch_expand(observer, cell_of(&map->grid.nodes, node), depth, depth);
        }
        edge_list edges = edges_of(variant, map, node);
        GB_UNROLL
        for (unsigned slot = 0; has_slot(variant, &edges, slot); slot++) {
            edge taken;
            if (!edge_at(variant, map, &edges, slot, &taken)) continue;
            if (observer) observer->counters.scanned++;
            if (own.owner[taken.node] == UNREACHED) {
                reach(map, own, near, taken.node, node, observer);
            } else if (own.owner[taken.node] == far->name) {
                near->meeting = node;
                far->meeting = taken.node;
                return true;
            }
        }
    }
    return false;
}

/* Appends the cells from a node back to the endpoint that it was reached from. */
static bool walk_home(const graph *map, scratch own, uint32_t node, gb_path *path) {
    for (; gb_path_append(path, cell_of(&map->grid.nodes, node)); node = own.parent[node])
        if (own.parent[node] == node) return true;
    return false;
}

static bool join(const graph *map, scratch own, uint32_t start_side, uint32_t goal_side, gb_path *path) {
    if (!walk_home(map, own, start_side, path)) return false;
    gb_path_reverse(path);
    if (goal_side != start_side && !walk_home(map, own, goal_side, path)) return false;
    path->cost = (double)(path->length - 1);
    return true;
}

GB_INLINE void forget(scratch own, half search, gb_observer *observer) {
    for (const uint32_t *node = search.first; node != search.tail; node += search.growth) {
        own.owner[*node] = UNREACHED;
        if (observer) observer->counters.cleared++;
    }
}

GB_INLINE gb_status search_both_ways(search_variant variant, const gb_context *context, gb_query query,
                                     gb_path *path, gb_observer *observer) {
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    const graph map = *(const graph *)context->prepared;
    const scratch own = *(const scratch *)context->scratch;
    uint32_t start = node_at(&map.grid.nodes, query.start), goal = node_at(&map.grid.nodes, query.goal);
    uint32_t *low = own.queues, *high = own.queues + gb_cell_count(context->world);
    half forward = {FROM_START, low, low, low, 1, 0, start};
    half backward = {FROM_GOAL, high, high, high, -1, 0, goal};

    bool met = start == goal;
    reach(&map, own, &forward, start, start, observer);
    if (!met) reach(&map, own, &backward, goal, goal, observer);
    while (!met && front_size(&forward) > 0 && front_size(&backward) > 0) {
        met = front_size(&forward) <= front_size(&backward)
                  ? grow(variant, &map, own, &forward, &backward, observer)
                  : grow(variant, &map, own, &backward, &forward, observer);
    }

    bool enough_memory = !met || join(context->prepared, own, forward.meeting, backward.meeting, path);
    forget(own, forward, observer);
    forget(own, backward, observer);
    return enough_memory ? GB_OK : GB_NO_MEMORY;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    search_variant found = variant_of(context->prepared);
    if (!found.general && found.moves == 4)
        return search_both_ways((search_variant){.kind = FLAT, .moves = 4}, context, query, path, NULL);
    return search_both_ways((search_variant){.kind = FLAT, .moves = found.moves, .general = true}, context,
                            query, path, NULL);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    search_variant found = variant_of(context->prepared);
    return search_both_ways((search_variant){.kind = FLAT, .moves = found.moves, .general = true}, context,
                            query, path, observer);
}

static gb_status prepare(gb_context *context) { return gb_graph_prepare(context, FLAT); }

static gb_status prepare_scratch(gb_context *context) {
    const graph *map = context->prepared;
    scratch *own = gb_allocate(context->allocator, 1, sizeof *own);
    if (!own) return GB_NO_MEMORY;
    context->scratch = own;
    own->owner = gb_allocate(context->allocator, map->grid.nodes.count, sizeof *own->owner);
    own->parent = gb_allocate(context->allocator, map->grid.nodes.count, sizeof *own->parent);
    own->queues = gb_allocate(context->allocator, gb_cell_count(context->world) + 1, sizeof *own->queues);
    return own->owner && own->parent && own->queues ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    scratch *own = context->scratch;
    gb_release(context->allocator, own->owner);
    gb_release(context->allocator, own->parent);
    gb_release(context->allocator, own->queues);
    gb_release(context->allocator, own);
}

const gb_solver gb_twoway_bfs = {
    GB_SOLVER_HEADER,
    .name = "twoway-bfs",
    .representation = "flat",
    .search = "twoway",
    .summary = "Breadth-first search from both ends, until they meet",
    .features = GB_EVERY_FEATURE & ~GB_LAYERED,
    .declines = gb_declines_unequal_moves,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = gb_graph_release,
    .release_scratch = release_scratch,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = gb_graph_update,
};
