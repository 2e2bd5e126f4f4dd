/* Files and folders. Every `char *` that is returned is the caller's to free. */
#pragma once

#include <stdio.h>

#include "support/fail.h"
#include "support/text.h"

/* The whole file, with a NUL after it. "-" is standard input. `size` may be NULL. The file is then an input,
 * which no output may replace. */
bool file_read(const char *path, char **content, size_t *size, gb_error *error);
/* The same, but the file does not become an input: for the program's own records, and the kernel's. */
bool file_peek(const char *path, char **content, size_t *size, gb_error *error);
/* Writes through an `output`, so a failure leaves any old file as it was. */
bool file_write(const char *path, const void *content, size_t size, gb_error *error);
/* Keeps the permissions, and makes the copy writable. A folder is copied with all that is in it. */
bool file_copy(const char *from, const char *to, gb_error *error);
/* The same, for what has this name in one folder, to that name in another. */
bool file_copy_between(const char *from_folder, const char *to_folder, const char *name, gb_error *error);

bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
char *path_join(const char *folder, const char *name);
char *path_folder(const char *path);
const char *path_name(const char *path);
/* `path` itself if it is absolute, and otherwise within the folder. */
char *path_from(const char *folder, const char *path);
/* Without links or dots if it exists, and otherwise as it is. */
char *path_absolute(const char *path);
/* The rest of a path that is the folder or lies within it; or NULL. It goes by the text alone. */
const char *path_within(const char *folder, const char *path);
/* What a symbolic link says, or NULL if it is none. */
char *link_read(const char *path);

/* Creates any missing parents too. Succeeds if the folder exists. */
bool folder_create(const char *path, gb_error *error);
/* Adds the names in the folder, sorted, without "." and "..". */
bool folder_list(const char *path, text_list *names, gb_error *error);
/* Adds the paths of all that is below the folder, in order, without following links. Either list may be
 * NULL. `folders` gets the folder itself too. */
void folder_list_deep(const char *path, text_list *files, text_list *folders);
/* A new private folder under $TMPDIR, or NULL. */
char *folder_create_temporary(gb_error *error);
/* Removes the folder and all that is in it. Links are not followed. */
void folder_remove(const char *path);

/* A file that appears under its name only when it is complete, and never in place of an input. NULL or "-" is
 * standard output. */
typedef struct {
    FILE *stream;
    char *path, *draft_path;
    bool draft_has_name;
} output;

bool output_open(output *file, const char *path, gb_error *error);
/* Puts the file in place. If any write failed, reports that and leaves the old file as it was. */
bool output_commit(output *file, gb_error *error);
void output_discard(output *file);
