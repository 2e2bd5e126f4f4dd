/* Many queries on several threads, over one prepared map. */
#ifndef GRIDBENCH_BATCH_H
#define GRIDBENCH_BATCH_H

#include <gridbench/pathfinder.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GB_MAX_THREADS 1024

/* Holds a scratch and a path buffer for each thread, to reuse from one job to the next. */
typedef struct gb_batch gb_batch;

typedef struct gb_batch_answer {
    double cost;          /* in the units of the objective; INFINITY when there is no route */
    size_t length;        /* in cells; 0 when there is no route */
    uint64_t nanoseconds; /* of this query alone, by the monotonic clock */
} gb_batch_answer;

typedef struct gb_batch_job {
    const gb_query *queries;  /* `count` of them */
    size_t count;             /* may be 0 */
    gb_batch_answer *answers; /* one for each query, in the same order; or NULL */
    /* May be NULL. Called once for each query, in any order and from several threads at once,
     * outside that query's time. The path is valid only during the call. */
    void (*on_path)(void *self, size_t index, const gb_path *path);
    void *self; /* the first argument of on_path */
} gb_batch_job;

/* `threads` is from 1 to GB_MAX_THREADS, and counts the caller's, which uses `pathfinder` itself.
 * Destroy the batch before the pathfinder is updated or destroyed. */
GB_API gb_status gb_batch_create(gb_pathfinder *pathfinder, size_t threads, gb_batch **batch,
                                 gb_error *error);
GB_API void gb_batch_destroy(gb_batch *batch);

/* Returns when all queries are answered, with the answers that one thread would give. If some fail,
 * the error is that of the earliest, and later queries may be left unanswered. */
GB_API gb_status gb_batch_solve(gb_batch *batch, const gb_batch_job *job, gb_error *error);

#ifdef __cplusplus
}
#endif
#endif
