#pragma once

#include "support/process.h"

/* Starts the child in a group of its own, with `streams` as its descriptors 0, 1 and 2. */
bool process_launch(const process_spec *spec, const int streams[3], pid_t *pid, gb_error *error);
