/* A trace without a browser. */
#pragma once

#include <stdio.h>

#include "trace/trace.h"

/* The map, a line for each step with the frontier after each expansion, and the path. */
void trace_write_listing(FILE *out, const trace *made);

/* Steps on standard output, by keys from the terminal. False, having done nothing, if either is not one. */
bool trace_step_on_terminal(const trace *made);
