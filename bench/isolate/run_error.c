#include "isolate/run_error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/text.h"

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
    return false;
}

bool run_error_to_error(const run_error *fault, gb_error *error) {
    enum { MAX_QUOTED = 600 };
    const char *printed = fault->printed;
    size_t length = strlen(printed);
    while (length > 0 && printed[length - 1] == '\n') length--;
    if (length == 0 || fault->kind == RUN_ERROR_NOT_RUN) return fail(error, "%s", fault->detail);
    size_t skipped = length > MAX_QUOTED ? length - MAX_QUOTED : 0;
    return fail(error, "%s. It printed:\n%.*s", fault->detail, (int)(length - skipped), printed + skipped);
}
