/* Builds an entry to GPPC's classic track into a plug-in. The entry's folder is only read. */
#pragma once

#include "isolate/candidate.h"

/* Builds it, and fills in what it says of itself. `path` is the entry's folder, or a file in it. */
bool gppc_build(candidate *solver, const char *path, const candidate_options *options, gb_error *error);
