/* Supervises one child: writes its input, reads its output, and enforces its limits. */
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/process/cleanup.h"
#include "support/process/internal.h"

enum { TICK_MS = 20, CHUNK = 1 << 16, KEPT_ERRORS = 1 << 16, MAX_LAST_CHUNKS = 32, MAX_SLOWDOWN = 20 };

/* A longer gap between two checks means that we were suspended, so it is not charged to the child. */
static const double LONGEST_TICK = 0.5;

typedef struct {
    int descriptor; /* our end of the pipe, or -1 */
    char *bytes;
    size_t used, size, capacity; /* the first `used` bytes have been passed on */
} stream;

struct process {
    process_spec limits; /* only its numbers are used: its pointers may dangle */
    pid_t pid;
    int pidfd;        /* readable once it has ended; -1 on a kernel that has no pidfd */
    int input_keeper; /* the child's end of its input: while we hold it, no write raises SIGPIPE */
    stream input, output, errors;
    bool over;
    process_ending limit_passed; /* the limit that it passed, or PROCESS_EXITED */
    uint64_t checked_ns, charged_ns;
    double spent;   /* seconds charged to the time limit */
    double waited;  /* wall-clock seconds over the same period */
    size_t printed; /* bytes charged to the output limit */
    size_t peak_bytes;
    process_usage usage;
};

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

static void append(stream *into, const void *bytes, size_t size) {
    if (into->used > into->size / 2) {
        into->size -= into->used;
        memmove(into->bytes, into->bytes + into->used, into->size);
        into->used = 0;
    }
    if (into->size + size >= into->capacity) {
        into->capacity = 2 * (into->size + size) + 1;
        into->bytes = must_resize(into->bytes, into->capacity, 1);
    }
    if (size > 0) memcpy(into->bytes + into->size, bytes, size);
    into->size += size;
    into->bytes[into->size] = '\0';
}

static void stop(process *child, process_ending limit_passed) {
    if (child->limit_passed == PROCESS_EXITED) child->limit_passed = limit_passed;
    child->over = true;
    kill(-child->pid, SIGKILL);
}

/* Reads one chunk. Returns whether there was any. */
static bool drain(process *child, stream *from) {
    if (from->descriptor < 0) return false;
    char chunk[CHUNK];
    ssize_t size = read(from->descriptor, chunk, sizeof chunk);
    if (size == 0) close_descriptor(&from->descriptor);
    if (size <= 0) return false;

    size_t kept = (size_t)size, limit = child->limits.output_limit;
    if (from == &child->output && limit && kept > limit - child->printed) {
        kept = limit - child->printed;
        stop(child, PROCESS_FLOODED);
    }
    append(from, chunk, kept);
    if (from == &child->output) child->printed += kept;
    if (from == &child->errors && from->size > KEPT_ERRORS) from->used = from->size - KEPT_ERRORS;
    return true;
}

static void feed(stream *input) {
    ssize_t size = write(input->descriptor, input->bytes + input->used, input->size - input->used);
    if (size > 0) input->used += (size_t)size;
}

/* The child is left unreaped, so that another process cannot take its group's id before we kill the group. */
static void check_for_exit(process *child) {
    siginfo_t about = {0};
    if (waitid(P_PID, (id_t)child->pid, &about, WEXITED | WNOHANG | WNOWAIT) == 0 && about.si_pid == 0)
        return;
    stop(child, PROCESS_EXITED);
    for (int i = 0; i < MAX_LAST_CHUNKS && drain(child, &child->output); i++) continue;
    for (int i = 0; i < MAX_LAST_CHUNKS && drain(child, &child->errors); i++) continue;
}

static void enforce_limits(process *child) {
    uint64_t now = clock_ns();
    if (child->over || now - child->checked_ns < TICK_MS * UINT64_C(1000000)) return;
    process_usage usage = process_usage_read(child->pid);
    double passed = fmin((double)(now - child->charged_ns) / 1e9, LONGEST_TICK);
    double queued = fmax(usage.queued_seconds - child->usage.queued_seconds, 0);
    child->spent = fmax(child->spent + passed - queued, 0);
    child->waited += passed;
    child->checked_ns = child->charged_ns = now;
    child->usage = usage;
    if (usage.resident_bytes > child->peak_bytes) child->peak_bytes = usage.resident_bytes;

    const process_spec *limits = &child->limits;
    if (limits->memory_limit && usage.resident_bytes > limits->memory_limit)
        stop(child, PROCESS_OUT_OF_MEMORY);
    if (limits->seconds > 0 && child->spent > limits->seconds) stop(child, PROCESS_TIMED_OUT);
    double max_seconds = limits->max_seconds > 0 ? limits->max_seconds : MAX_SLOWDOWN * limits->seconds;
    if (max_seconds > 0 && child->waited > max_seconds) stop(child, PROCESS_TIMED_OUT);
}

/* Waits at most one tick for input, output or an exit, and handles it. Returns whether `awaited` can be
 * read. */
static bool poll_once(process *child, int awaited) {
    enum { AWAITED, OUTPUT, ERRORS, INPUT, EXIT, WATCHED };
    bool has_input = child->input.used < child->input.size;
    struct pollfd watched[WATCHED] = {
        [AWAITED] = {.fd = awaited, .events = POLLIN},
        [OUTPUT] = {.fd = child->output.descriptor, .events = POLLIN},
        [ERRORS] = {.fd = child->errors.descriptor, .events = POLLIN},
        [INPUT] = {.fd = has_input ? child->input.descriptor : -1, .events = POLLOUT},
        [EXIT] = {.fd = child->pidfd, .events = POLLIN},
    };
    bool lacks_pidfd = child->pidfd < 0;
    poll(watched, WATCHED, lacks_pidfd && child->output.descriptor < 0 ? 1 : TICK_MS);
    if (watched[OUTPUT].revents) drain(child, &child->output);
    if (watched[ERRORS].revents) drain(child, &child->errors);
    if (watched[INPUT].revents) feed(&child->input);
    if (watched[EXIT].revents || lacks_pidfd) check_for_exit(child);
    cleanup_halt_if_exiting();
    return watched[AWAITED].revents != 0;
}

/* Makes a pipe, of which one end is ours and never blocks. Gives the other, or -1. */
static int open_pipe(stream *ours, int our_end) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return -1;
    ours->descriptor = ends[our_end];
    fcntl(ours->descriptor, F_SETFL, O_NONBLOCK);
    return ends[1 - our_end];
}

/* Input that is known beforehand comes from a file, which a program may map or seek in. */
static int open_fixed_input(const process_spec *spec) {
    int file = memfd_create("input", MFD_CLOEXEC);
    for (size_t done = 0; file >= 0 && done < spec->input_size;) {
        ssize_t size = pwrite(file, (const char *)spec->input + done, spec->input_size - done, (off_t)done);
        if (size <= 0) close_descriptor(&file);
        done += (size_t)size;
    }
    return file;
}

static void release(process *child) {
    stream *streams[] = {&child->input, &child->output, &child->errors};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        close_descriptor(&streams[i]->descriptor);
        free(streams[i]->bytes);
    }
    close_descriptor(&child->pidfd);
    close_descriptor(&child->input_keeper);
    free(child);
}

static process *start(const process_spec *spec, bool interactive, gb_error *error) {
    process *child = must_allocate(1, sizeof *child);
    child->limits = *spec;
    child->input.descriptor = child->output.descriptor = child->errors.descriptor = child->pidfd = -1;
    append(&child->output, "", 0);
    append(&child->errors, "", 0);

    int streams[3];
    streams[0] = child->input_keeper = interactive ? open_pipe(&child->input, 1) : open_fixed_input(spec);
    streams[1] = spec->show_output ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0) : open_pipe(&child->output, 0);
    streams[2] = spec->show_output || spec->merge_errors ? fcntl(streams[1], F_DUPFD_CLOEXEC, 0)
                                                         : open_pipe(&child->errors, 0);
    child->checked_ns = child->charged_ns = clock_ns();
    bool started = streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0
                       ? process_launch(spec, streams, &child->pid, error)
                       : fail_errno(error, "cannot run %s", spec->argv[0]);
    close_descriptor(&streams[1]);
    close_descriptor(&streams[2]);
    if (!started) {
        release(child);
        return NULL;
    }
#ifdef SYS_pidfd_open
    child->pidfd = (int)syscall(SYS_pidfd_open, child->pid, 0);
#endif
    if (interactive) process_send(child, spec->input, spec->input_size);
    return child;
}

process *process_start(const process_spec *spec, gb_error *error) { return start(spec, true, error); }

void process_send(process *child, const void *bytes, size_t size) { append(&child->input, bytes, size); }

void process_allow(process *child, double seconds) {
    child->limits.seconds = seconds;
    child->charged_ns = clock_ns();
    child->spent = child->waited = 0;
    child->printed = 0;
}

char *process_read_line(process *child) {
    stream *output = &child->output;
    for (size_t searched = 0;;) {
        char *line = output->bytes + output->used;
        size_t waiting = output->size - output->used;
        char *end = memchr(line + searched, '\n', waiting - searched);
        if (end) {
            *end = '\0';
            output->used += (size_t)(end - line) + 1;
            return line;
        }
        if (child->over) return NULL;
        searched = waiting;
        poll_once(child, -1);
        enforce_limits(child);
    }
}

bool process_await(process *child, int descriptor, const volatile uint64_t *heartbeat) {
    uint64_t last_heartbeat = heartbeat ? *heartbeat : 0;
    for (bool ready = false; !child->over;) {
        if (ready) return true;
        ready = poll_once(child, descriptor);
        if (ready || (heartbeat && *heartbeat != last_heartbeat)) {
            last_heartbeat = heartbeat ? *heartbeat : 0;
            process_allow(child, child->limits.seconds);
        }
        enforce_limits(child);
    }
    return false;
}

size_t process_resident_bytes(const process *child) { return process_usage_read(child->pid).resident_bytes; }

static char *take_unused(const stream *from, size_t *size) {
    *size = from->size - from->used;
    return must_copy(from->bytes + from->used, *size + 1, 1);
}

static process_result make_result(const process *child, int status, const struct rusage *used) {
    process_result result = {
        .ending = WIFSIGNALED(status) ? PROCESS_SIGNALLED : PROCESS_EXITED,
        .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
        .peak_bytes = child->peak_bytes,
    };
    result.output = take_unused(&child->output, &result.output_size);
    result.errors = take_unused(&child->errors, &result.errors_size);

    /* The kernel starts a child's peak at its parent's, so only a greater figure is the child's own. */
    struct rusage ours;
    getrusage(RUSAGE_SELF, &ours);
    size_t kernel_peak = used->ru_maxrss > ours.ru_maxrss ? (size_t)used->ru_maxrss * 1024 : 0;
    if (kernel_peak > result.peak_bytes) result.peak_bytes = kernel_peak;

    const process_spec *limits = &child->limits;
    if (limits->memory_limit && result.peak_bytes > limits->memory_limit)
        result.ending = PROCESS_OUT_OF_MEMORY;
    if (child->limit_passed != PROCESS_EXITED) result.ending = child->limit_passed;
    return result;
}

void process_finish(process *child, double grace, process_result *result) {
    close_descriptor(&child->input.descriptor);
    if (grace > 0) {
        process_allow(child, grace);
        process_await(child, -1, NULL);
    }
    stop(child, PROCESS_EXITED);
    drain(child, &child->errors);
    cleanup_forget_group(child->pid);

    int status = 0;
    struct rusage used = {0};
    while (wait4(child->pid, &status, 0, &used) < 0 && errno == EINTR) continue;
    cleanup_halt_if_exiting();
    if (result) *result = make_result(child, status, &used);
    release(child);
}

bool process_run(const process_spec *spec, process_result *result, gb_error *error) {
    *result = (process_result){0};
    process *child = start(spec, false, error);
    if (!child) return false;
    process_await(child, -1, NULL);
    process_finish(child, 0, result);
    return true;
}
