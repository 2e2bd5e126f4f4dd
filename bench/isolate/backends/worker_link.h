/* A runner's line to its session, whether that is in a worker or in this process. */
#pragma once

#include "isolate/backends/backend.h"

/* Starts a session and opens the candidate in it, unless that is done. `about` may be NULL. */
bool link_open(runner *run, wire_description *about, run_error *fault);
void link_close(runner *run);

/* Has the request on the board carried out, with `seconds` for each step of it. Whatever reply there
 * is can then be taken from the board, after a mishap too. */
bool link_exchange(runner *run, double seconds, run_error *fault);

/* For a reply that cannot be read. Is false. */
bool link_garbled(run_error *fault);
