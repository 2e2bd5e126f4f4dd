#include "solvers/auto/trial.h"

#include "solvers/auto/choice.h"
#include "solvers/auto/survey.h"
#include "solvers/stages.h"

enum { MAX_DRAWS = 4096 };
/* On a larger map a far query takes long, and the gaps between solvers are wider. */
enum { MAX_CELLS_FOR_ALL_TRIALS = 1024 * 1024, FEW_TRIALS = 6 };

/* Fitted to the times of `bench --per-query`; those of the buckets are for the thin fronts of corridors and
 * near ends. */
static const gb_work_prices *listed_prices(const gb_solver *solver) {
    static const struct {
        const gb_solver *solver;
        gb_work_prices prices;
    } table[] = {
        {&gb_tiled_astar, {250, 4, 1, 0, 14.5}},
        {&gb_jps, {150, 1, 55, 20, 1}},
        {&gb_twoway_bfs, {0, 0, 0, 12, 0}},
        {&gb_bucket_astar, {300, 30, 28, 12, 0}},
        {&gb_bucket_dijkstra, {550, 25, 24, 0, 0.8}},
        {&gb_contracted_astar, {400, 3, 8.5, 10, 9.3}},
        {&gb_contracted_dijkstra, {800, 2.5, 0, 22.5, 5.4}},
        {&gb_subgoal_graph, {50, 1, 22.5, 17, 0}},
        {&gb_cell_hierarchy, {0, 1.5, 0, 48, 0}},
    };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (table[i].solver == solver) return &table[i].prices;
    return NULL;
}

gb_work_prices gb_prices_of(const gb_inner *inner) {
    if (inner->solver == &gb_corridor_search) inner = &((const gb_stages *)inner->prepared)->last;
    const gb_work_prices *listed = listed_prices(inner->solver);
    if (listed) return *listed;
    /* The others are linked-astar and its parts, whose walks are by tiled-astar or jps. */
    gb_work_prices of_walks = *listed_prices(inner->world->rules.moves == 8 ? &gb_jps : &gb_tiled_astar);
    of_walks.query += 600;
    return of_walks;
}

gb_trial gb_trial_draw(const gb_context *context, gb_trial_kind kind) {
    const gb_world *world = context->world;
    gb_trial trial = {.allocator = context->allocator, .is_near = kind == GB_NEAR_PAIRS};
    int32_t reach = trial.is_near ? GB_NEAR / 2 : GB_MAX_SIDE;
    size_t draws = gb_cell_count(world) < MAX_DRAWS ? gb_cell_count(world) : MAX_DRAWS;
    size_t wanted =
        !trial.is_near && gb_cell_count(world) > MAX_CELLS_FOR_ALL_TRIALS ? FEW_TRIALS : GB_TRIALS;
    for (uint32_t draw = 1; draw <= draws && trial.count < wanted; draw++) {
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
    for (size_t i = 0; status == GB_OK && i < trial->count && total <= enough * (double)trial->count; i++) {
        gb_observer observer = {0};
        gb_attempt attempt = gb_attempt_in_full(trial->queries[i], &observer);
        if (trial->is_near) attempt.cost_limit = 2 * GB_NEAR * inner->world->greatest_cost;
        status = gb_inner_attempt(inner, &scratch, trial->allocator, &attempt, &path);
        if (path.length == 0 || (trial->is_near && path.length > GB_NEAR)) continue;
        gb_counters counted = observer.counters;
        total += prices.query + prices.step * (double)path.length +
                 prices.expanded * (double)counted.expanded + prices.reached * (double)counted.reached +
                 prices.scanned * (double)counted.scanned;
        routes++;
    }
    *work = routes > 0 ? total / routes : 0;
    gb_release(trial->allocator, path.cells);
    gb_inner_release_scratch(&scratch, trial->allocator);
    return status;
}
