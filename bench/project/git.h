/* Runs git. The repository is always the one that a folder is in, even inside a hook, where git's own
 * variables would name another. Nothing here writes to a user's repository. */
#pragma once

#include "support/text.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Only `folder` is required. */
typedef struct {
    const char *folder;
    const char *index;   /* in place of the repository's own */
    const char *objects; /* more folders of objects to read, as GIT_ALTERNATE_OBJECT_DIRECTORIES lists them */
    const char *input;
} git_place;

/* What it printed, without the last newline; or NULL. The caller frees it. */
char *git_ask(git_place place, const char *const *words, gb_error *error);
bool git_do(git_place place, const char *const *words, gb_error *error);
/* For a command with -z: adds each record that it printed. */
bool git_list(git_place place, const char *const *words, text_list *records, gb_error *error);

/* A path in the quotes that git reads. The caller frees it. */
char *git_quote(const char *path);
/* Adds the changes to a child's environment that drop git's own variables. */
void git_clear_environment(text_list *environment);

/* The top of the working tree that the folder is in, which the caller frees. NULL with the status
 * GB_UNSUPPORTED if it is in none. */
char *git_root(const char *folder, gb_error *error);
/* The full name of a commit, which the caller frees; or NULL if git knows none by this name. */
char *git_commit(const char *folder, const char *name, gb_error *error);
