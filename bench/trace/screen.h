/* One moment of a trace, drawn to fill a terminal. */
#pragma once

#include <stdio.h>

#include "trace/playhead.h"
#include "trace/trace.h"

/* `heads` has a playhead for each recording, already at the moment. After a search's last step comes
 * one more moment, which shows its answer. */
void screen_draw(FILE *out, const trace *made, playhead *heads, size_t moment, size_t last_moment);
