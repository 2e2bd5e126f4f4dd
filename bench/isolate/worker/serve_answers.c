/* The questions that a session answers in full: paths, observed searches and fields. */
#include <string.h>

#include "isolate/worker/lap.h"
#include "isolate/worker/session.h"

bool session_ask(session *work, gb_query query, gb_observer *observer) {
    gb_path *path = &work->path;
    if (work->guarding) *path = guarded_path_begin(&work->guarded_path);
    work->recent[work->asked++ % REMEMBERED_QUERIES] = query;

    gb_error error, damage;
    gb_status status = observer ? gb_pathfinder_observe(work->pathfinder, query, path, observer, &error)
                                : gb_pathfinder_solve(work->pathfinder, query, path, &error);
    if (work->guarding && !guarded_path_is_sound(&work->guarded_path, path, &damage))
        return session_fail(work, RUN_ERROR_PATH_OVERRUN, "%s", damage.message);
    if (!session_review(work, status, &error)) return false;
    return path->length <= path->capacity ||
           session_fail(work, RUN_ERROR_PATH_OVERRUN,
                        "set the path's length to %zu, with room reserved for %zu cells", path->length,
                        path->capacity);
}

static void reply_with_path(session *work) {
    const gb_path *path = &work->path;
    wire_answer *answer = board_add(work->shared, NULL, sizeof *answer + path->length * sizeof(gb_cell));
    *answer = (wire_answer){path->length, path->cost};
    if (path->length > 0) memcpy(answer + 1, path->cells, path->length * sizeof(gb_cell));
}

bool serve_solve(session *work) {
    const wire_batch *batch = board_take(work->shared, 1, sizeof *batch);
    const gb_query *queries = batch ? board_take(work->shared, batch->count, sizeof *queries) : NULL;
    if (!queries) return session_malformed(work);
    size_t count = batch->count, queries_at = board_offset(work->shared, queries);
    for (size_t i = 0; i < count; i++) {
        session_mark_step(work, i);
        queries = board_at(work->shared, queries_at);
        if (!session_ask(work, queries[i], NULL)) return false;
        reply_with_path(work);
    }
    return true;
}

typedef struct {
    board *shared;
    uint64_t most, kept, dropped;
} event_log;

static void log_event(void *self, const gb_event *event) {
    event_log *log = self;
    if (log->kept == log->most) {
        log->dropped++;
        return;
    }
    board_add(log->shared, event, sizeof *event);
    log->kept++;
}

bool serve_observe(session *work) {
    const wire_observe *given = board_take(work->shared, 1, sizeof *given);
    if (!given) return session_malformed(work);
    wire_observe request = *given;
    size_t summary_at = board_offset(work->shared, board_add(work->shared, NULL, sizeof(wire_observed)));

    event_log log = {.shared = work->shared, .most = request.max_events};
    gb_observer observer = {.on_event = log.most ? log_event : NULL, .self = &log};
    if (!session_ask(work, request.query, &observer)) return false;
    *(wire_observed *)board_at(work->shared, summary_at) =
        (wire_observed){observer.counters, log.kept, log.dropped};
    reply_with_path(work);
    return true;
}

/* They end at a guard. Filling them shows a cell that the solver skips, and pages them in. */
static double *distances_for(session *work, size_t cells) {
    size_t size = cells * sizeof(double), size_before = work->distances.size;
    guarded_pages_fit(&work->distances, size);
    double *distances = (double *)(work->distances.start + work->distances.size - size);
    if (!work->settings.for_timing || work->distances.size != size_before)
        for (size_t i = 0; i < cells; i++) distances[i] = NAN;
    return distances;
}

bool serve_field(session *work) {
    const wire_field *request = board_take(work->shared, 1, sizeof *request);
    const gb_cell *sources =
        request ? board_take(work->shared, request->source_count, sizeof *sources) : NULL;
    if (!sources) return session_malformed(work);
    gb_field_query query = {sources, request->source_count, (gb_direction)request->direction};
    bool wants_distances = request->wants_distances;
    size_t cells = gb_cell_count(work->world);
    double *distances = distances_for(work, cells);

    gb_error error;
    lap timer = lap_start();
    gb_status status = gb_pathfinder_field(work->pathfinder, &query, distances, &error);
    uint64_t ns = lap_own_ns(lap_stop(&timer));
    if (!session_review(work, status, &error)) return false;
    board_add(work->shared, &ns, sizeof ns);
    if (wants_distances) board_add(work->shared, distances, cells * sizeof *distances);
    return true;
}
