/* Builds a user's source into a shared object for a worker to load. */
#pragma once

#include "isolate/candidate.h"

/* Each sets the candidate's library and build folder. The compiler's words go to standard error, or
 * to options->compiler_output, as they are. */
bool compile_plugin(candidate *solver, const char *source, const candidate_options *options, gb_error *error);
bool compile_gppc_entry(candidate *solver, const char *folder, const candidate_options *options,
                        gb_error *error);

/* If the library was built with AddressSanitizer, sets the environment that a worker needs for it. */
bool arrange_for_sanitizer(candidate *solver, gb_error *error);
