/* Guesses the mistake behind a finding. */
#pragma once

#include "check/finding.h"
#include "workload/problem.h"

/* A sentence or two. The problem should be shrunk, since the guess rests on what shrinking left in it. */
const char *likely_cause(const finding *found, const problem *shrunk);
