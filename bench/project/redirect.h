/* An absolute path into the repository would give every revision today's code. These functions point each
 * such path in a text at the revision's copy, by whatever link the path reaches the repository. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *root, *copy; /* both NULL if there is no copy, and so nothing to change */
    const char *revision;    /* its name, for a warning */
} redirection;

/* Each returns a new text, which the caller frees; or NULL for NULL. */

/* Every path, so that a build writes nothing into the working tree. */
char *redirect_build(const redirection *to, const char *command);
/* After the build, a path that the copy lacks is left as it is, with a warning: it may be a tool or a
 * library that git does not track. */
char *redirect_command(const redirection *to, const char *command);
char *redirect_path(const redirection *to, const char *path);
char *redirect_flags(const redirection *to, const char *flags);
