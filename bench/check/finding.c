#include "check/finding.h"

#include <stdarg.h>
#include <stdio.h>

const char *finding_kind_name(finding_kind kind) {
    static const char *const names[FINDING_KIND_COUNT] = {
        [FINDING_NONE] = "",
        [FINDING_DECLINED] = "declined",
        [FINDING_NOT_RUN] = "not-run",
        [FINDING_CRASH] = "crash",
        [FINDING_STACK_OVERFLOW] = "stack-overflow",
        [FINDING_HANG] = "hang",
        [FINDING_MEMORY] = "memory",
        [FINDING_OUTPUT_FLOOD] = "output-flood",
        [FINDING_STRAY_PRINT] = "stray-print",
        [FINDING_INPUT_WRITE] = "input-write",
        [FINDING_BORDER_READ] = "border-read",
        [FINDING_PATH_OVERRUN] = "path-overrun",
        [FINDING_LEAK] = "leak",
        [FINDING_BAD_OUTPUT] = "bad-output",
        [FINDING_EXIT] = "exit",
        [FINDING_ERROR_STATUS] = "error-status",
        [FINDING_FALSE_TIME] = "false-time",
        [FINDING_ENDPOINT_ON_WALL] = "endpoint-on-wall",
        [FINDING_WRONG_START] = "wrong-start",
        [FINDING_WRONG_END] = "wrong-end",
        [FINDING_OFF_MAP] = "off-map",
        [FINDING_REPEATED_CELL] = "repeated-cell",
        [FINDING_ILLEGAL_MOVE] = "illegal-move",
        [FINDING_THROUGH_WALL] = "through-wall",
        [FINDING_TOO_MANY_BREAKS] = "too-many-breaks",
        [FINDING_DEAD_TELEPORTER] = "dead-teleporter",
        [FINDING_CUT_CORNER] = "cut-corner",
        [FINDING_LOCKED_DOOR] = "locked-door",
        [FINDING_OUT_OF_ENERGY] = "out-of-energy",
        [FINDING_MISSED_ROUTE] = "missed-route",
        [FINDING_TOO_LONG] = "too-long",
        [FINDING_OVER_BOUND] = "over-bound",
        [FINDING_REFERENCE_BEATEN] = "reference-beaten",
        [FINDING_WRONG_COST] = "wrong-cost",
        [FINDING_WRONG_FIELD] = "wrong-field",
        [FINDING_OBSERVED_DIFFERS] = "observed-differs",
        [FINDING_TIMED_DIFFERS] = "timed-differs",
        [FINDING_WRONG] = "wrong",
        [FINDING_TIMEOUT] = "timeout",
        [FINDING_FLOOD] = "flood",
        [FINDING_NOT_STARTED] = "not-started",
        [FINDING_GARBLED] = "garbled",
        [FINDING_MISUSE] = "misuse",
        [FINDING_MISREPORTED] = "misreported",
        [FINDING_WRONG_LENGTH] = "wrong-length",
        [FINDING_STRAY_OUTPUT] = "stray-output",
        [FINDING_EXIT_STATUS] = "exit-status",
        [FINDING_NO_SUCH_NODE] = "no-such-node",
        [FINDING_GUESSED_MOVE] = "guessed-move",
        [FINDING_WRONG_ORDER] = "wrong-order",
        [FINDING_TOO_MANY_CALLS] = "too-many-calls",
        [FINDING_FALSE_NEIGHBOR] = "false-neighbour",
        [FINDING_REPEATED_NEIGHBOR] = "repeated-neighbour",
        [FINDING_MISSING_NEIGHBOR] = "missing-neighbour",
    };
    return names[kind];
}

bool finding_is_in(const finding *found, const finding_kind *kinds) {
    for (; *kinds != FINDING_NONE; kinds++)
        if (*kinds == found->kind) return true;
    return false;
}

void finding_set(finding *found, finding_kind kind, size_t move, const char *format, ...) {
    found->kind = kind;
    found->move = move;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->sentence, sizeof found->sentence, format, arguments);
    va_end(arguments);
}
