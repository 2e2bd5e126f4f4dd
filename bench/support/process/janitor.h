/* A small process that outlives this one just long enough to clear up after it. It learns of our end
 * from a socket that closes, so even SIGKILL leaves nothing behind. */
#pragma once

#include <sys/types.h>

#include "support/fail.h"

/* Starts it, unless it is running. */
bool janitor_hire(gb_error *error);

/* "NAME=value", unique to this run. It is put in every child's environment, and is how the janitor
 * knows a descendant that has left its process group. */
const char *janitor_mark(void);

/* These two surround the start of a child, and hold off signals until the janitor knows of it. */
void janitor_begin_start(void);
void janitor_end_start(void);

/* Called by the child itself before its exec, so that there is no moment when it is unknown. */
void janitor_watch_group(pid_t group);
void janitor_forget_group(pid_t group);

void janitor_watch_folder(const char *path);

/* Never returns once this program is being interrupted: the children that are then killed must not
 * be reported as having crashed. */
void janitor_halt_if_leaving(void);
