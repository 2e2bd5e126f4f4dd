/* What only a process of its own can watch for: faults, and writes to standard output. */
#pragma once

#include "isolate/worker/session.h"

/* Before the process dies of a bad address, puts on the board what the solver was touching. */
void watch_faults(session *work);

/* Counts in the session whatever is written to standard output, from the moment of the write. */
bool watch_standard_output(session *work, gb_error *error);
