/* Turns a failed case into the example that the student sees. */
#pragma once

#include "lab/grade.h"

/* Sets the result's example to the smallest case that it finds on which `mistake` recurs, and brings
 * `mistake` up to date. With no seconds, the example is the case as it was. */
void shrink_failure(case_run failure, double seconds, category_grade *result);
