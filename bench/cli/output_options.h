/* Where a command that makes a map writes it, and in what format. */
#pragma once

#include "command.h"
#include "workload/write.h"

typedef struct {
    const char *path;
    map_format format;
    bool lossy;
} map_output;

/* --output, --as and --lossy. */
extern const option output_options[];

bool map_output_write(const map_output *target, const problem *map, gb_error *error);
