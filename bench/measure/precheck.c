#include "measure/schedule.h"

#include "check/check.h"

#define PRECHECK_SECONDS 0.3
enum { PRECHECK_CELLS = 1 << 10 };

/* Time and memory are for the sweep's own limits to judge, and a leak changes no answer. */
static bool is_about_resources(const finding *found) {
    return finding_is_in(found, FINDING_KINDS(FINDING_HANG, FINDING_MEMORY, FINDING_LEAK));
}

static const workload *first_workload_of(const bench_plan *plan, size_t solver) {
    for (size_t position = 0; position < plan->setups.count; position++) {
        const workload_setup *setup = &plan->setups.items[position];
        for (size_t i = 0; i < setup->entries.count; i++)
            if (setup->entries.items[i].solver == solver) return &plan->workloads.items[position];
    }
    return NULL;
}

/* A library may have only one way to price a step or to pass a corner, so those rules of a workload are kept.
 * The check varies the others. */
static rule_choices rules_for(const bench_plan *plan, size_t solver) {
    const workload *planned = first_workload_of(plan, solver);
    rule_choices kept = {0};
    if (planned) {
        rule_choices all = planned->stored.world ? world_rule_choices(planned->stored.world, false)
                                                 : rule_choices_with(&planned->rules, NULL);
        kept.values = all.values;
        kept.given[RULE_DIAGONAL_COST] = all.given[RULE_DIAGONAL_COST];
        kept.given[RULE_PRICING] = all.given[RULE_PRICING];
        kept.given[RULE_CUT_CORNERS] =
            all.given[RULE_CUT_CORNERS] && all.given[RULE_MOVES] && all.values.moves == 8;
        rule_choices_free(&all);
    }
    return rule_choices_with(&kept, plan->solvers.items[solver].solver->rules);
}

static bool passes(const bench_plan *plan, size_t solver, gb_error *error) {
    const plan_solver *entry = &plan->solvers.items[solver];
    check_options options = {.running = plan->running,
                             .rules = rules_for(plan, solver),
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
    rule_choices_free(&options.rules);
    return passed;
}

sweep_outcome precheck_solvers(const bench_plan *plan, gb_error *error) {
    for (size_t i = 0; i < plan->solvers.count; i++) {
        const plan_solver *entry = &plan->solvers.items[i];
        bool is_ours = entry->solver->kind == CANDIDATE_BUILT_IN || entry->is_peer;
        if (!is_ours && !passes(plan, i, error)) return SWEEP_FOUND_WRONG;
    }
    return SWEEP_DONE;
}
