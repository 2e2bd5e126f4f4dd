/* The bytes of a file, for as long as it takes to read a map from them. */
#pragma once

#include "support/fail.h"

typedef struct {
    char *bytes;
    size_t size;
    bool mapped;
} file_contents;

/* "-" is standard input. */
bool contents_open(const char *path, file_contents *contents, gb_error *error);
void contents_close(file_contents *contents);
