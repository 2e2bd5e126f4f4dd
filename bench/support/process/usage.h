/* What a running process and its descendants are using, as /proc tells it. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

typedef struct {
    size_t resident_bytes; /* its own: files and shared memory aside */
    double cpu_seconds;
    double queued_seconds; /* spent ready to run, with no core free */
} process_usage;

/* Whatever cannot be read is zero. */
process_usage process_usage_read(pid_t pid);
