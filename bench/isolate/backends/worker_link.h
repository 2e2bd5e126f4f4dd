/* Passes a runner's requests to its worker, or serves them in this process. */
#pragma once

#include "isolate/backends/backend.h"

/* Starts a worker and opens the candidate in it, unless that is done. What it says of itself goes into
 * `about`, which may be NULL. */
bool link_open(runner *run, candidate *about, run_error *fault);
void link_close(runner *run);
/* Closes it too, but first gives the worker time to end by itself. */
void link_await_exit(runner *run, double seconds);

/* Sends the request in shared memory and waits, with `seconds` for each step of it. Whatever reply there
 * is can then be read, after a run error too. */
bool link_exchange(runner *run, double seconds, run_error *fault);

/* Sets the run error for a reply that cannot be read. Returns false. */
bool link_garbled(run_error *fault);
