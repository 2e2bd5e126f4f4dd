#include <gridbench/pathfinder.h>
#include <string.h>

#include "solvers/builtin.h"

static const gb_solver *const solvers[] = {
    &gb_hash_bfs,
    &gb_adjacency_bfs,
    &gb_adjacency_dfs,
    &gb_adjacency_dijkstra,
    &gb_adjacency_astar,
    &gb_csr_bfs,
    &gb_csr_dfs,
    &gb_csr_dijkstra,
    &gb_csr_astar,
    &gb_offsets_bfs,
    &gb_offsets_dfs,
    &gb_offsets_dijkstra,
    &gb_offsets_astar,
    &gb_flat_bfs,
    &gb_flat_dfs,
    &gb_flat_dijkstra,
    &gb_flat_astar,
    &gb_compact_bfs,
    &gb_compact_dfs,
    &gb_compact_dijkstra,
    &gb_compact_astar,
    &gb_contracted_dijkstra,
    &gb_contracted_astar,
    &gb_twoway_bfs,
    &gb_tiled_bfs,
    &gb_tiled_astar,
    &gb_bucket_dijkstra,
    &gb_bucket_astar,
    &gb_jps,
    &gb_jps_plus,
    &gb_subgoal_graph,
    &gb_auto,
    &gb_auto_indexed,
    &gb_cell_hierarchy,
    &gb_linked_astar,
    &gb_energy_astar,
};

const gb_solver *gb_solver_at(size_t index) {
    return index < sizeof solvers / sizeof *solvers ? solvers[index] : NULL;
}

const gb_solver *gb_solver_find(const char *name) {
    for (size_t i = 0; name && gb_solver_at(i); i++) {
        if (strcmp(solvers[i]->name, name) == 0) return solvers[i];
    }
    return NULL;
}
