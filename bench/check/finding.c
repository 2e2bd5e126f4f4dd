#include "check/finding.h"

#include <stdarg.h>
#include <stdio.h>

void finding_set(finding *found, const char *kind, size_t move, const char *format, ...) {
    snprintf(found->kind, sizeof found->kind, "%s", kind);
    found->move = move;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found->sentence, sizeof found->sentence, format, arguments);
    va_end(arguments);
}
