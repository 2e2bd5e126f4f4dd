/* What process.c needs of launch.c and usage.c. */
#pragma once

#include "support/process.h"

/* Starts the child in a group of its own, with `streams` as its descriptors 0, 1 and 2. */
bool process_launch(const process_spec *spec, const int streams[3], pid_t *pid, gb_error *error);

typedef struct {
    size_t resident_bytes; /* its own: files and shared memory aside */
    double queued_seconds; /* spent ready to run, with no core free */
} process_usage;

/* What a running process and its descendants are using, from /proc. Whatever cannot be read is zero. */
process_usage process_usage_read(pid_t pid);
