#include "check/investigate.h"

void failure_investigate(const candidate *solver, const check_options *options, failure *failed,
                         passes_round *quick_round) {
    (void)solver;
    (void)options;
    (void)quick_round;
    failed->cause = text_copy(failure_likely_cause(failed));
}
