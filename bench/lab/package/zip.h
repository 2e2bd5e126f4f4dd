/* Writes a zip archive, uncompressed and undated, so that the same files give the same bytes. */
#pragma once

#include "support/fail.h"

/* Of all that is in the folder. A file that can be executed stays so. */
bool zip_folder(const char *folder, const char *archive, gb_error *error);
