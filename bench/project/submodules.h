/* Finds the commits of a repository's submodules, wherever git has put them. */
#pragma once

#include "support/text.h"

/* The folders of objects of every submodule that this clone has or once had, for git_place.objects. With
 * them a commit is found by its id alone, however the submodule was moved or renamed. The caller frees it. */
char *submodules_objects(const char *root);

/* The URL of the submodule that belongs in `folder`, by the nearest .gitmodules above it within `top`; or
 * NULL, as also if its `update` is set to `none`. A relative one is taken from `parent_url`, which is NULL
 * for the repository's own. */
char *submodule_url(const char *root, const char *top, const char *folder, const char *parent_url);

/* Fetches a commit into a scratch repository, and adds that to `*objects`. */
bool submodule_fetch(const char *url, const char *commit, char **objects, gb_error *error);
