/* Builds a user's source into a shared object for a worker to load. */
#pragma once

#include "isolate/candidate.h"

/* Sets the candidate's library and build folder. The compiler's messages go to standard error. */
bool plugin_build(candidate *solver, const char *source, const candidate_options *options, gb_error *error);
/* The same from several C++ sources and their flags, in the build folder that the candidate has. */
bool plugin_compile_cxx(candidate *solver, const text_list *arguments, const candidate_options *options,
                        bool quietly, gb_error *error);

/* If the library was built with AddressSanitizer, sets the environment that a worker needs for it. */
bool plugin_preload_sanitizer(candidate *solver, gb_error *error);
