/* What is wrong with an answer, or why there is none. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "isolate/run_error.h"

typedef enum {
    /* Run errors keep their numbers, so that a run_error_kind converts to its finding. */
    FINDING_NONE = RUN_ERROR_NONE,
    FINDING_DECLINED = RUN_ERROR_DECLINED,
    FINDING_NOT_RUN = RUN_ERROR_NOT_RUN,
    FINDING_CRASH = RUN_ERROR_CRASH,
    FINDING_STACK_OVERFLOW = RUN_ERROR_STACK_OVERFLOW,
    FINDING_HANG = RUN_ERROR_HANG,
    FINDING_MEMORY = RUN_ERROR_MEMORY,
    FINDING_OUTPUT_FLOOD = RUN_ERROR_OUTPUT_FLOOD,
    FINDING_STRAY_PRINT = RUN_ERROR_STRAY_PRINT,
    FINDING_INPUT_WRITE = RUN_ERROR_INPUT_WRITE,
    FINDING_BORDER_READ = RUN_ERROR_BORDER_READ,
    FINDING_PATH_OVERRUN = RUN_ERROR_PATH_OVERRUN,
    FINDING_LEAK = RUN_ERROR_LEAK,
    FINDING_BAD_OUTPUT = RUN_ERROR_BAD_OUTPUT,
    FINDING_EXIT = RUN_ERROR_EXIT,
    FINDING_ERROR_STATUS = RUN_ERROR_ERROR_STATUS,
    FINDING_FALSE_TIME = RUN_ERROR_FALSE_TIME,

    /* Wrong answers. */
    FINDING_ENDPOINT_ON_WALL = RUN_ERROR_KIND_COUNT,
    FINDING_WRONG_START,
    FINDING_WRONG_END,
    FINDING_OFF_MAP,
    FINDING_REPEATED_CELL,
    FINDING_ILLEGAL_MOVE,
    FINDING_THROUGH_WALL,
    FINDING_TOO_MANY_BREAKS,
    FINDING_DEAD_TELEPORTER,
    FINDING_CUT_CORNER,
    FINDING_LOCKED_DOOR,
    FINDING_OUT_OF_ENERGY,
    FINDING_MISSED_ROUTE,
    FINDING_TOO_LONG,
    FINDING_OVER_BOUND,
    FINDING_REFERENCE_BEATEN,
    FINDING_WRONG_COST,
    FINDING_WRONG_FIELD,
    FINDING_OBSERVED_DIFFERS,
    FINDING_TIMED_DIFFERS,
    FINDING_WRONG, /* judged elsewhere, and only shown here */

    /* In labs only. */
    FINDING_TIMEOUT,
    FINDING_FLOOD,
    FINDING_NOT_STARTED,
    FINDING_GARBLED,
    FINDING_MISUSE,
    FINDING_MISREPORTED,
    FINDING_WRONG_LENGTH,
    FINDING_STRAY_OUTPUT,
    FINDING_EXIT_STATUS,
    FINDING_NO_SUCH_NODE,
    FINDING_GUESSED_MOVE,
    FINDING_WRONG_ORDER,
    FINDING_TOO_MANY_CALLS,
    FINDING_FALSE_NEIGHBOR,
    FINDING_REPEATED_NEIGHBOR,
    FINDING_MISSING_NEIGHBOR,
    FINDING_KIND_COUNT
} finding_kind;

/* Such as "too-long". Users' scripts match these names, so none may change. */
const char *finding_kind_name(finding_kind kind);

#define NO_MOVE SIZE_MAX

typedef struct {
    finding_kind kind;  /* FINDING_NONE if nothing is wrong */
    size_t step;        /* which of a problem's steps was answered wrongly, from 0 */
    size_t move;        /* the index in the path of the cell at fault, or NO_MOVE */
    char sentence[960]; /* no capital, no full stop */
} finding;

static inline bool finding_exists(const finding *found) { return found->kind != FINDING_NONE; }

/* Whether its kind is in the list, which ends with FINDING_NONE. */
bool finding_is_in(const finding *found, const finding_kind *kinds);
#define FINDING_KINDS(...) ((const finding_kind[]){__VA_ARGS__, FINDING_NONE})

/* An endless loop may hit the limit on time, memory or output first, so the three count as one. */
static inline bool finding_is_runaway(const finding *found) {
    return finding_is_in(found, FINDING_KINDS(FINDING_HANG, FINDING_MEMORY, FINDING_OUTPUT_FLOOD));
}

/* Fills in all but the step. `reject` is also false, so that a test can `return reject(...)`. */
void finding_set(finding *found, finding_kind kind, size_t move, const char *format, ...) PRINTF_LIKE(4);
#define reject(...) (finding_set(__VA_ARGS__), false)
