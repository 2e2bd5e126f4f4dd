/* The main loop of a worker process. Released versions of `duel` recognise a revision of gridbench by
 * this file, so it must keep its path. */
#include "isolate/worker/serve.h"

#include <alloca.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/random.h"

enum { MAX_SHIFT = 1 << 13 };

static bool await_request(void) {
    char wakeup;
    ssize_t size;
    while ((size = read(WIRE_SOCKET_DESCRIPTOR, &wakeup, 1)) < 0 && errno == EINTR) continue;
    return size == 1;
}

/* The first request is already in shared memory. */
static __attribute__((noinline)) _Noreturn void serve_until_closed(worker_state *worker) {
    do worker_serve_request(worker);
    while (send(WIRE_SOCKET_DESCRIPTOR, "!", 1, MSG_NOSIGNAL) == 1 && await_request());
    /* Preprocessing ends as a program does, since a destructor may be what writes the index. */
    if (worker->gppc_stage == WIRE_GPPC_PREPROCESS) exit(0);
    _exit(0); /* not exit(): the solver's destructors could hang */
}

/* The kernel places whole pages at random. This moves the stack and the heap within a page too, since
 * which addresses share a cache set can be worth some percent. */
static _Noreturn void serve_with_layout(worker_state *worker, uint64_t layout) {
    static void *volatile heap_shift, *volatile stack_shift;
    rng source = rng_create(layout, 0);
    if (layout) heap_shift = malloc(1 + rng_below(&source, MAX_SHIFT));
    if (layout) stack_shift = alloca(1 + rng_below(&source, MAX_SHIFT));
    (void)heap_shift;
    (void)stack_shift;
    serve_until_closed(worker);
}

void worker_serve(gb_error *error) {
    static shm_buffer shared;
    static worker_state worker = {.shared = &shared, .isolated = true};
    bool has_shm =
        fcntl(WIRE_SHM_DESCRIPTOR, F_GET_SEALS) > 0 && shm_attach(&shared, WIRE_SHM_DESCRIPTOR, NULL);
    if (!has_shm || shared.header->magic != WIRE_MAGIC || !await_request()) {
        gb_fail(error, GB_INVALID, "a worker is started by gridbench itself");
        return;
    }
    fcntl(WIRE_SOCKET_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    fcntl(WIRE_SHM_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    /* A solver that reads its standard input should see it end, not wait. */
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0) dup2(nothing, STDIN_FILENO);

    const wire_open *settings = shm_at(&shared, sizeof(wire_header));
    watch_faults(&worker);
    if (settings->allow_prints) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        setvbuf(stdout, NULL, _IONBF, 0);
    } else if (!watch_standard_output(&worker, error)) {
        return;
    }
    serve_with_layout(&worker, settings->layout);
}
