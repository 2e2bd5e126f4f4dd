/* The one way to run another program. Each gets its own process group, and neither it nor its
 * descendants outlive this program, however that ends. Safe to use from several threads. */
#pragma once

#include <sys/types.h>

#include "support/fail.h"
#include "support/text.h"

/* Only `argv` is required. A limit of 0 is no limit. */
typedef struct {
    char *const *argv;        /* ends with NULL; argv[0] is looked up on PATH */
    const char *folder;       /* to run in */
    char *const *environment; /* "NAME=value" to set, "NAME" to remove; ends with NULL */
    const void *input;        /* its standard input, which is otherwise empty */
    size_t input_size;
    bool merge_errors;   /* standard error joins standard output */
    bool show_output;    /* all that it prints goes straight to our standard error */
    size_t output_limit; /* bytes of standard output; of standard error, only the end is kept */
    double seconds;      /* wall-clock time, less any time that it waited for a core */
    double max_seconds;  /* wall-clock time in all; 0 for twenty times `seconds` */
    size_t memory_limit; /* resident bytes, with its descendants' */
    bool pinned;         /* to `cpu` */
    int cpu;
    int descriptors[2]; /* unless 0, these become its descriptors 3 and 4 */
    /* Runs in the child, just before its exec, where only async-signal-safe calls may be made. False
     * with errno set means that it could not be started. */
    bool (*before_exec)(void *context);
    void *context;
} process_spec;

typedef enum {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_OUT_OF_MEMORY,
    PROCESS_FLOODED,
} process_ending;

typedef struct {
    process_ending ending;
    int code;              /* the exit status, or the signal */
    char *output, *errors; /* each with a NUL after it */
    size_t output_size, errors_size;
    size_t peak_bytes; /* resident; 0 if it ended too soon to tell */
} process_result;

/* Runs it to its end. False only if it could not be started; the result is then empty. */
bool process_run(const process_spec *spec, process_result *result, gb_error *error);
/* The same, and false too unless it exits with 0: the error then says how it ended and quotes the
 * last that it printed. `output` may be NULL, and is the caller's to free. */
bool process_check(const process_spec *spec, char **output, gb_error *error);
void process_result_free(process_result *result);

static inline bool process_succeeded(const process_result *result) {
    return result->ending == PROCESS_EXITED && result->code == 0;
}
/* "exited with status 3", "was killed by SIGSEGV (a bad memory access)"... The caller frees it. */
char *process_describe(const process_result *result);
/* The last lines of a failed build's output, on standard error. */
void process_print_end_of_log(const process_result *result);

/* The path of an executable, by PATH unless the name has a slash; or NULL. The caller frees it. */
char *process_find(const char *name);
/* Appends the words between blanks. `words` may be NULL. */
void process_add_words(text_list *argv, const char *words);
/* The same for a compiler's flags, where quotes around a blank keep it in its word. Other quotes are the
 * compiler's, as in -DNAME="x". process_join_flags is the reverse; the caller frees its result. */
void process_add_flags(text_list *argv, const char *flags);
char *process_join_flags(const text_list *words);
/* Appends the words that run a command line as a user typed it: through sh only if it needs one. */
void process_add_command(text_list *argv, const char *line);

/* A new private folder that is removed when this program ends, however it ends; or NULL. The caller
 * frees the name, and may remove the folder sooner. */
char *process_scratch_folder(gb_error *error);
/* The same at a path that ends in XXXXXX, which it fills in. */
bool process_scratch_folder_at(char *pattern, gb_error *error);
/* Lets such a folder outlive this program after all. */
void process_keep_folder(const char *folder);

/* ---- A child to talk with ------------------------------------------------------------------ */

typedef struct process process;

/* Its standard input stays open for process_send. process_allow restarts its limits. */
process *process_start(const process_spec *spec, gb_error *error);
/* Queues bytes for its standard input. They are written while waiting. */
void process_send(process *child, const void *bytes, size_t size);
/* Starts the time limit and the output limit afresh. */
void process_allow(process *child, double seconds);
/* The next line of its output without the newline, good until the next call. NULL once it has
 * ended or passed a limit. */
char *process_read_line(process *child);
/* Waits until the descriptor can be read; false as above. Each change of `*heartbeat`, which may be
 * NULL, starts the time limit afresh. */
bool process_await(process *child, int descriptor, const volatile uint64_t *heartbeat);
/* With its descendants', as of now. */
size_t process_resident_bytes(const process *child);
/* Closes its input, gives it `grace` seconds to end, kills what is left, and frees it. `result` may
 * be NULL. */
void process_finish(process *child, double grace, process_result *result);
