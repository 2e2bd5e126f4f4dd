/* Lets a student look closer at the example behind each lost point. */
#pragma once

#include "lab/grade.h"

/* Writes each example into the folder as a map and as a trace page, and sets its `follow_up` to say
 * where. Examples that an earlier run left there are removed. */
bool save_cases(grade *given, const char *folder, gb_error *error);
