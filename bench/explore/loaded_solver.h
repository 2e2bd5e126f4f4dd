/* A solver with one world loaded, as `solve`, `field` and `info` run it. A built-in solver is called
 * directly, so that only the call is timed. Any other runs in a worker, and its paths are checked. */
#pragma once

#include <gridbench/batch.h>
#include <gridbench/meter.h>

#include "isolate/runner.h"

typedef struct {
    const candidate *solver;
    runner_options isolation;
    gb_meter *meter;
    int threads;          /* for built-in solvers; 0 stands for 1 */
    bool has_one_query;   /* so a long preparation will not be repaid */
    bool solver_at_fault; /* set when it crashes or gives an illegal path, say */
} solver_setup;

typedef struct {
    solver_setup *setup;
    gb_world *world;
    char chosen[64]; /* the solver that does the work: for `auto`, the one that it chose */
    gb_pathfinder *pathfinder;
    gb_batch *batch;
    gb_path path;
    runner *worker;
} loaded_solver;

typedef struct {
    const gb_cell *cells; /* valid until the solver is next called */
    size_t length;        /* 0 for no route */
    double cost;          /* INFINITY for no route */
    uint64_t ns;
} route_found;

/* Close it whether or not this succeeds. */
bool loaded_solver_open(loaded_solver *loaded, solver_setup *setup, gb_world *world, gb_task task,
                        gb_error *error);
void loaded_solver_close(loaded_solver *loaded);

bool loaded_solver_solve(loaded_solver *loaded, gb_query query, route_found *found, gb_error *error);
/* Keeps no paths, and shares the queries between the setup's threads. */
bool loaded_solver_solve_all(loaded_solver *loaded, const gb_query *queries, size_t count,
                             gb_batch_answer *answers, gb_error *error);
/* Changes the world, and tells the solver. */
bool loaded_solver_edit(loaded_solver *loaded, gb_edit edit, gb_error *error);
bool loaded_solver_field(loaded_solver *loaded, const gb_field_query *query, double *distances, uint64_t *ns,
                         gb_error *error);

/* Makes the cells walls. Call it before a solver loads the world. */
bool block_cells(gb_world *world, const gb_cell *cells, size_t count, gb_error *error);

/* ---- memory_limit.c: the limit that --memory sets on searches and tables, but not on the map ---- */

/* A zeroed array for gb_release, or NULL with an error. */
void *metered_allocate(gb_meter *meter, size_t count, size_t item_size, gb_error *error);

/* Whether the status is GB_OK. If the meter refused memory, adds the need and the limit to the error. */
bool metered_ok(const gb_meter *meter, gb_status status, gb_error *error);
