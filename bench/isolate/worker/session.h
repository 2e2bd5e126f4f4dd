/* One solver at work: carries out the requests on a board, in a worker or in the runner's process. */
#pragma once

#include <gridbench/batch.h>
#include <gridbench/world.h>

#include "isolate/run_error.h"
#include "isolate/wire.h"
#include "isolate/worker/fence.h"
#include "isolate/worker/guard.h"

enum { REMEMBERED_QUERIES = 256 };

/* Zeroed but for `shared`, and `solver` if it is not to be found by name. It must stay where it is. */
typedef struct {
    board *shared;
    const gb_solver *solver;
    gb_solver plugin;
    wire_open settings;
    bool guarding, fencing;

    gb_world *world;
    const gb_world *shown; /* to the solver: that, or its guarded copy */
    gb_task task;
    gb_meter meter;
    fence fence;
    gb_pathfinder *pathfinder;
    gb_batch *batch;
    size_t batch_threads;
    gb_path path;

    guarded_world guarded_world;
    guarded_path guarded_path;
    guarded_pages distances;

    size_t heap_before, resident_before; /* the solver was prepared */
    gb_query recent[REMEMBERED_QUERIES]; /* to ask again when a leak is suspected */
    size_t asked;

    /* Set in a worker, by watch.c. */
    bool isolated;
    volatile size_t printed_size;
    char printed[80];
} session;

/* Reads the request, and leaves the reply and the outcome. */
void session_serve(session *work);
void session_end(session *work);

/* ---- For its own parts --------------------------------------------------------------------- */

/* Each puts the outcome on the board, and is false. */
bool session_fail(session *work, run_error_kind kind, const char *format, ...) PRINTF_LIKE(3);
bool session_malformed(session *work);

/* After any call into the solver: false if it failed, printed or trampled on memory. */
bool session_review(session *work, gb_status status, const gb_error *error);
/* Answers into work->path, and reviews. `observer` may be NULL. */
bool session_ask(session *work, gb_query query, gb_observer *observer);
bool session_apply_edit(session *work, const wire_step *step);
void session_drop_batch(session *work);
void session_drop_world(session *work);

static inline void session_mark_step(session *work, size_t step) {
    work->shared->header->step = step;
    work->shared->header->pulse++;
}

bool serve_load(session *work);
bool serve_edit(session *work);
bool serve_measure(session *work);
bool serve_unload(session *work);
bool serve_solve(session *work);
bool serve_observe(session *work);
bool serve_field(session *work);
bool serve_time(session *work);
