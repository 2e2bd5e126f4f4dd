/* One solver at work on one world. A built-in solver runs right here, with nothing between it and the
 * clock; anyone else's runs in a worker, and its paths are replayed before they are believed. */
#pragma once

#include <gridbench/batch.h>

#include "explore/budget.h"
#include "isolate/runner.h"

typedef struct {
    const candidate *solver;
    runner_options isolation;
    gb_meter *budget;
    int threads;       /* for built-in solvers; 0 stands for 1 */
    bool solver_erred; /* set by a failure that is the solver's fault: a crash, an illegal path */
} solver_setup;

typedef struct {
    solver_setup *setup;
    gb_world *world;
    char chosen[64]; /* the solver that does the work: for `auto`, the one that it chose */
    gb_pathfinder *pathfinder;
    gb_batch *batch;
    gb_path path;
    runner *worker;
} session;

typedef struct {
    const gb_cell *cells; /* good until the session's next call */
    size_t length;        /* 0 for no route */
    double cost;          /* INFINITY for no route */
    uint64_t ns;
} route_found;

/* Close it whether or not this succeeds. */
bool session_open(session *work, solver_setup *setup, gb_world *world, gb_task task, gb_error *error);
void session_close(session *work);

bool session_solve(session *work, gb_query query, route_found *found, gb_error *error);
/* Without keeping the paths, and on the setup's threads. */
bool session_solve_all(session *work, const gb_query *queries, size_t count, gb_batch_answer *answers,
                       gb_error *error);
/* Changes the world, and tells the solver. */
bool session_edit(session *work, gb_edit edit, gb_error *error);
bool session_field(session *work, const gb_field_query *query, double *distances, uint64_t *ns,
                   gb_error *error);

/* Before any session is opened on the world. */
bool block_cells(gb_world *world, const gb_cell *cells, size_t count, gb_error *error);
