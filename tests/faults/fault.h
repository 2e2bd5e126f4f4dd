/* The solvers in this folder are right, until $FAULT names one of their mistakes, or several with commas:
 *
 *     FAULT=cuts-corner gridbench check --solver tests/faults/astar.c
 *
 * Each mistake is a test of has_fault(), at the place where a person would make it. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool is_chosen_fault(const char *name) {
    for (const char *rest = getenv("FAULT"); rest && *rest; rest += strspn(rest, ",")) {
        size_t length = strcspn(rest, ",");
        if (length == strlen(name) && strncmp(rest, name, length) == 0) return true;
        rest += length;
    }
    return false;
}

/* Each use looks at the environment once, so it may stand in an inner loop. */
#define has_fault(name)                                      \
    ({                                                       \
        static int known = -1;                               \
        known < 0 ? (known = is_chosen_fault(name)) : known; \
    })
