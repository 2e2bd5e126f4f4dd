/* What is wrong with an answer. */
#pragma once

#include <stdint.h>

#include "support/fail.h"

#define NO_MOVE SIZE_MAX

typedef struct {
    char kind[32];      /* a stable name, such as "too-long"; empty if nothing is wrong */
    size_t step;        /* which of a problem's steps was answered wrongly, from 0 */
    size_t move;        /* the index in the path of the cell at fault, or NO_MOVE */
    char sentence[960]; /* no capital, no full stop */
} finding;

static inline bool finding_exists(const finding *found) { return found->kind[0] != '\0'; }

/* Fills in all but the step. It is false, so that a test can `return convict(...)`. */
#define convict(...) (finding_set(__VA_ARGS__), false)
void finding_set(finding *found, const char *kind, size_t move, const char *format, ...) PRINTF_LIKE(4);
