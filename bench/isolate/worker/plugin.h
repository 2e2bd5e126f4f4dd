#pragma once

#include "support/fail.h"

/* Loads a shared object for good, and copies its descriptor. Fields that it is too old to have are
 * zero; those that we are too old to know are dropped. */
bool plugin_load(const char *path, gb_solver *solver, gb_error *error);
