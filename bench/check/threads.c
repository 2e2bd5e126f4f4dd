#include "check/threads.h"

#include <pthread.h>
#include <sched.h>

#include "support/memory.h"
#include "support/process/cleanup.h"

typedef struct {
    void (*work)(void *shared);
    void *shared;
} thread_task;

static void *run_task(void *argument) {
    const thread_task *task = argument;
    task->work(task->shared);
    return NULL;
}

int thread_count(int jobs) {
    if (jobs > 0) return jobs;
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void run_on_threads(int threads, void (*work)(void *shared), void *shared) {
    /* That process is a fork, which could inherit a sanitizer's allocator locked by another thread. If it
     * cannot start, the first thread to need it says so. */
    if (threads > 1) cleanup_start(NULL);
    thread_task task = {work, shared};
    pthread_t *others = must_allocate((size_t)threads, sizeof *others);
    int started = 0;
    for (; started < threads - 1; started++)
        if (pthread_create(&others[started], NULL, run_task, &task) != 0) break;
    work(shared);
    while (started > 0) pthread_join(others[--started], NULL);
    free(others);
}
