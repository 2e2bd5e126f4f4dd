#include "check/shrink.h"

#include "check/shrinker.h"
#include "support/clock.h"

/* With those that its edits bring in. */
static uint32_t features_of(const problem *instance) {
    gb_world *edited = problem_world_at(instance, instance->steps.count, NULL);
    uint32_t features = (edited ? edited : instance->world)->features;
    gb_world_destroy(edited);
    return features;
}

bool shrink(problem *failing, const shrink_plan *plan) {
    shrinker work = {.plan = plan,
                     .failing = failing,
                     .best = raw_from_problem(failing),
                     .allowed_features = features_of(failing) | GB_FOUR_MOVES | plan->may_add,
                     .started_ns = clock_ns()};
    shrink_greedily(&work);
    if (shrink_to_plainer_rules(&work)) shrink_greedily(&work);
    for (bool smaller = true; smaller && !work.out_of_time && raw_cells(&work.best) > SMALL_ENOUGH;) {
        size_t successes = work.successes;
        smaller = shrink_by_search(&work);
        if (work.successes > successes) shrink_greedily(&work);
    }
    raw_free(&work.best);
    return !work.out_of_time;
}
