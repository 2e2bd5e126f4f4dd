/* auto's choice for a map of corridors.
 *
 * Folding them usually wins, but a seam, a loop or a corner that may be cut can turn that round, and no
 * sample of cells shows it. So each search answers some trial queries, and the one that works least is kept.
 */
#include <gridbench/world.h>

#include "solvers/auto/choice.h"
#include "solvers/auto/trial.h"
#include "solvers/stages.h"

typedef struct contest {
    gb_trial trial;
    const gb_solver *best;
    double least_work;
} contest;

static gb_status enter(contest *so_far, const gb_inner *inner) {
    double work;
    gb_status status = gb_trial_run(&so_far->trial, inner, gb_prices_of(inner), so_far->least_work, &work);
    if (status != GB_OK || work >= so_far->least_work) return status;
    so_far->best = inner->solver;
    so_far->least_work = work;
    return GB_OK;
}

/* Both searches work on the one folded graph. */
static gb_status enter_folded(contest *so_far, gb_inner folded) {
    gb_status status = enter(so_far, &folded);
    folded.solver = &gb_contracted_astar;
    bool is_exact = gb_heuristic_is_admissible(folded.world, folded.world->rules.heuristic);
    return status == GB_OK && is_exact ? enter(so_far, &folded) : status;
}

static gb_status enter_unfolded(contest *so_far, const gb_solver *solver, const gb_context *context) {
    if (!gb_supports(solver, context->world, GB_TASK_PATHS)) return GB_OK;
    gb_inner inner;
    gb_status status = gb_inner_prepare(&inner, solver, context->world, context->allocator);
    if (status == GB_OK) status = enter(so_far, &inner);
    gb_inner_release(&inner, context->allocator);
    return status;
}

static gb_status prepare(gb_context *context) {
    const gb_world *world = context->world;
    gb_status status = gb_stages_prepare(context, (gb_stage_plan){.first = gb_choose_nearby(world),
                                                                  .reach = GB_NEAR,
                                                                  .work_limit = GB_NEAR_WORK,
                                                                  .last = &gb_contracted_dijkstra});
    if (status != GB_OK) return status;
    gb_stages *stages = context->prepared;
    contest so_far = {gb_trial_draw(context, GB_ANY_PAIRS), stages->last.solver, INFINITY};
    status = enter_folded(&so_far, stages->last);
    stages->last.solver = so_far.best;

    const gb_solver *usual = gb_choose_search(world);
    const gb_solver *others[] = {&gb_twoway_bfs, &gb_bucket_astar, &gb_bucket_dijkstra};
    /* Where BFS will do, it is always faster than the buckets. */
    size_t count = gb_supports(&gb_twoway_bfs, world, GB_TASK_PATHS) ? 1 : sizeof others / sizeof *others;
    if (status == GB_OK) status = enter_unfolded(&so_far, usual, context);
    for (size_t i = 0; status == GB_OK && i < count; i++)
        if (others[i] != usual) status = enter_unfolded(&so_far, others[i], context);
    if (status != GB_OK || so_far.best == stages->last.solver) return status;
    return gb_stages_prepare(context, (gb_stage_plan){.last = so_far.best});
}

const gb_solver gb_corridor_search = {
    GB_SOLVER_HEADER,
    .name = "corridors+auto",
    .representation = "auto",
    .search = "auto",
    .summary = "A search on folded corridors, unless another does better on trial queries",
    .features = ALL_FEATURES & ~GB_LAYERED,
    .prepare = prepare,
    .update = gb_stages_update,
    GB_STAGE_HOOKS,
};
