#include "solvers/auto/trial.h"

#include "solvers/auto/survey.h"

enum { MAX_DRAWS = 4096 };

gb_trial gb_trial_draw(const gb_context *context, int32_t reach) {
    const gb_world *world = context->world;
    gb_trial trial = {.allocator = context->allocator};
    size_t draws = gb_cell_count(world) < MAX_DRAWS ? gb_cell_count(world) : MAX_DRAWS;
    for (uint32_t draw = 1; draw <= draws && trial.count < GB_TRIALS; draw++) {
        /* Squaring breaks the even steps of the sample, which would give every query the same shape. */
        gb_cell start = gb_sampled_cell(world, draw), far = gb_sampled_cell(world, 7919 * draw * draw);
        gb_cell goal = {start.row + (far.row - start.row) % (reach + 1),
                        start.col + (far.col - start.col) % (reach + 1)};
        if (gb_is_open(world, start) && gb_is_open(world, goal))
            trial.queries[trial.count++] = (gb_query){start, goal};
    }
    return trial;
}

gb_status gb_trial_run(const gb_trial *trial, const gb_inner *inner, gb_work_prices prices, double enough,
                       double *work) {
    gb_inner_scratch scratch = {0};
    gb_path path = gb_path_from(trial->allocator);
    gb_status status = gb_inner_prepare_scratch(inner, &scratch, trial->allocator);
    double total = 0, routes = 0;
    for (size_t i = 0; status == GB_OK && i < trial->count && total <= enough * GB_TRIALS; i++) {
        gb_observer observer = {0};
        gb_attempt attempt = gb_attempt_in_full(trial->queries[i], &observer);
        status = gb_inner_attempt(inner, &scratch, trial->allocator, &attempt, &path);
        if (path.length == 0) continue;
        gb_counters counted = observer.counters;
        total += prices.expanded * (double)counted.expanded + prices.reached * (double)counted.reached +
                 prices.scanned * (double)counted.scanned;
        routes++;
    }
    *work = routes > 0 ? total / routes : 0;
    gb_release(trial->allocator, path.cells);
    gb_inner_release_scratch(&scratch, trial->allocator);
    return status;
}
