#include "isolate/mishap.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/text.h"

const char *mishap_name(mishap_kind kind) {
    static const char *const names[MISHAP_KIND_COUNT] = {
        [MISHAP_NONE] = "none",
        [MISHAP_DECLINED] = "declined",
        [MISHAP_HARNESS] = "not-run",
        [MISHAP_CRASH] = "crash",
        [MISHAP_STACK_OVERFLOW] = "stack-overflow",
        [MISHAP_HANG] = "hang",
        [MISHAP_MEMORY] = "memory",
        [MISHAP_FLOOD] = "output-flood",
        [MISHAP_STRAY_PRINT] = "stray-print",
        [MISHAP_INPUT_WRITE] = "input-write",
        [MISHAP_BORDER_READ] = "border-read",
        [MISHAP_PATH_OVERRUN] = "path-overrun",
        [MISHAP_LEAK] = "leak",
        [MISHAP_BAD_OUTPUT] = "bad-output",
        [MISHAP_EXIT] = "exit",
        [MISHAP_ERROR_STATUS] = "error-status",
    };
    return (unsigned)kind < MISHAP_KIND_COUNT ? names[kind] : "unknown";
}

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

bool mishap_set(mishap *trouble, mishap_kind kind, const char *format, ...) {
    char detail[sizeof trouble->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    for (char *at = detail; (at = strpbrk(at, "\r\n\t"));) *at = ' ';
    copy_printable(trouble->detail, sizeof trouble->detail, detail, strlen(detail));
    trouble->kind = kind;
    return false;
}

bool mishap_to_error(const mishap *trouble, gb_error *error) {
    enum { MOST_QUOTED = 600 };
    const char *printed = trouble->printed;
    size_t length = strlen(printed);
    while (length > 0 && printed[length - 1] == '\n') length--;
    if (length == 0 || trouble->kind == MISHAP_HARNESS) return fail(error, "%s", trouble->detail);
    size_t skipped = length > MOST_QUOTED ? length - MOST_QUOTED : 0;
    return fail(error, "%s. It printed:\n%.*s", trouble->detail, (int)(length - skipped), printed + skipped);
}
