/* The cases of a check, in batches. A case depends only on the seed, its batch and its place there,
 * so any thread can make it, and make it again. */
#pragma once

#include "check/check.h"

/* Both are borrowed. */
typedef struct {
    const candidate *solver;
    const check_options *options;
} case_source;

/* When time is short, the last of these are given up first. */
typedef enum { BATCH_ESSENTIAL, BATCH_USUAL, BATCH_EXTRA, BATCH_PRIORITIES } batch_priority;

/* Cases that one process meets in turn. */
typedef struct {
    const char *suite;
    size_t cases;
    batch_priority priority;
} batch;

/* SIZE_MAX if the check runs until its time is up. */
size_t batch_count(const case_source *source);
batch batch_at(const case_source *source, size_t number);

/* False where there is no case that suits this solver; `why`, which may be NULL, then gets the
 * reason if the solver gave one. */
bool case_make(const case_source *source, size_t batch_number, size_t place, trial *made, gb_error *why);
