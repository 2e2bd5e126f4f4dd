#include "isolate/backends/worker_link.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "isolate/worker/serve.h"

enum { REPORT_SECONDS = 5 }; /* a sanitizer takes a while to write its report */

bool link_garbled(run_error *fault) {
    return run_error_set(fault, RUN_ERROR_CRASH,
                         "wrote over the memory in which its answers are passed back");
}

static bool start_worker(runner *run, gb_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_errno(error, "cannot start a worker");
    /* Blocks in glibc's per-thread cache count as in use, which would hide a small leak. */
    text_list environment = {0};
    if (!run->options.for_timing) text_list_add(&environment, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0");
    for (size_t i = 0; i < run->solver->environment.count; i++)
        text_list_add(&environment, run->solver->environment.items[i]);

    process_spec spec = backend_process_spec(run);
    spec.environment = environment.items;
    spec.output_limit = 1 << 20;
    spec.descriptors[0] = ends[1];
    spec.descriptors[1] = run->shared.file;
    run->child = process_start(&spec, error);
    text_list_free(&environment);
    close(ends[1]);
    run->wakeup = ends[0];
    if (!run->child) close(run->wakeup);
    return run->child != NULL;
}

static void finish_worker(runner *run, double grace, process_result *result) {
    close(run->wakeup);
    process_finish(run->child, grace, result);
    run->child = NULL;
}

void link_await_exit(runner *run, double seconds) { finish_worker(run, seconds, NULL); }

void link_close(runner *run) {
    if (run->child) finish_worker(run, 0, NULL);
    if (run->local) worker_release(run->local);
    free(run->local);
    run->local = NULL;
}

static bool notify_and_wait(runner *run, double seconds) {
    char wakeup = '!';
    process_allow(run->child, seconds);
    return send(run->wakeup, &wakeup, 1, MSG_NOSIGNAL) == 1 &&
           process_await(run->child, run->wakeup, &run->shared.header->heartbeat) &&
           recv(run->wakeup, &wakeup, 1, MSG_DONTWAIT) == 1;
}

static bool read_outcome(const wire_header *header, run_error *fault) {
    if (header->outcome >= RUN_ERROR_KIND_COUNT) return link_garbled(fault);
    return run_error_set(fault, (run_error_kind)header->outcome, "%.*s", (int)sizeof header->detail - 1,
                         header->detail);
}

/* Prefer the error that the worker recorded in shared memory to its exit signal, which says less. */
static void report_worker_end(runner *run, bool answered, double seconds, run_error *fault) {
    process_result result;
    finish_worker(run, answered ? 0 : REPORT_SECONDS, &result);
    if (run->shared.header->outcome == RUN_ERROR_NONE) {
        run_error_from_child(&result, (run_limits){seconds, run->options.memory_limit, 0}, fault);
    } else {
        read_outcome(run->shared.header, fault);
        run_error_keep_printed(&result, 0, fault);
    }
    process_result_free(&result);
}

bool link_exchange(runner *run, double seconds, run_error *fault) {
    shm_buffer *shared = &run->shared;
    size_t reply_at = shared->header->size;
    bool answered = true;
    if (run->local)
        worker_serve_request(run->local);
    else
        answered = notify_and_wait(run, seconds);

    uint32_t outcome = shared->header->outcome;
    bool still_running =
        answered && (run->local || outcome == RUN_ERROR_NONE || outcome == RUN_ERROR_DECLINED);
    if (!still_running)
        report_worker_end(run, answered, seconds, fault);
    else if (outcome != RUN_ERROR_NONE)
        read_outcome(shared->header, fault);

    bool readable = shm_rewind(shared, reply_at);
    if (answered && outcome == RUN_ERROR_NONE) return readable || link_garbled(fault);
    fault->step = shared->header->step;
    return false;
}

static void post_open_request(runner *run) {
    const candidate *solver = run->solver;
    const char *name = solver->library ? solver->library : solver->built_in_name;
    wire_open request = {.memory_limit = run->options.memory_limit,
                         .layout = run->options.layout,
                         .name_size = (uint32_t)strlen(name) + 1,
                         .is_plugin = solver->library != NULL,
                         .for_timing = run->options.for_timing,
                         .allow_prints = run->options.allow_prints || solver->kind == CANDIDATE_GPPC,
                         .excludes_queries = (solver->conventions & CONVENTIONS_OF_QUERIES) != 0};
    shm_begin(&run->shared, WIRE_OPEN);
    shm_add(&run->shared, &request, sizeof request);
    shm_add(&run->shared, name, request.name_size);
    uint32_t stage = run->gppc_stage ? run->gppc_stage : WIRE_GPPC_SEARCH;
    if (solver->kind == CANDIDATE_GPPC) shm_add(&run->shared, &stage, sizeof stage);
}

bool link_open(runner *run, candidate *about, run_error *fault) {
    if (run->child || run->local) return true;
    gb_error error;
    if (!run->shared.header && !shm_create(&run->shared, &error))
        return run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
    post_open_request(run);
    if (run->options.in_process) {
        run->local = must_allocate(1, sizeof *run->local);
        run->local->shared = &run->shared;
        run->local->solver = run->solver->built_in;
    } else if (!start_worker(run, &error)) {
        return run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
    }
    if (!link_exchange(run, fmax(run->options.seconds, START_SECONDS), fault)) return false;
    const wire_description *given = shm_take(&run->shared, 1, sizeof *given);
    if (!given) return link_garbled(fault);
    if (about) candidate_set_description(about, given, shm_take(&run->shared, 1, sizeof(wire_habits)));
    return true;
}
