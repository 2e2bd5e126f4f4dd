/* A contracted subgoal graph: the fastest solver here for 8 moves at unit cost, on a map that stays as it is.
 *
 * Idea: a shortest route bends only at the corners of walls. Call the cells there subgoals, and join
 * those that a straight route connects directly. Then contract the subgoals one by one, least useful
 * first, adding shortcuts that keep all distances as they were. A query joins each end to its direct
 * subgoals, and from both follows only arcs to nodes that were contracted later: a few dozen in all.
 * Contraction stops short of the last few hundred nodes, or sooner if it is slow, and A* with landmarks
 * crosses the core that is left.
 *
 * Invariant: between any two cells there is a shortest route that is either straight, or goes up the
 * hierarchy, perhaps crosses the core, and comes down.
 *
 * Source: Uras, Koenig and Hernandez, "Subgoal graphs for optimal pathfinding in eight-neighbor grids"
 * (2013); Uras and Koenig, "Understanding subgoal graphs by augmenting contraction hierarchies" (2018); the
 * core is that of Bauer and others, "Combining hierarchical and goal-directed speed-up techniques" (2010). */
#include "solvers/regions.h"
#include "solvers/subgoals/query.h"

typedef struct prepared {
    gb_clearance_tables tables;
    gb_ranked_subgoals graph;
    gb_regions regions;
    bool vector_path;
} prepared;

GB_INLINE int32_t toward(int32_t from, int32_t to, int32_t steps) {
    return gb_max(gb_min(to, from + steps), from - steps);
}

/* Adds the cells after `from` up to `to`, diagonal steps first: each coordinate moves until it has arrived.
 * Writes eight cells at a time, so there must be room for that many more. */
enum { LINE_SLACK = 8 };

GB_INLINE gb_cell *append_line(gb_cell *end, gb_cell from, gb_cell to) {
    int32_t rows = abs(to.row - from.row), cols = abs(to.col - from.col), count = rows > cols ? rows : cols;
    int32_t done = 0;
    do {
        GB_VECTOR_LOOP
        for (int32_t i = 0; i < LINE_SLACK; i++) {
            int32_t steps = done + i + 1;
            (end + done)[i].row = toward(from.row, to.row, steps);
            (end + done)[i].col = toward(from.col, to.col, steps);
        }
        done += LINE_SLACK;
    } while (done < count);
    return end + count;
}

/* Adds the cells after a node, down to the end that this upward search started from. */
GB_INLINE gb_cell *unpack_route(const gb_ranked_subgoals *graph, const gb_upward_search *upward,
                                uint32_t node, gb_cell *end) {
    gb_cell last = gb_unpack_cell(graph->packed_cells[node]);
    for (;;) {
        uint32_t parent = gb_label_parent(upward->labels[node]);
        if (parent == GB_NO_PARENT) break;
        uint32_t arc = graph->first_arc[parent];
        while (graph->arcs[arc].to != node) arc++;
        for (uint32_t at = graph->first_waypoint[arc + 1], first = graph->first_waypoint[arc];
             at-- > first;) {
            gb_cell next = gb_unpack_cell(graph->waypoints[at]);
            end = append_line(end, last, next);
            last = next;
        }
        node = parent;
    }
    return append_line(end, last, upward->end);
}

static bool reserve_for(gb_path *path, uint64_t cost) {
    return gb_path_reserve(path, cost / GB_STRAIGHT + 1 + LINE_SLACK);
}

static void finish_path(gb_path *path, const gb_cell *end, uint64_t cost) {
    path->length = (size_t)(end - path->cells);
    uint64_t steps = path->length - 1, diagonals = (cost - steps * GB_STRAIGHT) / (GB_DIAGONAL - GB_STRAIGHT);
    path->cost = (double)(steps - diagonals) + (double)diagonals * GB_SQRT2;
}

GB_INLINE gb_status write_straight_route(gb_query query, gb_path *path) {
    uint64_t cost = gb_octile(query.start, query.goal);
    if (!reserve_for(path, cost)) return GB_NO_MEMORY;
    path->cells[0] = query.start;
    finish_path(path, append_line(path->cells + 1, query.start, query.goal), cost);
    return GB_OK;
}

GB_INLINE bool write_route(const gb_route_search *search, gb_path *path) {
    if (!reserve_for(path, search->best.cost)) return false;
    path->cells[0] = gb_node_cell(search, search->best.node);
    gb_cell *end = unpack_route(search->graph, &search->scratch->forward, search->best.node, path->cells + 1);
    path->length = (size_t)(end - path->cells);
    gb_path_reverse(path);
    finish_path(path, unpack_route(search->graph, &search->scratch->backward, search->best.node, end),
                search->best.cost);
    return true;
}

static void observe_end(gb_observer *observer, gb_cell end) {
    observer->counters.reached++;
    observer->counters.expanded++;
    gb_observe_reach(observer, end, end, 0, 0);
    gb_observe_expand(observer, end, 0, 0);
}

GB_INLINE gb_status find_path(const gb_context *context, gb_query query, gb_path *path,
                              gb_observer *observer) {
    const prepared *map = context->prepared;
    for (unsigned quadrant = 0; quadrant < 2; quadrant++) {
        __builtin_prefetch(gb_clearance_entry(&map->tables, quadrant, query.start));
        __builtin_prefetch(gb_clearance_entry(&map->tables, quadrant, query.goal));
    }
    if (!gb_regions_may_connect(&map->regions, context->world, query)) return GB_OK;
    if (observer) observe_end(observer, query.start);
    if (gb_straight_route_is_open(&map->tables, query)) return write_straight_route(query, path);
    if (observer) observe_end(observer, query.goal);

    gb_query_scratch *scratch = context->scratch;
    gb_route_search search = {&map->tables,       &map->graph, scratch,
                              context->allocator, observer,    {gb_label_cost(GB_UNLABELLED), 0}};
    gb_upward_seed(&search, &scratch->forward, query.start);
    gb_upward_seed(&search, &scratch->backward, query.goal);
    gb_upward_run(&search, &scratch->forward, false);
    gb_upward_run(&search, &scratch->backward, true);
    bool has_memory = gb_cross_core(&search) && write_route(&search, path);
    gb_upward_clear(&scratch->forward, observer);
    gb_upward_clear(&scratch->backward, observer);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

GB_VECTOR_PATH static gb_status solve_vector(const gb_context *context, gb_query query, gb_path *path) {
    return find_path(context, query, path, NULL);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const prepared *map = context->prepared;
    return map->vector_path ? solve_vector(context, query, path) : find_path(context, query, path, NULL);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    return find_path(context, query, path, observer);
}

static gb_status prepare(gb_context *context) {
    prepared *map = context->prepared = gb_allocate(context->allocator, 1, sizeof *map);
    if (!map) return GB_NO_MEMORY;
    map->vector_path = gb_use_vector_path();
    gb_status status = gb_clearance_tables_fill(&map->tables, context);
    if (status == GB_OK) status = gb_rank_subgoals(&map->graph, &map->tables, context->allocator);
    return status == GB_OK ? gb_regions_label(&map->regions, context) : status;
}

static void release(gb_context *context) {
    prepared *map = context->prepared;
    gb_regions_release(&map->regions, context);
    gb_ranked_subgoals_release(&map->graph, context->allocator);
    gb_clearance_tables_release(&map->tables, context);
    gb_release(context->allocator, map);
}

static bool prepare_upward_search(gb_upward_search *upward, size_t nodes, const gb_allocator *allocator) {
    upward->labels = gb_allocate(allocator, nodes + 1, sizeof *upward->labels);
    upward->visited = gb_allocate(allocator, nodes + 1, sizeof *upward->visited);
    for (size_t node = 0; upward->labels && node < nodes; node++) upward->labels[node] = GB_UNLABELLED;
    return upward->labels && upward->visited && gb_pending_create(&upward->pending, nodes, allocator);
}

static void release_upward_search(gb_upward_search *upward, const gb_allocator *allocator) {
    gb_release(allocator, upward->labels);
    gb_release(allocator, upward->pending.bits);
    gb_release(allocator, upward->visited);
}

static gb_status prepare_scratch(gb_context *context) {
    const gb_ranked_subgoals *graph = &((const prepared *)context->prepared)->graph;
    gb_query_scratch *scratch = context->scratch = gb_allocate(context->allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    scratch->direct_subgoals =
        gb_allocate(context->allocator, gb_max_direct_subgoals(context->world), sizeof(gb_cell));
    scratch->queued =
        gb_allocate(context->allocator, graph->node_count - graph->first_core + 1, sizeof(bool));
    bool has_memory = scratch->direct_subgoals && scratch->queued &&
                      prepare_upward_search(&scratch->forward, graph->node_count, context->allocator) &&
                      prepare_upward_search(&scratch->backward, graph->node_count, context->allocator);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    gb_query_scratch *scratch = context->scratch;
    release_upward_search(&scratch->forward, context->allocator);
    release_upward_search(&scratch->backward, context->allocator);
    gb_release(context->allocator, scratch->direct_subgoals);
    gb_release(context->allocator, scratch->queued);
    gb_release(context->allocator, scratch->ring.links);
    gb_release(context->allocator, scratch);
}

const gb_solver gb_subgoal_graph = {
    GB_SOLVER_HEADER,
    .name = "subgoal-graph",
    .representation = "subgoals",
    .search = "hierarchy",
    .summary = "A contraction hierarchy on the corners of walls; an edit rebuilds it",
    .features = GB_EIGHT_MOVES,
    .flags = GB_BUILDS_INDEX,
    .max_cells = GB_NO_PARENT + 1, /* so that a node and a cost share a label */
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = release,
    .release_scratch = release_scratch,
    .solve = solve,
    .solve_observed = solve_observed,
};
