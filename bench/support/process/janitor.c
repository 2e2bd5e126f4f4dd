#include "support/process/janitor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/files.h"

typedef enum { NOTE_WATCH, NOTE_FORGET, NOTE_FOLDER, NOTE_LEAVE } note_kind;

typedef struct {
    note_kind kind;
    pid_t group;
    char folder[PATH_MAX];
} note;

enum { MAX_GROUPS = 4096, MAX_SWEEPS = 100, SWEEP_PAUSE_MS = 2, MAX_ENVIRONMENT = 1 << 21 };

enum { FIRST_SPARE_DESCRIPTOR = 5 }; /* above those that a child is given */

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static pthread_once_t hired = PTHREAD_ONCE_INIT;
static int channel = -1, hiring_errno;
static pid_t janitor, employer;
static char mark[64];
static atomic_int starting;
static atomic_bool leaving;
static _Thread_local sigset_t mask_before_start;

/* ---- In the janitor ------------------------------------------------------------------------ */

static bool carries_mark(pid_t pid) {
    static char environment[MAX_ENVIRONMENT];
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/environ", pid);
    int file = open(path, O_RDONLY);
    if (file < 0) return false;
    ssize_t size = read(file, environment, sizeof environment);
    close(file);
    return size > 0 && memmem(environment, (size_t)size, mark, strlen(mark) + 1);
}

/* Whether any was found. */
static bool kill_marked_processes(void) {
    static char entries[1 << 15] __attribute__((aligned(8)));
    int folder = open("/proc", O_RDONLY | O_DIRECTORY);
    if (folder < 0) return false;
    bool found = false;
    for (ssize_t size; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            at += entry->d_reclen;
            pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
            if (pid > 0 && carries_mark(pid)) found |= kill(pid, SIGKILL) == 0;
        }
    }
    close(folder);
    return found;
}

static void keep_only_descriptor(int kept) {
    dup2(kept, STDIN_FILENO);
#if __GLIBC_PREREQ(2, 34)
    closefrom(STDIN_FILENO + 1);
#else
    for (int other = STDIN_FILENO + 1; other < FD_SETSIZE; other++) close(other);
#endif
}

static _Noreturn void serve(int socket) {
    static pid_t groups[MAX_GROUPS];
    size_t count = 0;
    text_list folders = {0};
    setsid();
    prctl(PR_SET_NAME, "gb-janitor");
    keep_only_descriptor(socket);

    note heard = {0};
    while (recv(STDIN_FILENO, &heard, sizeof heard, 0) > 0 && heard.kind != NOTE_LEAVE) {
        if (heard.kind == NOTE_FOLDER) text_list_add(&folders, heard.folder);
        if (heard.kind == NOTE_WATCH && count < MAX_GROUPS) groups[count++] = heard.group;
        for (size_t i = 0; heard.kind == NOTE_FORGET && i < count; i++)
            if (groups[i] == heard.group) groups[i] = groups[--count];
    }
    for (size_t i = 0; i < count; i++) kill(-groups[i], SIGKILL);
    for (int sweep = 0; sweep < MAX_SWEEPS && kill_marked_processes(); sweep++) poll(NULL, 0, SWEEP_PAUSE_MS);
    for (size_t i = 0; i < folders.count; i++) folder_remove(folders.items[i]);
    _exit(0);
}

/* ---- In the program ------------------------------------------------------------------------ */

static void tell(note_kind kind, pid_t group) {
    note said;
    said.kind = kind;
    said.group = group;
    while (send(channel, &said, offsetof(note, folder), MSG_NOSIGNAL) < 0 && errno == EINTR) continue;
}

static void dismiss(void) {
    if (getpid() != employer) return;
    atomic_store(&leaving, true);
    while (atomic_load(&starting) > 0) poll(NULL, 0, 1);
    tell(NOTE_LEAVE, 0);
    while (waitpid(janitor, NULL, 0) < 0 && errno == EINTR) continue;
}

static void dismiss_and_die(int number) {
    dismiss();
    signal(number, SIG_DFL);
    raise(number);
}

/* The janitor would clear up anyway. This way it has done so by the time the shell prompts again. */
static void catch_fatal_signals(void) {
    struct sigaction catcher = {.sa_handler = dismiss_and_die}, before;
    sigfillset(&catcher.sa_mask);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(fatal_signals[i], &catcher, NULL);
}

static void block_all_signals(sigset_t *before) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, before);
}

static void hire(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        hiring_errno = errno;
        return;
    }
    employer = getpid();
    snprintf(mark, sizeof mark, "GRIDBENCH_CHILD_OF_%d=%" PRIx64, employer, clock_ns());
    signal(SIGCHLD, SIG_DFL); /* if it came to us ignored, no child could be waited for */

    sigset_t before;
    block_all_signals(&before);
    janitor = fork();
    if (janitor == 0) serve(ends[1]);
    hiring_errno = janitor < 0 ? errno : 0;
    close(ends[1]);
    channel = fcntl(ends[0], F_DUPFD_CLOEXEC, FIRST_SPARE_DESCRIPTOR);
    close(ends[0]);
    if (janitor > 0) {
        atexit(dismiss);
        catch_fatal_signals();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool janitor_hire(gb_error *error) {
    pthread_once(&hired, hire);
    errno = hiring_errno;
    return hiring_errno == 0 || fail_errno(error, "cannot start a process");
}

const char *janitor_mark(void) { return mark; }

void janitor_begin_start(void) {
    block_all_signals(&mask_before_start);
    atomic_fetch_add(&starting, 1);
    if (!atomic_load(&leaving)) return;
    janitor_end_start();
    janitor_halt_if_leaving();
}

void janitor_end_start(void) {
    atomic_fetch_sub(&starting, 1);
    pthread_sigmask(SIG_SETMASK, &mask_before_start, NULL);
}

void janitor_watch_group(pid_t group) { tell(NOTE_WATCH, group); }

void janitor_forget_group(pid_t group) { tell(NOTE_FORGET, group); }

void janitor_watch_folder(const char *path) {
    note said = {.kind = NOTE_FOLDER};
    if (realpath(path, said.folder)) send(channel, &said, sizeof said, MSG_NOSIGNAL);
}

void janitor_halt_if_leaving(void) {
    while (atomic_load(&leaving)) pause();
}
