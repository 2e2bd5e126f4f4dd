/* One HTML file that plays a trace, offline. The viewer's own files are in viewer/. */
#pragma once

#include <stdio.h>

#include "trace/trace.h"

/* False, with the limit, for a world that is too large. */
bool page_can_hold(const gb_world *world, gb_error *error);
/* For one recording or two. */
bool page_write(FILE *out, const trace *made, gb_error *error);
