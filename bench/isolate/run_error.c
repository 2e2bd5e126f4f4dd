#include "isolate/run_error.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };

void copy_printable(char *to, size_t room, const char *bytes, size_t size) {
    char *text = text_printable(bytes, size);
    size_t length = strlen(text);
    if (length >= room) {
        length = room - 1;
        while (length > 0 && (text[length] & 0xC0) == 0x80) length--;
    }
    memcpy(to, text, length);
    to[length] = '\0';
    free(text);
}

bool run_error_set(run_error *fault, run_error_kind kind, const char *format, ...) {
    char detail[sizeof fault->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    for (char *at = detail; (at = strpbrk(at, "\r\n\t"));) *at = ' ';
    copy_printable(fault->detail, sizeof fault->detail, detail, strlen(detail));
    fault->kind = kind;
    fault->child_ended = false;
    return false;
}

bool run_error_add_place(run_error *fault, const char *place) {
    size_t length = strlen(fault->detail);
    if (fault->kind != RUN_ERROR_NOT_RUN)
        snprintf(fault->detail + length, sizeof fault->detail - length, ", %s", place);
    return false;
}

/* Node names an error before its stack, and Python after it, so both ends of a long text are quoted. */
bool run_error_to_error(const run_error *fault, gb_error *error) {
    enum { MAX_HEAD = 250, MAX_TAIL = 400 };
    const char *printed = fault->printed;
    size_t length = strlen(printed);
    while (length > 0 && printed[length - 1] == '\n') length--;
    if (length == 0 || fault->kind == RUN_ERROR_NOT_RUN) return fail(error, "%s", fault->detail);
    if (length <= MAX_HEAD + MAX_TAIL)
        return fail(error, "%s. It printed:\n%.*s", fault->detail, (int)length, printed);
    char head[MAX_HEAD];
    copy_printable(head, sizeof head, printed, length);
    const char *tail = printed + length - MAX_TAIL;
    while ((*tail & 0xC0) == 0x80) tail++;
    return fail(error, "%s. It printed:\n%s\n...\n%.*s", fault->detail, head, (int)(printed + length - tail),
                tail);
}

/* ---- How a child ended --------------------------------------------------------------------- */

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

/* The start of a sanitizer's report says the most. Of any other text, the last lines do. */
void run_error_keep_printed(const process_result *result, size_t max_printed, run_error *fault) {
    if (!result->errors) return;
    const char *from = sanitizer_report(result), *end = result->errors + result->errors_size;
    if (from) {
        const char *shadow_map = strstr(from, "Shadow bytes around");
        if (shadow_map) end = shadow_map;
        if (max_printed && (size_t)(end - from) > max_printed) end = from + max_printed;
    } else {
        size_t room = max_printed ? max_printed : sizeof fault->printed / 2;
        from = result->errors_size > room ? end - room : result->errors;
        const char *line_end = from > result->errors ? memchr(from, '\n', room - 1) : NULL;
        if (line_end) from = line_end + 1;
    }
    copy_printable(fault->printed, sizeof fault->printed, from, (size_t)(end - from));
}

static bool from_sanitizer_report(const process_result *result, const char *report, run_error *fault) {
    static const char summary_mark[] = "SUMMARY: AddressSanitizer";
    const char *summary = find_in_errors(result, summary_mark);
    const char *line = summary ? summary + strlen("SUMMARY: ") : report;
    run_error_kind kind = find_in_errors(result, "Sanitizer: stack-overflow") ? RUN_ERROR_STACK_OVERFLOW
                          : find_in_errors(result, "LeakSanitizer: detected") ? RUN_ERROR_LEAK
                                                                              : RUN_ERROR_CRASH;
    return run_error_set(fault, kind, "was stopped by a sanitizer: %.*s", (int)strcspn(line, "\n"), line);
}

/* A shell or a sandbox turns its child's signal into an exit status. */
static int signal_of(const process_result *result) {
    if (result->ending == PROCESS_SIGNALLED) return result->code;
    int number = result->code - SHELL_SIGNAL_BASE;
    return number > 0 && number < SIGSYS ? number : 0;
}

static bool is_crash_signal(int number) {
    return number == SIGSEGV || number == SIGABRT || number == SIGBUS || number == SIGFPE ||
           number == SIGILL || number == SIGTRAP || number == SIGKILL;
}

static void from_exit_or_signal(process_result result, run_error *fault) {
    if (is_crash_signal(signal_of(&result)))
        result = (process_result){.ending = PROCESS_SIGNALLED, .code = signal_of(&result)};
    bool exited = result.ending == PROCESS_EXITED;
    if (exited && (result.code == SHELL_NOT_FOUND || result.code == SHELL_CANNOT_RUN) && *fault->printed) {
        run_error_set(fault, RUN_ERROR_NOT_RUN, "could not be run: %.*s", (int)strcspn(fault->printed, "\n"),
                      fault->printed);
        return;
    }
    char *ending = process_describe(&result);
    run_error_set(fault, exited ? RUN_ERROR_EXIT : RUN_ERROR_CRASH, "%s%s", ending,
                  process_succeeded(&result) ? " before it had answered" : "");
    free(ending);
}

bool run_error_from_child(const process_result *result, run_limits limits, run_error *fault) {
    run_error_keep_printed(result, limits.max_printed, fault);
    const char *report = sanitizer_report(result);
    if (result->ending == PROCESS_TIMED_OUT)
        run_error_set(fault, RUN_ERROR_HANG, "gave no answer within %s",
                      label_duration(limits.seconds * 1e9).text);
    else if (result->ending == PROCESS_OUT_OF_MEMORY)
        run_error_set(fault, RUN_ERROR_MEMORY, "used more than %s of memory",
                      label_bytes((double)limits.memory_limit).text);
    else if (result->ending == PROCESS_FLOODED)
        run_error_set(fault, RUN_ERROR_OUTPUT_FLOOD, "printed far more than any answer needs");
    else if (report)
        from_sanitizer_report(result, report, fault);
    else
        from_exit_or_signal(*result, fault);
    fault->child_ended = true;
    fault->exit_status = result->code;
    fault->signal_number = signal_of(result);
    return false;
}
