/* Every built-in solver. To add one: write its file, name it here, and give it a row in table.c. */
#pragma once

#include <gridbench/solver.h>

extern const gb_solver gb_hash_bfs;
extern const gb_solver gb_adjacency_bfs, gb_adjacency_dfs, gb_adjacency_dijkstra, gb_adjacency_astar;
extern const gb_solver gb_csr_bfs, gb_csr_dfs, gb_csr_dijkstra, gb_csr_astar;
extern const gb_solver gb_offsets_bfs, gb_offsets_dfs, gb_offsets_dijkstra, gb_offsets_astar;
extern const gb_solver gb_flat_bfs, gb_flat_dfs, gb_flat_dijkstra, gb_flat_astar;
extern const gb_solver gb_compact_bfs, gb_compact_dfs, gb_compact_dijkstra, gb_compact_astar;
extern const gb_solver gb_contracted_dijkstra, gb_contracted_astar;

extern const gb_solver gb_twoway_bfs, gb_tiled_bfs, gb_tiled_astar, gb_bucket_dijkstra, gb_bucket_astar,
    gb_jps, gb_jps_plus, gb_subgoal_graph, gb_cell_hierarchy, gb_linked_astar, gb_energy_astar;

extern const gb_solver gb_auto, gb_auto_indexed;

/* Parts of linked-astar. In place of `solve` they have an attempt: see attempt.h. */
extern const gb_solver gb_unrolled_torus, gb_lazy_teleports;
enum { GB_MAX_LAZY_TELEPORTERS = 32 };
/* The fastest attempt for a world whose cells cost 1. */
const gb_solver *gb_choose_attempt(const gb_world *world);

/* What auto or auto-indexed takes if preparing its choice ended with this status; or NULL. */
const gb_solver *gb_choose_instead(const gb_solver *refused, gb_status status, const gb_world *world);

enum { ALL_FEATURES = GB_EVERY_FEATURE | GB_PRICE_RULES };

/* The `declines` hook of a solver that counts moves. */
const char *gb_declines_unequal_moves(const gb_world *world);
