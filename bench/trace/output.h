/* The forms that a trace can be shown in. Those for other programs are described in docs/tracing.md. */
#pragma once

#include <stdio.h>

#include "support/json.h"
#include "trace/trace.h"

/* listing.c: the map, a line for each step with the frontier after each expansion, and the path. */
void trace_write_listing(FILE *out, const query_trace *trace);

/* stepper.c: shows one step at a time on standard output, and reads keys. False, having done nothing,
 * if there is no terminal for either. */
bool trace_step_on_terminal(const query_trace *trace);

/* json_lines.c */
void trace_write_json_lines(FILE *out, const query_trace *trace);
/* The `result` lines alone, as a list, each with its solver's `name`. */
json_t *trace_results_to_json(const query_trace *trace);

/* posthoc.c: Posthoc's search trace, version 1.4.0, of the first recording. */
void trace_write_posthoc(FILE *out, const query_trace *trace);

/* page.c: one HTML file that plays one recording or two, offline. The viewer's files are in viewer/. */
bool page_save(const char *path, const query_trace *trace, gb_error *error);
/* False, with the limit, for a world that is too large. */
bool page_can_hold(const gb_world *world, gb_error *error);

/* page_data.c: the JSON that the viewer reads, without a '<', so that it can stand in a script element.
 * Its form is free to change, since each page carries its own viewer. */
void page_data_write(FILE *out, const query_trace *trace);
