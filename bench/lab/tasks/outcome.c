#include "lab/tasks/outcome.h"

#include <signal.h>
#include <string.h>

#include "check/judge.h"
#include "check/verify.h"

void outcome_free(case_outcome *outcome) {
    LIST_FREE(&outcome->path);
    LIST_FREE(&outcome->asked);
    free(outcome->printed);
    *outcome = (case_outcome){0};
}

bool outcome_is_timeout(const case_outcome *outcome) { return outcome->found.kind == FINDING_TIMEOUT; }

static bool is_best(const lab_case *test, size_t query, gb_cell *cells, size_t length, finding *found) {
    gb_path path = {.cells = cells, .length = length, .cost = NAN};
    return judge_path(test->problem.world, test->problem.steps.items[query].query, &path, test->optima[query],
                      1, NULL, found);
}

/* What would make the path right: turning it round, or mending its ends. NULL if neither would. */
static const char *find_reporting_mistake(const lab_case *test, size_t query, const route *path) {
    gb_query ends = test->problem.steps.items[query].query;
    const char *slip = NULL;
    for (int backwards = 0; backwards < 2 && !slip; backwards++) {
        route mended = {0};
        LIST_PUSH(&mended, ends.start);
        for (size_t i = 0; i <= path->count; i++) {
            gb_cell cell = i == path->count ? ends.goal : path->items[backwards ? path->count - 1 - i : i];
            if (!gb_same_cell(cell, mended.items[mended.count - 1])) LIST_PUSH(&mended, cell);
        }
        finding ignored;
        if (is_best(test, query, mended.items, mended.count, &ignored))
            slip = backwards ? "it runs backwards, from the goal to the start"
                             : "the start and the goal must each be in it once";
        LIST_FREE(&mended);
    }
    return slip;
}

bool judge_reported_path(const lab_case *test, size_t query, case_outcome *outcome) {
    finding *found = &outcome->found;
    found->step = query;
    if (is_best(test, query, outcome->path.items, outcome->path.count, found)) return true;
    if (found->move < outcome->path.count)
        outcome->culprit = (marker){true, outcome->path.items[found->move]};
    const char *slip = outcome->path.count > 1 ? find_reporting_mistake(test, query, &outcome->path) : NULL;
    if (!slip) return false;
    outcome->credit = PART_CREDIT;
    outcome->culprit.given = false;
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

/* A student is told the usual causes too. Any end other than at a limit counts as a crash. */
static void word_for_student(const case_run *run, run_error *fault) {
    if (fault->kind == RUN_ERROR_HANG)
        run_error_set(fault, fault->kind,
                      "it ran out of time (%.2g s): a loop with no end, or far more work than the grid needs",
                      fmin(run->seconds, run->max_seconds));
    else if (fault->kind == RUN_ERROR_MEMORY)
        run_error_set(fault, fault->kind, "it ran out of memory (%s)", label_bytes(SUBMISSION_MEMORY).text);
    else if (fault->kind == RUN_ERROR_OUTPUT_FLOOD)
        run_error_set(fault, fault->kind, "it flooded its output, and was stopped");
    else if (fault->signal_number)
        run_error_set(fault, RUN_ERROR_CRASH, "it crashed (%s)%s", strsignal(fault->signal_number),
                      meaning_of(fault->signal_number));
    else
        run_error_set(fault, RUN_ERROR_CRASH, "it exited with status %d before it had answered",
                      fault->exit_status);
}

/* Labs were released with their own names for three kinds, and scripts may match them. */
static finding_kind lab_alias_of(finding_kind kind) {
    switch (kind) {
    case FINDING_HANG: return FINDING_TIMEOUT;
    case FINDING_OUTPUT_FLOOD: return FINDING_FLOOD;
    case FINDING_NOT_RUN: return FINDING_NOT_STARTED;
    default: return kind;
    }
}

void record_run_error(const case_run *run, run_error *fault, case_outcome *outcome) {
    if (fault->child_ended) word_for_student(run, fault);
    verification seen = {0};
    verify_run_error(fault, 0, &seen);
    outcome->found = seen.found;
    outcome->found.kind = lab_alias_of(seen.found.kind);
    outcome->printed = seen.printed;
}

double *costs_from(const gb_world *world, gb_cell start) {
    double *costs = must_allocate(gb_cell_count(world), sizeof *costs);
    reference *search = reference_create(world);
    reference_field(search, &(gb_field_query){.sources = &start, .source_count = 1}, costs);
    reference_destroy(search);
    return costs;
}
