/* Running a solver: the table of built-in ones, and a solver prepared for one world. */
#ifndef GRIDBENCH_PATHFINDER_H
#define GRIDBENCH_PATHFINDER_H

#include <gridbench/error.h>
#include <gridbench/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The built-in solvers, in the order of `gridbench list`. NULL past the end, or if unknown. */
GB_API const gb_solver *gb_solver_at(size_t index);
GB_API const gb_solver *gb_solver_find(const char *name);

/* GB_OK, or GB_UNSUPPORTED with the reason. */
GB_API gb_status gb_solver_accepts(const gb_solver *solver, const gb_world *world, gb_task task,
                                   gb_error *error);

/* The most that its paths may cost in this world, as a multiple of the optimum: 1 when exact. */
GB_API double gb_solver_bound(const gb_solver *solver, const gb_world *world);

/* `solver`, unless it is `auto` and would prepare for longer than one query saves: then its next choice. */
GB_API const gb_solver *gb_solver_for_one_query(const gb_solver *solver, const gb_world *world);

/* An empty path buffer that grows with realloc, to reuse from one query to the next. */
GB_API gb_path gb_path_create(void);
GB_API void gb_path_destroy(gb_path *path);

/* For one thread at a time. The solver, the world and the allocator must outlive it. */
typedef struct gb_pathfinder gb_pathfinder;

/* Prepares the solver. `allocator` may be NULL for the system's. If it refuses what the choice of `auto` or
 * `auto-indexed` needs, a lighter solver is chosen. */
GB_API gb_status gb_pathfinder_create(const gb_solver *solver, const gb_world *world, gb_task task,
                                      const gb_allocator *allocator, gb_pathfinder **pathfinder,
                                      gb_error *error);

/* A pathfinder for another thread, over the same prepared map. Destroy it before the original is
 * updated or destroyed. */
GB_API gb_status gb_pathfinder_share(const gb_pathfinder *original, gb_pathfinder **pathfinder,
                                     gb_error *error);
GB_API void gb_pathfinder_destroy(gb_pathfinder *pathfinder);

/* The solver that does the work: for `auto`, the one that it chose. */
GB_API const gb_solver *gb_pathfinder_solver(const gb_pathfinder *pathfinder);

/* Addresses wrap on a torus. With no route, the path has length 0 and cost INFINITY. */
GB_API gb_status gb_pathfinder_solve(gb_pathfinder *pathfinder, gb_query query, gb_path *path,
                                     gb_error *error);

/* The same, adding to the observer's counters. GB_UNSUPPORTED if the solver has no solve_observed. */
GB_API gb_status gb_pathfinder_observe(gb_pathfinder *pathfinder, gb_query query, gb_path *path,
                                       gb_observer *observer, gb_error *error);

/* Call after each edit of the world. After a failure, the pathfinder can only be destroyed. */
GB_API gb_status gb_pathfinder_update(gb_pathfinder *pathfinder, gb_cell changed, gb_error *error);

/* Fills distances[rows * cols]; for a pathfinder created with GB_TASK_FIELDS. In a layered world,
 * a cell's distance is that of the cheapest query between it and a source. */
GB_API gb_status gb_pathfinder_field(gb_pathfinder *pathfinder, const gb_field_query *query,
                                     double *distances, gb_error *error);

#ifdef __cplusplus
}
#endif
#endif
