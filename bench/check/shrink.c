#include "check/shrink.h"

#include "check/shrinker.h"
#include "support/clock.h"

bool shrinker_try(shrinker *work, sketch attempt) {
    if (seconds_since(work->started_ns) >= work->plan->seconds) work->out_of_time = true;
    problem built = {0};
    bool fails = !work->out_of_time && sketch_build(&attempt, &built) &&
                 (built.world->features & ~work->allowed_features) == 0 &&
                 problem_count_steps(&built, STEP_QUERY) > 0 &&
                 work->plan->still_fails(&built, work->plan->self);
    problem_free(fails ? work->failing : &built);
    sketch_free(fails ? &work->best : &attempt);
    if (!fails) return false;
    *work->failing = built;
    work->best = attempt;
    work->successes++;
    return true;
}

/* With those that its edits bring. */
static uint32_t features_of(const problem *instance) {
    gb_world *edited = NULL;
    if (problem_count_steps(instance, STEP_EDIT) == 0 ||
        gb_world_clone(instance->world, &edited, NULL) != GB_OK)
        return instance->world->features;
    for (size_t index = 0; index < instance->steps.count; index++)
        if (instance->steps.items[index].kind == STEP_EDIT)
            gb_world_edit(edited, instance->steps.items[index].edit, NULL);
    uint32_t features = edited->features;
    gb_world_destroy(edited);
    return features;
}

bool shrink(problem *failing, const shrink_plan *plan) {
    shrinker work = {.plan = plan,
                     .failing = failing,
                     .best = sketch_of(failing),
                     .allowed_features = features_of(failing) | GB_FOUR_MOVES | plan->may_add,
                     .started_ns = clock_ns()};
    shrink_greedily(&work);
    if (shrink_to_plainer_rules(&work)) shrink_greedily(&work);
    for (bool smaller = true; smaller && !work.out_of_time && sketch_cells(&work.best) > SMALL_ENOUGH;) {
        size_t successes = work.successes;
        smaller = shrink_by_search(&work);
        if (work.successes > successes) shrink_greedily(&work);
    }
    sketch_free(&work.best);
    return !work.out_of_time;
}
