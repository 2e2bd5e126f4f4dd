/* Watches for what only a worker process can: memory faults, and writes to standard output. */
#include "isolate/worker/serve.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    FLOOD_SIZE = 1 << 20,
    SIGNAL_STACK_SIZE = 1 << 18,
    STACK_OVERSHOOT = 1 << 26, /* one large frame can land this far past the stack's limit */
};

/* These are global because a signal handler cannot be passed a context. */
static worker_state *watched;
static struct sigaction earlier_handler;
static uintptr_t stack_top;
static size_t stack_limit;
static int print_pipe;

static void record(run_error_kind kind, const char *detail) {
    wire_header *header = watched->shared->header;
    memcpy(header->detail, detail, strlen(detail) + 1);
    header->outcome = kind;
}

static void diagnose(const char *address) {
    const guarded_world *world = &watched->guarded_world;
    if (watched->guarded_path.endless)
        record(RUN_ERROR_PATH_OVERRUN,
               "kept adding to its path, far past the number of cells: do its parents form a cycle?");
    else if (guarded_pages_hold(&world->tiles, address))
        record(RUN_ERROR_INPUT_WRITE, "wrote to world->tiles, which is read-only");
    else if (guarded_pages_hold(&world->costs, address))
        record(RUN_ERROR_INPUT_WRITE, "wrote to world->costs, which is read-only");
    else if (guarded_pages_hold(&world->header, address))
        record(RUN_ERROR_INPUT_WRITE, "wrote to the world, which is read-only");
    else if (guarded_pages_border(&world->tiles, address))
        record(RUN_ERROR_BORDER_READ, address < world->tiles.start ? "read before the start of world->tiles"
                                                                   : "read past the end of world->tiles");
    else if (guarded_pages_border(&world->costs, address))
        record(RUN_ERROR_BORDER_READ, address < world->costs.start ? "read before the start of world->costs"
                                                                   : "read past the end of world->costs");
    else if (guarded_pages_border(&watched->guarded_path.pages, address))
        record(RUN_ERROR_PATH_OVERRUN,
               "went outside the path buffer: gb_path_reserve must make room for every cell");
    else if (guarded_pages_border(&watched->distances, address))
        record(RUN_ERROR_CRASH, "went outside the array of distances");
    else if (stack_top - (uintptr_t)address < stack_limit + STACK_OVERSHOOT)
        record(RUN_ERROR_STACK_OVERFLOW, "overflowed its stack");
    else if (watched->meter.refused)
        record(RUN_ERROR_MEMORY, "asked for more than the memory limit, and crashed when it was refused");
}

/* Returning runs the faulting instruction again, which then reaches the default action or a sanitizer. */
static void on_fault(int number, siginfo_t *about, void *context) {
    (void)context;
    bool was_sent = about->si_code <= 0;
    diagnose(was_sent ? NULL : about->si_addr);
    sigaction(number, was_sent ? &(struct sigaction){.sa_handler = SIG_DFL} : &earlier_handler, NULL);
    if (was_sent) raise(number);
}

void watch_faults(worker_state *worker) {
    static char signal_stack[SIGNAL_STACK_SIZE];
    watched = worker;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != RLIM_INFINITY) stack_limit = stack.rlim_cur;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              &earlier_handler);
}

static void on_print(int number) {
    (void)number;
    char chunk[4096];
    for (ssize_t size; (size = read(print_pipe, chunk, sizeof chunk)) > 0;) {
        size_t before = watched->printed_size, room = sizeof watched->printed - 1;
        if (before < room)
            memcpy(watched->printed + before, chunk,
                   (size_t)size < room - before ? (size_t)size : room - before);
        watched->printed_size = before + (size_t)size;
    }
    if (watched->printed_size < FLOOD_SIZE) return;
    record(RUN_ERROR_OUTPUT_FLOOD, "printed over a megabyte to standard output");
    _exit(1);
}

/* Standard output becomes a pipe back to ourselves that raises SIGIO, so a quiet query pays nothing. */
bool watch_standard_output(worker_state *worker, gb_error *error) {
    watched = worker;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || dup2(ends[1], STDOUT_FILENO) < 0)
        return fail_errno(error, "cannot make a pipe");
    close(ends[1]);
    print_pipe = ends[0];
    setvbuf(stdout, NULL, _IONBF, 0);
    sigaction(SIGIO, &(struct sigaction){.sa_handler = on_print, .sa_flags = SA_RESTART}, NULL);
    fcntl(print_pipe, F_SETOWN, getpid());
    fcntl(print_pipe, F_SETFL, O_NONBLOCK | O_ASYNC);
    return true;
}
