/* A trace as the viewer reads it. This is private to a page, which carries its own viewer. */
#pragma once

#include <stdio.h>

#include "trace/trace.h"

/* JSON without a '<', so that it can stand inside a script element. */
void page_data_write(FILE *out, const trace *made);
