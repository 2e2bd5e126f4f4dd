/* Builds a user's source into a shared object for a worker to load. */
#pragma once

#include "isolate/candidate.h"

/* Each sets the candidate's library and build folder. The compiler's messages go to standard error. */
bool plugin_build(candidate *solver, const char *source, const candidate_options *options, gb_error *error);
bool plugin_build_gppc(candidate *solver, const char *folder, const candidate_options *options,
                       gb_error *error);

/* If the library was built with AddressSanitizer, sets the environment that a worker needs for it. */
bool plugin_preload_sanitizer(candidate *solver, gb_error *error);
