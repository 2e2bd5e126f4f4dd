/* Whatever keeps a solver from giving an answer that can be judged. */
#pragma once

#include "support/process.h"

/* The numbers cross the wire between releases: only append. */
typedef enum {
    RUN_ERROR_NONE = 0,
    RUN_ERROR_DECLINED = 1, /* no fault: it does not take this world, or cannot do what was asked */
    RUN_ERROR_NOT_RUN = 2,  /* no fault of the solver's: it could not be run at all */
    RUN_ERROR_CRASH = 3,    /* a signal, or a sanitizer's report */
    RUN_ERROR_STACK_OVERFLOW = 4,
    RUN_ERROR_HANG = 5,
    RUN_ERROR_MEMORY = 6,
    RUN_ERROR_OUTPUT_FLOOD = 7,
    RUN_ERROR_STRAY_PRINT = 8,
    RUN_ERROR_INPUT_WRITE = 9,
    RUN_ERROR_BORDER_READ = 10, /* of the world's arrays */
    RUN_ERROR_PATH_OVERRUN = 11,
    RUN_ERROR_LEAK = 12,
    RUN_ERROR_BAD_OUTPUT = 13, /* what a program printed cannot be read as an answer */
    RUN_ERROR_EXIT = 14,
    RUN_ERROR_ERROR_STATUS = 15, /* a hook returned something other than GB_OK */
    RUN_ERROR_FALSE_TIME = 16,   /* a program reported more time than had passed */
    RUN_ERROR_KIND_COUNT
} run_error_kind;

/* For a run error while loading or unloading. */
#define RUN_ERROR_NO_STEP SIZE_MAX

typedef struct {
    run_error_kind kind;
    size_t step;        /* the place in the batch; the answers before it are good */
    char detail[400];   /* one printable line: "was killed by SIGSEGV (a bad memory access)" */
    char printed[4000]; /* a sanitizer's report, or the last that it wrote to standard error */

    /* Set only by run_error_from_child. */
    bool child_ended;
    int exit_status;
    int signal_number; /* 0 for none. An exit status of 128 + N counts as signal N, as in a shell. */
} run_error;

/* Fills in the kind and the detail. Returns false. */
bool run_error_set(run_error *fault, run_error_kind kind, const char *format, ...) PRINTF_LIKE(3);
/* Ends the detail with where it happened. Returns false. */
bool run_error_add_place(run_error *fault, const char *place);

/* What a child was allowed. */
typedef struct {
    double seconds;
    size_t memory_limit; /* in bytes */
    size_t max_printed;  /* bytes of its standard error to keep; 0 for as many as fit */
} run_limits;

/* Says how a child ended that should have answered. Every kind of child comes here: a worker, a
 * program, or a student's submission. Returns false. */
bool run_error_from_child(const process_result *result, run_limits limits, run_error *fault);
/* Sets only `printed`. */
void run_error_keep_printed(const process_result *result, size_t max_printed, run_error *fault);

/* Makes an error of the detail and of what was printed. Returns false. */
bool run_error_to_error(const run_error *fault, gb_error *error);

/* Copies foreign bytes as printable text, cut between characters if there is no room for all. */
void copy_printable(char *to, size_t room, const char *bytes, size_t size);
