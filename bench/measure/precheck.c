#include "measure/schedule.h"

#include "check/check.h"

#define PRECHECK_SECONDS 0.3
enum { PRECHECK_CELLS = 1 << 10 };

/* Time and memory are for the sweep's own limits to judge, and a leak changes no answer. */
static bool is_about_resources(const finding *found) {
    return finding_is_in(found, FINDING_KINDS(FINDING_HANG, FINDING_MEMORY, FINDING_LEAK));
}

static bool passes(const plan_solver *entry, const runner_options *running, gb_error *error) {
    check_options options = {.running = *running,
                             .seed = 1,
                             .depth = DEPTH_BRIEF,
                             .seconds = PRECHECK_SECONDS,
                             .max_cells = PRECHECK_CELLS};
    check_result result;
    /* A solver that cannot be run, or declines every case, is dealt with when it meets a workload. */
    check_generated(entry->solver, &options, &result, NULL);
    const finding *found = result.failed ? &result.failed->seen.found : NULL;
    bool passed = !found || is_about_resources(found);
    if (!passed)
        gb_fail(error, GB_INVALID,
                "%s is wrong on a %dx%d map of the check that comes before timing: %s (%s)\n"
                "A wrong solver is not timed. `gridbench check` shows the map.",
                entry->name, result.failed->found_rows, result.failed->found_cols, found->sentence,
                finding_kind_name(found->kind));
    check_result_free(&result);
    return passed;
}

sweep_outcome precheck_solvers(const bench_plan *plan, gb_error *error) {
    for (size_t i = 0; i < plan->solvers.count; i++) {
        const plan_solver *entry = &plan->solvers.items[i];
        bool is_ours = entry->solver->kind == CANDIDATE_BUILT_IN || entry->is_peer;
        if (!is_ours && !passes(entry, &plan->running, error)) return SWEEP_FOUND_WRONG;
    }
    return SWEEP_DONE;
}
