/* A function in bench/ that can fail returns false, and leaves the cause in a gb_error. */
#pragma once

#include <gridbench/error.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Each macro evaluates to false, so that a caller can `return fail(...)`. */
#define fail(error, ...) (gb_fail(error, GB_INVALID, __VA_ARGS__), false)
/* Adds ": " and the text of errno. */
#define fail_errno(error, ...) (error_set_from_errno(error, __VA_ARGS__), false)
/* Puts the text and ": " in front of the message that is already there. */
#define fail_within(error, ...) (error_add_context(error, __VA_ARGS__), false)

void error_set_from_errno(gb_error *error, const char *format, ...) PRINTF_LIKE(2);
void error_add_context(gb_error *error, const char *format, ...) PRINTF_LIKE(2);
/* Takes a context off again, such as a path that would mean nothing to the user. */
void error_drop_context(gb_error *error, const char *context);
