/* Whatever keeps a solver from giving an answer that can be judged. */
#pragma once

#include "support/fail.h"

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
    RUN_ERROR_KIND_COUNT
} run_error_kind;

/* For a mishap while loading or unloading. */
#define RUN_ERROR_NO_STEP SIZE_MAX

typedef struct {
    run_error_kind kind;
    size_t step;        /* the place in the batch; the answers before it are good */
    char detail[400];   /* one printable line: "was killed by SIGSEGV (a bad memory access)" */
    char printed[4000]; /* a sanitizer's report, or the last that it wrote to standard error */
} run_error;

/* Fills in the kind and the detail, and is false. */
bool run_error_set(run_error *fault, run_error_kind kind, const char *format, ...) PRINTF_LIKE(3);

/* Makes an error of the detail and of what was printed, and is false. */
bool run_error_to_error(const run_error *fault, gb_error *error);

/* Copies foreign bytes as printable text, cut between characters if there is no room for all. */
void copy_printable(char *to, size_t room, const char *bytes, size_t size);
