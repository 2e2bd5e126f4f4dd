/* The memory that one command may spend on searching and on tables, the map itself aside. */
#pragma once

#include <gridbench/meter.h>

#include "support/fail.h"

#define DEFAULT_BUDGET ((size_t)4 << 30)

/* A zeroed array for gb_release, or NULL with an error. */
void *budget_allocate(gb_meter *budget, size_t count, size_t item_size, gb_error *error);

/* Whether the status is GB_OK. If it was the budget that said no, adds the figures to the error. */
bool budget_allows(const gb_meter *budget, gb_status status, gb_error *error);
