#include "support/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void set_with_cause(gb_error *error, gb_status status, const char *cause, const char *format,
                           va_list values) {
    char context[sizeof error->message];
    vsnprintf(context, sizeof context, format, values);
    gb_fail(error, status, "%s: %s", context, cause);
}

void error_set_from_errno(gb_error *error, const char *format, ...) {
    char buffer[128];
    const char *cause = strerror_r(errno, buffer, sizeof buffer);
    va_list values;
    va_start(values, format);
    set_with_cause(error, GB_INVALID, cause, format, values);
    va_end(values);
}

void error_add_context(gb_error *error, const char *format, ...) {
    if (!error) return;
    gb_error inner = *error;
    va_list values;
    va_start(values, format);
    set_with_cause(error, inner.status, inner.message, format, values);
    va_end(values);
}

void error_drop_context(gb_error *error, const char *context) {
    if (!error || strncmp(error->message, context, strlen(context)) != 0) return;
    const char *rest = error->message + strlen(context);
    rest += strspn(rest, ": ");
    memmove(error->message, rest, strlen(rest) + 1);
}
