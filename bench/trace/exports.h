/* A trace for other programs. Both formats are described in docs/tracing.md. */
#pragma once

#include <stdio.h>

#include "support/json.h"
#include "trace/trace.h"

enum { TRACE_LINES_VERSION = 1 };

void trace_write_json_lines(FILE *out, const trace *made);
/* The `result` lines alone, as a list, each with its solver's `name`. */
json_t *trace_results_to_json(const trace *made);
/* Posthoc's search trace, version 1.4.0, of the first recording. */
void trace_write_posthoc(FILE *out, const trace *made);
