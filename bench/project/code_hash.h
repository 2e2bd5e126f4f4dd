/* What a solver really runs, so that a duel can tell when two revisions gave it the same code. */
#pragma once

#include "isolate/candidate.h"

/* A hash of its library, and of each file in its tree that it opens to answer one small query. It leaves
 * out debugging data and the name of the folder that it was built in. False if that cannot be told. */
bool solver_code_hash(const candidate *solver, uint64_t *hash);
