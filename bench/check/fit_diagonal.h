/* Finds what a solver pays for a diagonal step. */
#pragma once

#include "check/probe.h"

/* A solver that has no diagonal steps would seem to price them at 2, and never to cut a corner. */
bool takes_diagonals(solver_probe *probe);

/* The roundest length that fits its answers, which is the probe's own if that fits. NAN if none does.
 * A mistake in the search can also give a length, so the caller has to try it on other maps. */
double fit_diagonal(solver_probe *probe, const failure *failed);
