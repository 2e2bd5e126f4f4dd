/* igraph's single-pair searches, which stop at the goal. */
#include "graph.h"

#include <igraph_constructors.h>
#include <igraph_interface.h>
#include <igraph_paths.h>

#include <pthread.h>
#include <stdlib.h>

/* Debian's igraph is built without thread support, so its queries take turns. */
static pthread_mutex_t query_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct prepared {
    peer_nodes nodes;
    bool priced, built;
    igraph_t graph;
    igraph_vector_t prices;
    igraph_vector_int_t route; /* guarded by query_lock */
} prepared;

static bool build(prepared *map, const peer_arc *arcs, igraph_integer_t count) {
    igraph_vector_int_t ends;
    if (igraph_vector_init(&map->prices, map->priced ? count : 0) != IGRAPH_SUCCESS ||
        igraph_vector_int_init(&map->route, 0) != IGRAPH_SUCCESS ||
        igraph_vector_int_init(&ends, 2 * count) != IGRAPH_SUCCESS)
        return false;
    for (igraph_integer_t i = 0; i < count; i++) {
        VECTOR(ends)[2 * i] = arcs[i].from;
        VECTOR(ends)[2 * i + 1] = arcs[i].to;
        if (map->priced) VECTOR(map->prices)[i] = arcs[i].price;
    }
    map->built = igraph_create(&map->graph, &ends, map->nodes.count, IGRAPH_DIRECTED) == IGRAPH_SUCCESS;
    igraph_vector_int_destroy(&ends);
    return map->built;
}

static gb_status prepare(gb_context *context, bool priced) {
    /* By default an error aborts, and an unreachable goal prints a warning. */
    igraph_set_error_handler(igraph_error_handler_ignore);
    igraph_set_warning_handler(igraph_warning_handler_ignore);

    prepared *map = context->prepared = calloc(1, sizeof *map);
    if (!map || peer_nodes_number(&map->nodes, context->world) != GB_OK) return GB_NO_MEMORY;
    map->priced = priced;
    size_t count;
    peer_arc *arcs = peer_list_arcs(&map->nodes, GB_FROM_SOURCES, &count);
    bool built = arcs && build(map, arcs, (igraph_integer_t)count);
    free(arcs);
    return built ? GB_OK : GB_NO_MEMORY;
}

static gb_status prepare_unpriced(gb_context *context) { return prepare(context, false); }
static gb_status prepare_priced(gb_context *context) { return prepare(context, true); }

static void release(gb_context *context) {
    prepared *map = context->prepared;
    if (map->built) igraph_destroy(&map->graph);
    igraph_vector_destroy(&map->prices);
    igraph_vector_int_destroy(&map->route);
    peer_nodes_release(&map->nodes);
    free(map);
}

static gb_status find_route(prepared *map, uint32_t start, uint32_t goal, gb_path *path) {
    igraph_error_t error =
        map->priced ? igraph_get_shortest_path_dijkstra(&map->graph, &map->route, NULL, start, goal,
                                                        &map->prices, IGRAPH_OUT)
                    : igraph_get_shortest_path(&map->graph, &map->route, NULL, start, goal, IGRAPH_OUT);
    size_t length = (size_t)igraph_vector_int_size(&map->route);
    if (error != IGRAPH_SUCCESS || !gb_path_reserve(path, length)) return GB_NO_MEMORY;
    for (size_t i = 0; i < length; i++) path->cells[i] = map->nodes.cells[VECTOR(map->route)[i]];
    path->length = length;
    return GB_OK;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    prepared *map = context->prepared;
    uint32_t start = peer_node_at(&map->nodes, query.start), goal = peer_node_at(&map->nodes, query.goal);
    if (start == PEER_NO_NODE || goal == PEER_NO_NODE) return GB_OK;
    pthread_mutex_lock(&query_lock);
    gb_status status = find_route(map, start, goal, path);
    pthread_mutex_unlock(&query_lock);
    return status;
}

const gb_solver peer_igraph_bfs = {
    GB_SOLVER_HEADER,
    .name = "igraph-bfs",
    .representation = "edge-list",
    .search = "bfs",
    .summary = "igraph_get_shortest_path",
    .features = PEER_BFS_FEATURES,
    .prepare = prepare_unpriced,
    .release = release,
    .solve = solve,
};

const gb_solver peer_igraph_dijkstra = {
    GB_SOLVER_HEADER,
    .name = "igraph-dijkstra",
    .representation = "edge-list",
    .search = "dijkstra",
    .summary = "igraph_get_shortest_path_dijkstra",
    .features = PEER_DIJKSTRA_FEATURES,
    .prepare = prepare_priced,
    .release = release,
    .solve = solve,
};
