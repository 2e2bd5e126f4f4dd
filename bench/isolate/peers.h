/* Other libraries' solvers, which the build makes into plug-ins that go by name. */
#pragma once

#include "support/text.h"

/* The plug-in's file, which the caller frees; or NULL if no such peer was built. */
char *peer_path(const char *name);

/* The gridbench that is started as a worker: this program, or the one in $GRIDBENCH_WORKER. */
char *worker_program(void);
