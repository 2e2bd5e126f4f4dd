/* Whether a table of measurements that is handed in has the right shape. It cannot tell whether the
 * numbers were really measured. */
#pragma once

#include "lab/lab.h"

/* `wanted` is a category's "table". Each of its columns must be there, with at least that many
 * different values. A count of 0 asks instead for positive numbers that are not all the same. */
bool table_check(const json_t *wanted, const char *folder, gb_error *error);
