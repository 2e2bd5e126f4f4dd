/* The requests that are answered in full: paths, observed searches and fields. */
#include <string.h>

#include "isolate/worker/serve.h"
#include "isolate/worker/work_clock.h"

bool worker_solve(worker_state *worker, gb_query query, gb_observer *observer) {
    gb_path *path = &worker->path;
    if (worker->has_guard_pages) *path = guarded_path_begin(&worker->guarded_path);
    worker->recent[worker->asked++ % REMEMBERED_QUERIES] = query;

    gb_error error, damage;
    gb_status status = observer ? gb_pathfinder_observe(worker->pathfinder, query, path, observer, &error)
                                : gb_pathfinder_solve(worker->pathfinder, query, path, &error);
    if (worker->has_guard_pages && !guarded_path_is_sound(&worker->guarded_path, path, &damage))
        return worker_fail(worker, RUN_ERROR_PATH_OVERRUN, "%s", damage.message);
    if (!worker_check_call(worker, status, &error)) return false;
    return path->length <= path->capacity ||
           worker_fail(worker, RUN_ERROR_PATH_OVERRUN,
                       "set the path's length to %zu, with room reserved for %zu cells", path->length,
                       path->capacity);
}

static void reply_with_path(worker_state *worker) {
    const gb_path *path = &worker->path;
    wire_answer *answer = shm_add(worker->shared, NULL, sizeof *answer + path->length * sizeof(gb_cell));
    *answer = (wire_answer){path->length, path->cost};
    if (path->length > 0) memcpy(answer + 1, path->cells, path->length * sizeof(gb_cell));
}

bool serve_solve(worker_state *worker) {
    const wire_batch *batch = shm_take(worker->shared, 1, sizeof *batch);
    const gb_query *queries = batch ? shm_take(worker->shared, batch->count, sizeof *queries) : NULL;
    if (!queries) return worker_fail_malformed(worker);
    size_t count = batch->count, queries_at = shm_offset(worker->shared, queries);
    for (size_t i = 0; i < count; i++) {
        worker_mark_step(worker, i);
        queries = shm_at(worker->shared, queries_at);
        if (!worker_solve(worker, queries[i], NULL)) return false;
        reply_with_path(worker);
    }
    return true;
}

typedef struct {
    shm_buffer *shared;
    uint64_t most, kept, dropped;
} event_log;

static void log_event(void *self, const gb_event *event) {
    event_log *log = self;
    if (log->kept == log->most) {
        log->dropped++;
        return;
    }
    shm_add(log->shared, event, sizeof *event);
    log->kept++;
}

bool serve_observe(worker_state *worker) {
    const wire_observe *given = shm_take(worker->shared, 1, sizeof *given);
    if (!given) return worker_fail_malformed(worker);
    wire_observe request = *given;
    size_t summary_at = shm_offset(worker->shared, shm_add(worker->shared, NULL, sizeof(wire_observed)));

    event_log log = {.shared = worker->shared, .most = request.max_events};
    gb_observer observer = {.on_event = log.most ? log_event : NULL, .self = &log};
    if (!worker_solve(worker, request.query, &observer)) return false;
    *(wire_observed *)shm_at(worker->shared, summary_at) =
        (wire_observed){observer.counters, log.kept, log.dropped};
    reply_with_path(worker);
    return true;
}

/* The distances end at a guard page. Filling them with NAN shows any cell that the solver skips, and pages
 * them in before they are timed. */
static double *distances_for(worker_state *worker, size_t cells) {
    size_t size = cells * sizeof(double), size_before = worker->distances.size;
    guarded_pages_fit(&worker->distances, size);
    double *distances = (double *)(worker->distances.start + worker->distances.size - size);
    if (!worker->settings.for_timing || worker->distances.size != size_before)
        for (size_t i = 0; i < cells; i++) distances[i] = NAN;
    return distances;
}

bool serve_field(worker_state *worker) {
    const wire_field *request = shm_take(worker->shared, 1, sizeof *request);
    const gb_cell *sources =
        request ? shm_take(worker->shared, request->source_count, sizeof *sources) : NULL;
    if (!sources) return worker_fail_malformed(worker);
    gb_field_query query = {sources, request->source_count, (gb_direction)request->direction};
    bool wants_distances = request->wants_distances;
    size_t cells = gb_cell_count(worker->world);
    double *distances = distances_for(worker, cells);

    gb_error error;
    work_clock timer = work_clock_start();
    gb_status status = gb_pathfinder_field(worker->pathfinder, &query, distances, &error);
    uint64_t ns = work_clock_own_ns(work_clock_stop(&timer));
    if (!worker_check_call(worker, status, &error)) return false;
    shm_add(worker->shared, &ns, sizeof ns);
    if (wants_distances) shm_add(worker->shared, distances, cells * sizeof *distances);
    return true;
}
