/* A commit of the git repository that we are in, written out to a scratch folder for a duel that has no
 * project file. */
#pragma once

#include "support/fail.h"

typedef struct {
    char *root;    /* of the repository */
    uint64_t hash; /* of its files */
    char *scratch; /* holds all the rest */
    char *tree;
    char *here; /* the folder in the tree that corresponds to the current one; the root if there is none */
} revision;

bool revision_export(const char *commit, revision *copy, gb_error *error);
void revision_free(revision *copy);

/* A path as git reads it after "REV:": from the root, or failing that from the current folder.
 * NULL if the revision has no such file. The caller frees it. */
char *revision_find(const revision *copy, const char *path);

/* Builds a revision of gridbench itself. Gives the program, which the caller frees; or NULL. */
char *revision_build_program(const revision *copy, gb_error *error);
