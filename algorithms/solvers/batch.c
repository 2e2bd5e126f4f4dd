/* Threads take queries from one shared counter, so a slow query never leaves another thread idle. No
 * other memory is written by two threads: each has its own scratch, path and error. */
#include <gridbench/batch.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/arguments.h"
#include "base/spread.h"

enum {
    CACHE_LINE = 64,
    MAX_CHUNK = 16,
    CHUNKS_PER_THREAD = 256, /* fewer would leave one thread working long after the others */
};

typedef struct worker {
    _Alignas(CACHE_LINE) gb_batch *batch;
    gb_pathfinder *pathfinder;
    gb_path path;
    pthread_t thread;
    size_t failed_query; /* SIZE_MAX if none */
    gb_error error;
} worker;

struct gb_batch {
    atomic_size_t next_query;
    const gb_batch_job *job;
    size_t chunk_size; /* how many queries a thread takes at once */
    size_t worker_count;
    worker workers[];
};

static size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

static uint64_t nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static bool answer_query(worker *self, const gb_batch_job *job, size_t index) {
    uint64_t began = job->answers ? nanoseconds_now() : 0;
    if (gb_pathfinder_solve(self->pathfinder, job->queries[index], &self->path, &self->error) != GB_OK)
        return false;
    if (job->answers)
        job->answers[index] =
            (gb_batch_answer){self->path.cost, self->path.length, nanoseconds_now() - began};
    if (job->on_path) job->on_path(job->self, index, &self->path);
    return true;
}

static void *work(void *argument) {
    worker *self = argument;
    gb_batch *batch = self->batch;
    const gb_batch_job *job = batch->job;
    for (;;) {
        size_t first = atomic_fetch_add_explicit(&batch->next_query, batch->chunk_size, memory_order_relaxed);
        if (first >= job->count) return NULL;
        for (size_t index = first; index < min_size(first + batch->chunk_size, job->count); index++) {
            if (answer_query(self, job, index)) continue;
            /* Every earlier query is already taken, so the earliest failure will be found. */
            self->failed_query = index;
            atomic_store_explicit(&batch->next_query, job->count, memory_order_relaxed);
            return NULL;
        }
    }
}

gb_status gb_batch_create(gb_pathfinder *pathfinder, size_t threads, gb_batch **batch, gb_error *error) {
    RETURN_IF_NULL(batch);
    *batch = NULL;
    RETURN_IF_NULL(pathfinder);
    if (threads < 1 || threads > GB_MAX_THREADS)
        return gb_fail(error, GB_INVALID, "a batch runs on 1 to %d threads, not %zu", GB_MAX_THREADS,
                       threads);
    size_t bytes = sizeof(gb_batch) + threads * sizeof(worker);
    gb_batch *created = aligned_alloc(CACHE_LINE, bytes);
    if (!created) return gb_fail(error, GB_NO_MEMORY, "no memory for %zu threads", threads);
    memset(created, 0, bytes);

    for (size_t i = 0; i < threads; i++) {
        gb_pathfinder *own = pathfinder;
        gb_status status = i == 0 ? GB_OK : gb_pathfinder_share(pathfinder, &own, error);
        if (status != GB_OK) {
            gb_batch_destroy(created);
            return status;
        }
        created->workers[created->worker_count++] =
            (worker){.batch = created, .pathfinder = own, .path = gb_path_create()};
    }
    *batch = created;
    return GB_OK;
}

void gb_batch_destroy(gb_batch *batch) {
    if (!batch) return;
    for (size_t i = 0; i < batch->worker_count; i++) {
        gb_path_destroy(&batch->workers[i].path);
        if (i > 0) gb_pathfinder_destroy(batch->workers[i].pathfinder);
    }
    free(batch);
}

static gb_status earliest_failure(const gb_batch *batch, gb_error *error) {
    const worker *earliest = &batch->workers[0];
    for (size_t i = 1; i < batch->worker_count; i++)
        if (batch->workers[i].failed_query < earliest->failed_query) earliest = &batch->workers[i];
    if (earliest->failed_query == SIZE_MAX) return GB_OK;
    if (error) *error = earliest->error;
    return earliest->error.status;
}

gb_status gb_batch_solve(gb_batch *batch, const gb_batch_job *job, gb_error *error) {
    RETURN_IF_NULL(batch);
    RETURN_IF_NULL(job);
    if (job->count > 0) RETURN_IF_NULL(job->queries);
    batch->job = job;
    batch->chunk_size = min_size(job->count / (batch->worker_count * CHUNKS_PER_THREAD) + 1, MAX_CHUNK);
    atomic_store_explicit(&batch->next_query, 0, memory_order_relaxed);
    for (size_t i = 0; i < batch->worker_count; i++) batch->workers[i].failed_query = SIZE_MAX;

    size_t wanted = min_size(batch->worker_count, job->count), running = 1;
    for (; running < wanted; running++) {
        worker *next = &batch->workers[running];
        if (!gb_start_thread_apart(&next->thread, running, work, next)) break;
    }
    if (running < wanted)
        atomic_store_explicit(&batch->next_query, job->count, memory_order_relaxed);
    else
        work(&batch->workers[0]);
    for (size_t i = 1; i < running; i++) pthread_join(batch->workers[i].thread, NULL);

    if (running < wanted)
        return gb_fail(error, GB_NO_MEMORY, "the system started only %zu of %zu threads", running, wanted);
    return earliest_failure(batch, error);
}
