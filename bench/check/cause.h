/* From a symptom to the mistake that most often lies behind it. */
#pragma once

#include "check/finding.h"
#include "workload/problem.h"

/* A sentence or two. The problem should be shrunk, since what could not be taken away is the clue. */
const char *likely_cause(const finding *found, const problem *shrunk);
