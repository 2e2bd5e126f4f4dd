#include "isolate/drivers/driver.h"

#include <signal.h>
#include <string.h>

enum {
    SHELL_SIGNAL_BASE = 128,
    SHELL_CANNOT_RUN = 126,
    SHELL_NOT_FOUND = 127,
    SMALL_WORLD = 4096,
    MAX_LOAD_FACTOR = 10
};

process_spec driver_process_spec(const runner *run) {
    return (process_spec){.argv = run->solver->command.items,
                          .folder = run->solver->folder,
                          .environment = run->solver->environment.items,
                          .seconds = run->options.seconds,
                          .memory_limit = run->options.memory_limit,
                          .pinned = run->options.pinned,
                          .cpu = run->options.cpu};
}

double driver_load_seconds(const runner *run) {
    return run->options.seconds * fmin(fmax((double)run->cell_count / SMALL_WORLD, 1), MAX_LOAD_FACTOR);
}

static const char *start_of_line(const char *text, const char *within) {
    while (within > text && within[-1] != '\n') within--;
    return within;
}

static const char *find_in_errors(const process_result *result, const char *text) {
    return result->errors ? memmem(result->errors, result->errors_size, text, strlen(text)) : NULL;
}

static const char *sanitizer_report(const process_result *result) {
    const char *found = find_in_errors(result, "Sanitizer: ");
    const char *undefined = find_in_errors(result, ": runtime error: ");
    if (undefined && (!found || undefined < found)) found = undefined;
    return found ? start_of_line(result->errors, found) : NULL;
}

void driver_keep_printed(const process_result *result, run_error *fault) {
    if (!result->errors) return;
    const char *from = sanitizer_report(result), *end = result->errors + result->errors_size;
    if (from) {
        const char *shadow_map = strstr(from, "Shadow bytes around");
        if (shadow_map) end = shadow_map;
    } else {
        size_t room = sizeof fault->printed / 2;
        from = result->errors_size > room ? end - room : result->errors;
        const char *line_end = from > result->errors ? memchr(from, '\n', room - 1) : NULL;
        if (line_end) from = line_end + 1;
    }
    copy_printable(fault->printed, sizeof fault->printed, from, (size_t)(end - from));
}

static bool explain_report(const process_result *result, const char *report, run_error *fault) {
    static const char summary_mark[] = "SUMMARY: AddressSanitizer";
    const char *summary = find_in_errors(result, summary_mark);
    const char *line = summary ? summary + strlen("SUMMARY: ") : report;
    run_error_kind kind = find_in_errors(result, "Sanitizer: stack-overflow") ? RUN_ERROR_STACK_OVERFLOW
                          : find_in_errors(result, "LeakSanitizer: detected") ? RUN_ERROR_LEAK
                                                                              : RUN_ERROR_CRASH;
    return run_error_set(fault, kind, "was stopped by a sanitizer: %.*s", (int)strcspn(line, "\n"), line);
}

/* A shell or a sandbox turns its child's signal into an exit status. */
static process_result seen_through_shell(process_result result) {
    int number = result.code - SHELL_SIGNAL_BASE;
    bool is_fault = number == SIGSEGV || number == SIGABRT || number == SIGBUS || number == SIGFPE ||
                    number == SIGILL || number == SIGTRAP || number == SIGKILL;
    if (result.ending == PROCESS_EXITED && is_fault) {
        result.ending = PROCESS_SIGNALLED;
        result.code = number;
    }
    return result;
}

bool driver_explain_end(const runner *run, const process_result *result, double seconds, run_error *fault) {
    driver_keep_printed(result, fault);
    if (result->ending == PROCESS_TIMED_OUT)
        return run_error_set(fault, RUN_ERROR_HANG, "gave no answer within %s",
                             label_duration(seconds * 1e9).text);
    if (result->ending == PROCESS_OUT_OF_MEMORY)
        return run_error_set(fault, RUN_ERROR_MEMORY, "used more than %s of memory",
                             label_bytes((double)run->options.memory_limit).text);
    if (result->ending == PROCESS_FLOODED)
        return run_error_set(fault, RUN_ERROR_OUTPUT_FLOOD, "printed far more than any answer needs");

    const char *report = sanitizer_report(result);
    if (report) return explain_report(result, report, fault);
    process_result ended = seen_through_shell(*result);
    bool exited = ended.ending == PROCESS_EXITED;
    if (exited && (ended.code == SHELL_NOT_FOUND || ended.code == SHELL_CANNOT_RUN) && *fault->printed)
        return run_error_set(fault, RUN_ERROR_NOT_RUN, "could not be run: %.*s",
                             (int)strcspn(fault->printed, "\n"), fault->printed);
    char *ending = process_describe(&ended);
    run_error_set(fault, exited ? RUN_ERROR_EXIT : RUN_ERROR_CRASH, "%s%s", ending,
                  exited && ended.code == 0 ? " before it had answered" : "");
    free(ending);
    return false;
}
