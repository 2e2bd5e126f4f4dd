/* Writes a zip archive without dates or owners, so that the same files give the same bytes. */
#pragma once

#include "support/fail.h"

typedef struct {
    const char *folder; /* on disk */
    const char *name;   /* of a file or a subfolder in it */
    const char *prefix; /* goes before the name in the zip: "" or such as "grader/" */
} zip_item;

/* A subfolder is added with all that is in it, except Python's caches. Executables stay executable.
 * A build without libarchive fails and says so. */
bool zip_write(const zip_item *items, size_t count, const char *path, gb_error *error);
