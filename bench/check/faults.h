/* Sorts the failures of a check that kept going into different faults. */
#pragma once

#include "check/failure.h"
#include "check/symptom.h"

enum { MAX_SYMPTOMS = 40 };

/* What the shrunk failure needs in order to show. It may run the solver once more. */
symptom failure_symptom(const candidate *solver, const check_options *options, const failure *failed);

/* Each failure has the symptom at its own index. Sets `shown_as` to the index of the failure that stands
 * for the same fault: its own, if it is the best example of that fault. It may run the solver. */
void group_by_fault(const candidate *solver, const check_options *options, failure *const *failures,
                    const symptom_list *symptoms, size_t *shown_as);

/* Whether the same options account for both, once they have been investigated. */
bool have_same_suggestion(const failure *a, const failure *b);
