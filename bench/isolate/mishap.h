/* Whatever keeps a solver from giving an answer that can be judged. */
#pragma once

#include "support/fail.h"

/* The numbers cross the wire between releases: only append. */
typedef enum {
    MISHAP_NONE = 0,
    MISHAP_DECLINED = 1, /* no fault: it does not take this world, or cannot do what was asked */
    MISHAP_HARNESS = 2,  /* no fault of the solver's: it could not be run at all */
    MISHAP_CRASH = 3,    /* a signal, or a sanitizer's report */
    MISHAP_STACK_OVERFLOW = 4,
    MISHAP_HANG = 5,
    MISHAP_MEMORY = 6,
    MISHAP_FLOOD = 7,
    MISHAP_STRAY_PRINT = 8,
    MISHAP_INPUT_WRITE = 9,
    MISHAP_BORDER_READ = 10, /* of the world's arrays */
    MISHAP_PATH_OVERRUN = 11,
    MISHAP_LEAK = 12,
    MISHAP_BAD_OUTPUT = 13, /* what a program printed cannot be read as an answer */
    MISHAP_EXIT = 14,
    MISHAP_ERROR_STATUS = 15, /* a hook returned something other than GB_OK */
    MISHAP_KIND_COUNT
} mishap_kind;

/* For a mishap while loading or unloading. */
#define MISHAP_NO_STEP SIZE_MAX

typedef struct {
    mishap_kind kind;
    size_t step;        /* the place in the batch; the answers before it are good */
    char detail[400];   /* one printable line: "was killed by SIGSEGV (a bad memory access)" */
    char printed[4000]; /* a sanitizer's report, or the last that it wrote to standard error */
} mishap;

/* "crash", "stack-overflow", "hang", "memory", "output-flood", "stray-print", "input-write",
 * "border-read", "path-overrun", "leak", "bad-output", "exit", "error-status"... */
const char *mishap_name(mishap_kind kind);

/* Fills in the kind and the detail, and is false. */
bool mishap_set(mishap *trouble, mishap_kind kind, const char *format, ...) PRINTF_LIKE(3);

/* Makes an error of the detail and of what was printed, and is false. */
bool mishap_to_error(const mishap *trouble, gb_error *error);

/* Copies foreign bytes as printable text, cut between characters if there is no room for all. */
void copy_printable(char *to, size_t room, const char *bytes, size_t size);
