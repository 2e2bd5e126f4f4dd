/* Tests guesses at a solver's mistake. */
#pragma once

#include "check/probe.h"

/* What the first guess that held has shown, in a sentence or two that the caller frees. NULL if none held. */
char *find_cause(solver_probe *probe, const failure *failed);
