/* The limit that --memory sets on a command's searches and tables. The map itself does not count. */
#pragma once

#include <gridbench/meter.h>

#include "support/fail.h"

#define DEFAULT_MEMORY_LIMIT ((size_t)4 << 30)

/* A zeroed array for gb_release, or NULL with an error. */
void *metered_allocate(gb_meter *meter, size_t count, size_t item_size, gb_error *error);

/* Whether the status is GB_OK. If the meter refused memory, adds the need and the limit to the error. */
bool metered_ok(const gb_meter *meter, gb_status status, gb_error *error);
