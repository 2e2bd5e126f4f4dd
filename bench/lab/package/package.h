/* A lab, packed for a grading service. Neither form holds the model solution. */
#pragma once

#include "lab/cases.h"

/* A Gradescope autograder: the grader's sources, the lab, and the seed of its hidden cases. */
bool package_for_gradescope(const lab *assignment, uint64_t seed, const char *archive, gb_error *error);

/* For a program task, the parts of a Kattis problem that judge it: output_validators/NAME/validate.c,
 * and each case in data/secret. The folder must not exist yet. */
bool package_for_kattis(const case_set *set, const char *folder, gb_error *error);
