/* Finds what a solver pays for a diagonal step. */
#pragma once

#include "check/probe.h"

/* A solver that has no diagonal steps would seem to price them at 2, and never to cut a corner. */
bool takes_diagonals(solver_probe *probe);

typedef struct {
    double length; /* the roundest that fits, which is the probe's own if that fits; NAN if none does */
    enum { FIT_TO_COSTS, FIT_TO_WALLS, FIT_TO_BOTH, FIT_REPORTED } evidence;
} diagonal_fit;

/* A search that is not exact also changes its choice at some length, so the caller has to try the length on
 * other maps. */
diagonal_fit fit_diagonal(solver_probe *probe, const failure *failed);
