/* The timed loop. The clock is read only where a run of queries or of edits begins and ends. */
#include <string.h>

#include "isolate/worker/lap.h"
#include "isolate/worker/session.h"
#include "support/clock.h"
#include "support/memory.h"

typedef struct {
    session *work;
    const wire_step *steps;
    wire_answer *answers;
    size_t threads;
    wire_timing total;
} timed_batch;

static bool time_edits(timed_batch *batch, size_t first, size_t end) {
    session_drop_batch(batch->work);
    uint64_t started = clock_ns();
    for (size_t i = first; i < end; i++) {
        session_mark_step(batch->work, i);
        if (!session_apply_edit(batch->work, &batch->steps[i])) return false;
    }
    uint64_t ns = clock_ns() - started;
    batch->total.edit_ns += ns;
    batch->total.ns += ns;
    return true;
}

static bool time_queries(timed_batch *batch, size_t first, size_t end) {
    session *work = batch->work;
    gb_path *path = &work->path;
    if (work->guarding) *path = guarded_path_begin(&work->guarded_path);
    gb_error error;
    gb_status status = GB_OK;
    uint64_t started = clock_ns();
    for (size_t i = first; i < end && status == GB_OK; i++) {
        session_mark_step(work, i);
        status = gb_pathfinder_solve(work->pathfinder, batch->steps[i].query, path, &error);
        batch->answers[i] = (wire_answer){path->length, path->cost};
    }
    batch->total.ns += clock_ns() - started;
    return session_review(work, status, &error);
}

static void note_progress(void *header, size_t index, const gb_path *path) {
    (void)path;
    __atomic_store_n(&((wire_header *)header)->pulse, index, __ATOMIC_RELAXED);
}

/* Which query a crash belongs to cannot be told here, so it goes to the first of the run. */
static bool time_shared_queries(timed_batch *batch, size_t first, size_t end) {
    session *work = batch->work;
    session_mark_step(work, first);
    gb_error error;
    if (work->batch_threads != batch->threads) session_drop_batch(work);
    work->batch_threads = batch->threads;
    gb_status status =
        work->batch ? GB_OK : gb_batch_create(work->pathfinder, batch->threads, &work->batch, &error);
    if (status != GB_OK) return session_review(work, status, &error);

    size_t count = end - first;
    gb_query *queries = must_allocate(count, sizeof *queries);
    gb_batch_answer *answers = must_allocate(count, sizeof *answers);
    for (size_t i = 0; i < count; i++) queries[i] = batch->steps[first + i].query;
    gb_batch_job job = {queries, count, answers, note_progress, work->shared->header};
    uint64_t started = clock_ns();
    status = gb_batch_solve(work->batch, &job, &error);
    batch->total.ns += clock_ns() - started;
    for (size_t i = 0; i < count; i++)
        batch->answers[first + i] = (wire_answer){answers[i].length, answers[i].cost};
    free(queries);
    free(answers);
    return session_review(work, status, &error);
}

bool serve_time(session *work) {
    board *shared = work->shared;
    const wire_batch *request = board_take(shared, 1, sizeof *request);
    const wire_step *steps = request ? board_take(shared, request->count, sizeof *steps) : NULL;
    if (!steps) return session_malformed(work);
    size_t count = request->count, threads = request->threads, steps_at = board_offset(shared, steps);

    size_t reply_size = sizeof(wire_timing) + count * sizeof(wire_answer);
    wire_timing *reply = memset(board_add(shared, NULL, reply_size), 0, reply_size);
    steps = board_at(shared, steps_at);
    timed_batch batch = {
        .work = work, .steps = steps, .answers = (wire_answer *)(reply + 1), .threads = threads};

    lap whole = lap_start();
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && steps[end].is_edit == steps[first].is_edit) end++;
        bool done = steps[first].is_edit ? time_edits(&batch, first, end)
                    : threads > 1        ? time_shared_queries(&batch, first, end)
                                         : time_queries(&batch, first, end);
        if (!done) return false;
    }
    lap_time taken = lap_stop(&whole);
    batch.total.cpu_ns = taken.cpu_ns;
    batch.total.stayed_awake = !taken.slept;
    *reply = batch.total;
    return true;
}
