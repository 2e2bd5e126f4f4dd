#include "lab/attempt/attempt.h"

#include <signal.h>
#include <string.h>

#include "check/judge.h"

enum { SIGNAL_STATUS = 128, MAX_PRINTED = 1500 };

verdict attempt_run(const attempt *trial) {
    verdict reached = {0};
    switch (trial->task) {
    case TASK_PATH: attempt_path(trial, &reached); break;
    case TASK_DISTANCES: attempt_distances(trial, &reached); break;
    case TASK_PROGRAM: attempt_program(trial, &reached); break;
    default: attempt_lists(trial, &reached);
    }
    if (!finding_exists(&reached.found)) reached.credit = 1;
    return reached;
}

void verdict_free(verdict *reached) {
    LIST_FREE(&reached->path);
    LIST_FREE(&reached->asked);
    free(reached->printed);
    *reached = (verdict){0};
}

bool verdict_is_timeout(const verdict *reached) { return reached->found.kind == FINDING_TIMEOUT; }

static bool is_best(const lab_case *instance, size_t query, gb_cell *cells, size_t length, finding *found) {
    gb_path path = {.cells = cells, .length = length, .cost = NAN};
    return judge_path(instance->problem.world, instance->problem.steps.items[query].query, &path,
                      instance->optima[query], 1, NULL, found);
}

/* What would make the path right: turning it round, or mending its ends. NULL if neither would. */
static const char *find_slip(const lab_case *instance, size_t query, const route *path) {
    gb_query ends = instance->problem.steps.items[query].query;
    const char *slip = NULL;
    for (int backwards = 0; backwards < 2 && !slip; backwards++) {
        route mended = {0};
        LIST_PUSH(&mended, ends.start);
        for (size_t i = 0; i <= path->count; i++) {
            gb_cell cell = i == path->count ? ends.goal : path->items[backwards ? path->count - 1 - i : i];
            if (!gb_same_cell(cell, mended.items[mended.count - 1])) LIST_PUSH(&mended, cell);
        }
        finding ignored;
        if (is_best(instance, query, mended.items, mended.count, &ignored))
            slip = backwards ? "it runs backwards, from the goal to the start"
                             : "the start and the goal must each be in it once";
        LIST_FREE(&mended);
    }
    return slip;
}

bool judge_reported_path(const lab_case *instance, size_t query, verdict *reached) {
    finding *found = &reached->found;
    found->step = query;
    if (is_best(instance, query, reached->path.items, reached->path.count, found)) return true;
    if (found->move < reached->path.count)
        reached->culprit = (marker){true, reached->path.items[found->move]};
    const char *slip = reached->path.count > 1 ? find_slip(instance, query, &reached->path) : NULL;
    if (!slip) return false;
    reached->credit = PART_CREDIT;
    reached->culprit.given = false;
    return reject(found, FINDING_MISREPORTED, NO_MOVE, "the route is a best one, but %s", slip);
}

static const char *meaning_of(int signal_number) {
    switch (signal_number) {
    case SIGSEGV: return ": an index out of range, a bad pointer, or a stack that overflowed";
    case SIGABRT: return ": a failed assertion, an uncaught exception, or a write past the end of an array";
    case SIGFPE: return ": a division by zero";
    case SIGXFSZ: return ": it wrote too large a file";
    default: return "";
    }
}

void blame_ending(const attempt *trial, process_ending ending, int status, verdict *reached) {
    finding *found = &reached->found;
    int signal_number = ending == PROCESS_SIGNALLED ? status : status - SIGNAL_STATUS;
    if (ending == PROCESS_TIMED_OUT)
        finding_set(found, FINDING_TIMEOUT, NO_MOVE,
                    "it ran out of time (%.2g s): a loop with no end, or far more work than the grid needs",
                    fmin(trial->seconds, trial->max_seconds));
    else if (ending == PROCESS_OUT_OF_MEMORY)
        finding_set(found, FINDING_MEMORY, NO_MOVE, "it ran out of memory (%s)",
                    label_bytes(SUBMISSION_MEMORY).text);
    else if (ending == PROCESS_FLOODED)
        finding_set(found, FINDING_FLOOD, NO_MOVE, "it flooded its output, and was stopped");
    else if (signal_number > 0 && signal_number < SIGSYS)
        finding_set(found, FINDING_CRASH, NO_MOVE, "it crashed (%s)%s", strsignal(signal_number),
                    meaning_of(signal_number));
    else
        finding_set(found, FINDING_CRASH, NO_MOVE, "it exited with status %d before it had answered", status);
}

/* The end is what tells, except in a sanitizer's report. */
void keep_printed(const process_result *result, verdict *reached) {
    const char *from = result->errors, *end = from + result->errors_size;
    const char *report = strstr(from, "ERROR: AddressSanitizer");
    if (report) {
        from = report;
        if (end - from > MAX_PRINTED) end = from + MAX_PRINTED;
    } else if (end - from > MAX_PRINTED) {
        from = end - MAX_PRINTED;
    }
    free(reached->printed);
    reached->printed = end > from ? text_printable(from, (size_t)(end - from)) : NULL;
}
