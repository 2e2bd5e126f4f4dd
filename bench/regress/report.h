/* Hands run files to the Python package that draws them. */
#pragma once

#include <stdio.h>

#include "support/text.h"

/* Each input is a run file, or at most once, a history's folder. Prints the findings, and where the
 * page is. */
bool report_write(const text_list *inputs, const char *folder, FILE *out, gb_error *error);
