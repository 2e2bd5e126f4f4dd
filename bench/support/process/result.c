#include "support/process.h"

#include <signal.h>
#include <stdio.h>

enum { MAX_QUOTED = 700 };

void process_result_free(process_result *result) {
    free(result->output);
    free(result->errors);
    *result = (process_result){0};
}

static const char *signal_name(int number) {
    switch (number) {
    case SIGSEGV: return "SIGSEGV (a bad memory access)";
    case SIGBUS: return "SIGBUS (a bad memory access)";
    case SIGABRT: return "SIGABRT (an abort, a failed assertion or a damaged heap)";
    case SIGFPE: return "SIGFPE (a division by zero)";
    case SIGILL: return "SIGILL (an illegal instruction)";
    case SIGTRAP: return "SIGTRAP (a trap)";
    case SIGSYS: return "SIGSYS (a forbidden system call)";
    case SIGKILL: return "SIGKILL";
    case SIGTERM: return "SIGTERM";
    default: return NULL;
    }
}

char *process_describe(const process_result *result) {
    switch (result->ending) {
    case PROCESS_TIMED_OUT: return text_copy("ran out of time");
    case PROCESS_OUT_OF_MEMORY: return text_copy("went past the memory limit");
    case PROCESS_FLOODED: return text_copy("printed too much");
    case PROCESS_EXITED: return text_format("exited with status %d", result->code);
    case PROCESS_SIGNALLED: break;
    }
    const char *name = signal_name(result->code);
    if (!name) return text_format("was killed by signal %d", result->code);
    return text_format("was killed by %s", name);
}

void process_print_end_of_log(const process_result *result) {
    enum { LOG_LINES_SHOWN = 30, LOG_BYTES_SHOWN = 6000 };
    const char *log = result->output;
    size_t size = result->output_size, start = size;
    for (int lines = 0; start > 0 && size - start < LOG_BYTES_SHOWN; start--)
        if (log[start - 1] == '\n' && ++lines > LOG_LINES_SHOWN) break;
    char *printable = text_printable(log + start, size - start);
    fprintf(stderr, "%s%s%s", start > 0 ? "...\n" : "", printable,
            size > 0 && log[size - 1] != '\n' ? "\n" : "");
    free(printable);
}

static char *last_printed(const process_result *result) {
    const char *said = result->errors_size ? result->errors : result->output;
    size_t size = result->errors_size ? result->errors_size : result->output_size;
    while (size > 0 && said[size - 1] == '\n') size--;
    size_t skipped = size > MAX_QUOTED ? size - MAX_QUOTED : 0;
    return text_printable(said + skipped, size - skipped);
}

bool process_check(const process_spec *spec, char **output, gb_error *error) {
    process_result result;
    if (output) *output = NULL;
    if (!process_run(spec, &result, error)) return false;
    bool succeeded = process_succeeded(&result);
    if (!succeeded) {
        char *ending = process_describe(&result), *said = last_printed(&result);
        gb_fail(error, GB_INVALID, "%s %s%s%s", spec->argv[0], ending, *said ? ": " : "", said);
        free(ending);
        free(said);
    } else if (output) {
        *output = result.output;
        result.output = NULL;
    }
    process_result_free(&result);
    return succeeded;
}
