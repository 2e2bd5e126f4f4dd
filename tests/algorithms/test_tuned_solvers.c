/* The tiled, bucket and two-way solvers against the reference search, on both processor paths. */
#include "testing.h"

#include <gridbench/meter.h>
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>
#include <string.h>

#include "solver_set.h"

static const char *const solver_names[] = {"tiled-astar",  "tiled-bfs",  "bucket-dijkstra",
                                           "bucket-astar", "twoway-bfs", NULL};

typedef enum {
    UNIT,
    DIGITS,
    WITH_ZEROS,
    FRACTIONS,
    NEAR_TIES,
    EXTREMES,
    MOSTLY_EXPENSIVE,
    COST_KINDS
} cost_kind;

typedef struct {
    int32_t rows, cols;
    double walls;
    cost_kind costs;
} terrain;

static double draw_cost(rng *random, cost_kind kind) {
    static const double extremes[] = {0, 5e-324, 1e-300, 1e-9, 1, 1e15, 1e300};
    switch (kind) {
    case DIGITS: return rng_between(random, 1, 9);
    case WITH_ZEROS: return rng_between(random, 0, 2);
    case FRACTIONS: return rng_unit(random);
    case NEAR_TIES: return 1 + rng_unit(random) * 1e-5;
    case EXTREMES: return extremes[rng_below(random, COUNT_OF(extremes))];
    case MOSTLY_EXPENSIVE: return rng_chance(random, 0.97) ? 1e6 : 1e-3;
    default: return 1;
    }
}

static gb_world *make_world(rng *random, terrain layout, gb_rules rules) {
    gb_world *world;
    assert_int_equal(gb_world_create(layout.rows, layout.cols, &world, NULL), GB_OK);
    uint8_t *tiles = gb_world_draft_tiles(world);
    double *costs = gb_world_draft_costs(world);
    for (size_t index = 0; index < gb_cell_count(world); index++) {
        tiles[index] = rng_chance(random, layout.walls) ? GB_TILE_WALL : GB_TILE_OPEN;
        costs[index] = tiles[index] == GB_TILE_WALL ? 1 : draw_cost(random, layout.costs);
    }
    assert_int_equal(gb_world_commit(world, NULL), GB_OK);
    assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);
    return world;
}

static gb_rules rules_with(int32_t moves, gb_corners corners, gb_objective objective) {
    gb_rules rules = gb_default_rules();
    rules.moves = moves;
    rules.corners = corners;
    rules.objective = objective;
    return rules;
}

static void check_field(solver_set *all, const gb_field_query *query) {
    size_t cells = gb_cell_count(all->world);
    double *expected = must_allocate(2 * cells, sizeof *expected), *distances = expected + cells;
    reference_field(all->truth, query, expected);
    for (size_t i = 0; i < all->count; i++) {
        finding found;
        if (!gb_pathfinder_solver(all->finders[i])->field) continue;
        memset(distances, 0xFF, cells * sizeof *distances);
        assert_int_equal(gb_pathfinder_field(all->finders[i], query, distances, NULL), GB_OK);
        if (!judge_field(all->world, distances, expected, &found)) fail_with_finding(all, i, &found);
    }
    free(expected);
}

static void check_at_random(rng *random, solver_set *all, int routes) {
    check_random_routes(random, all, routes);
    gb_cell sources[4];
    for (size_t i = 0; i < COUNT_OF(sources); i++) sources[i] = any_cell(random, all->world);
    size_t count = rng_below(random, COUNT_OF(sources) + 1);
    check_field(all, &(gb_field_query){sources, count, (gb_direction)rng_below(random, 2)});
}

static void check_world(rng *random, gb_world *world, int routes) {
    solver_set all;
    solver_set_open(&all, world, solver_names);
    gb_cell first = {0, 0}, last = {world->rows - 1, world->cols - 1};
    check_route(&all, (gb_query){first, last});
    check_at_random(random, &all, routes);
    check_route(&all, (gb_query){last, first});
    check_field(&all, &(gb_field_query){&first, 1, GB_FROM_SOURCES});
    solver_set_close(&all);
}

static void sizes_around_the_edges_of_tiles(void **state) {
    (void)state;
    static const int32_t sides[] = {1, 2, 3, 15, 16, 17, 31, 32, 33, 49, 64, 65};
    static const double walls[] = {0, 0.2, 0.36};
    rng random = rng_create(1, 0);
    for (size_t r = 0; r < COUNT_OF(sides); r++)
        for (size_t c = 0; c < COUNT_OF(sides); c++)
            for (size_t w = 0; w < COUNT_OF(walls); w++)
                check_world(
                    &random,
                    make_world(&random, (terrain){sides[r], sides[c], walls[w], UNIT}, gb_default_rules()),
                    8);
}

static void every_kind_of_cost_under_every_rule(void **state) {
    (void)state;
    rng random = rng_create(2, 0);
    for (cost_kind costs = UNIT; costs < COST_KINDS; costs++) {
        for (int trial = 0; trial < 90; trial++) {
            gb_objective objective = trial % 5 ? GB_MINIMIZE_COST : GB_MINIMIZE_MOVES;
            gb_rules rules = trial % 4 == 3 ? rules_with(4, GB_CORNERS_NEVER, objective)
                                            : rules_with(8, trial % 4, objective);
            if (trial >= 60) draw_price_rules(&random, &rules);
            int32_t rows = rng_between(&random, 1, 48), cols = rng_between(&random, 1, 48);
            check_world(&random, make_world(&random, (terrain){rows, cols, trial % 3 * 0.18, costs}, rules),
                        5);
        }
    }
}

static void the_longest_sides(void **state) {
    (void)state;
    static const terrain layouts[] = {
        {1, GB_MAX_SIDE, 0, UNIT}, {GB_MAX_SIDE, 1, 0, UNIT}, {GB_MAX_SIDE, 2, 0, DIGITS}};
    rng random = rng_create(3, 0);
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        check_world(&random, make_world(&random, layouts[i], gb_default_rules()), 1);
}

/* Tiles become active again and again, and the larger map has more levels than the planes of a field can
 * number. */
static void a_winding_corridor(void **state) {
    (void)state;
    rng random = rng_create(4, 0);
    for (int upright = 0; upright < 2; upright++) {
        int32_t side = upright ? 71 : 531;
        gb_world *world = make_world(&random, (terrain){side, side, 0, UNIT}, gb_default_rules());
        for (int32_t line = 1; line < side; line += 2) {
            for (int32_t along = line / 2 % 2; along < side - 1 + line / 2 % 2; along++)
                assert_int_equal(
                    gb_world_block(world, upright ? (gb_cell){along, line} : (gb_cell){line, along}, NULL),
                    GB_OK);
        }
        check_world(&random, world, upright ? 20 : 0);
    }
}

/* The last counts are more edits between two queries than the tiles' edit log holds. */
static void answers_follow_edits(void **state) {
    (void)state;
    static const int edit_counts[] = {1, 1, 2, 5, 63, 64, 65, 300};
    rng random = rng_create(5, 0);
    for (int trial = 0; trial < 12; trial++) {
        cost_kind costs = trial % 2 ? UNIT : WITH_ZEROS;
        gb_rules rules = trial % 3 ? gb_default_rules() : rules_with(8, trial / 3 % 3, GB_MINIMIZE_COST);
        solver_set all;
        solver_set_open(&all, make_world(&random, (terrain){35, 50, 0.25, costs}, rules), solver_names);
        for (size_t round = 0; round < COUNT_OF(edit_counts); round++) {
            for (int i = 0; i < edit_counts[round]; i++) {
                gb_edit edit = {.cell = any_cell(&random, all.world)};
                edit.tile = rng_chance(&random, 0.3) ? GB_TILE_WALL : GB_TILE_OPEN;
                edit.cost = draw_cost(&random, costs);
                assert_int_equal(gb_world_edit(all.world, edit, NULL), GB_OK);
                for (size_t f = 0; f < all.count; f++)
                    assert_int_equal(gb_pathfinder_update(all.finders[f], edit.cell, NULL), GB_OK);
            }
            check_at_random(&random, &all, 4);
        }
        solver_set_close(&all);
    }
}

typedef struct {
    const gb_world *world;
    bool *reached;
    uint64_t reaches, expansions;
} event_tally;

static void note_event(void *self, const gb_event *event) {
    event_tally *seen = self;
    assert_true(gb_is_open(seen->world, event->state.cell));
    if (event->kind == GB_EVENT_EXPAND) {
        assert_true(seen->reached[gb_index(seen->world, event->state.cell)]);
        seen->expansions++;
        return;
    }
    gb_cell cell = event->state.cell, parent = event->parent.cell;
    assert_true(abs(cell.row - parent.row) + abs(cell.col - parent.col) == (event->cost > 0));
    seen->reached[gb_index(seen->world, cell)] = true;
    assert_true(seen->reached[gb_index(seen->world, parent)]);
    seen->reaches++;
}

static void observing_changes_nothing_and_events_match_counters(void **state) {
    (void)state;
    rng random = rng_create(6, 0);
    solver_set all;
    solver_set_open(&all, make_world(&random, (terrain){60, 45, 0.3, UNIT}, gb_default_rules()),
                    solver_names);
    gb_path plain = gb_path_create(), observed = gb_path_create();
    for (size_t trial = 0; trial < 20 * all.count; trial++) {
        gb_query query = {.start = any_cell(&random, all.world)};
        query.goal = any_cell(&random, all.world);
        event_tally seen = {.world = all.world,
                            .reached = must_allocate(gb_cell_count(all.world), sizeof(bool))};
        gb_observer observer = {.on_event = note_event, .self = &seen};
        assert_int_equal(
            gb_pathfinder_observe(all.finders[trial % all.count], query, &observed, &observer, NULL), GB_OK);
        assert_int_equal(gb_pathfinder_solve(all.finders[trial % all.count], query, &plain, NULL), GB_OK);
        assert_same_path(&plain, &observed);
        assert_int_equal(seen.reaches, observer.counters.reached);
        assert_int_equal(seen.expansions, observer.counters.expanded);
        for (size_t i = 0; i < plain.length; i++)
            assert_true(seen.reached[gb_index(all.world, plain.cells[i])]);
        free(seen.reached);
    }
    gb_path_destroy(&plain);
    gb_path_destroy(&observed);
    solver_set_close(&all);
}

static void work_depends_on_the_query_and_not_on_the_map(void **state) {
    (void)state;
    rng random = rng_create(7, 0);
    gb_world *small = make_world(&random, (terrain){64, 64, 0, UNIT}, gb_default_rules());
    gb_world *large = make_world(&random, (terrain){600, 600, 0, UNIT}, gb_default_rules());
    for (size_t i = 0; solver_names[i]; i++) {
        gb_query nearby = {{20, 20}, {25, 27}};
        gb_counters in_small = work_for(solver_names[i], small, nearby),
                    in_large = work_for(solver_names[i], large, nearby);
        assert_true(in_small.expanded > 0);
        assert_memory_equal(&in_small, &in_large, sizeof in_small);
    }
    /* Every cell ties here, and A* must not try them all. */
    gb_query across = {{0, 0}, {599, 599}};
    assert_true(work_for("tiled-astar", large, across).expanded < gb_cell_count(large) / 8);
    assert_true(work_for("bucket-astar", large, across).expanded < gb_cell_count(large) / 8);
    assert_int_equal(gb_world_block(large, (gb_cell){598, 599}, NULL), GB_OK);
    assert_int_equal(gb_world_block(large, (gb_cell){599, 598}, NULL), GB_OK);
    assert_true(work_for("tiled-astar", large, (gb_query){{500, 500}, {599, 599}}).expanded <
                gb_cell_count(large) / 8);
    assert_true(work_for("twoway-bfs", large, across).expanded < 10);
    gb_world_destroy(small);
    gb_world_destroy(large);
}

/* Sums of 0.1 are not exact, and the error grows with the length of the route. */
static void ties_hold_on_a_long_route(void **state) {
    (void)state;
    rng random = rng_create(9, 0);
    gb_world *world = make_world(&random, (terrain){300, 6000, 0, UNIT},
                                 rules_with(8, GB_CORNERS_ALWAYS, GB_MINIMIZE_COST));
    double *costs = gb_world_draft_costs(world);
    for (size_t index = 0; index < gb_cell_count(world); index++) costs[index] = 0.1;
    assert_int_equal(gb_world_commit(world, NULL), GB_OK);
    assert_true(work_for("bucket-astar", world, (gb_query){{3, 5}, {200, 5999}}).expanded <
                gb_cell_count(world) / 8);
    gb_world_destroy(world);
}

/* Rare cheap cells are not sampled, so the buckets are far too wide for a corner that is full of them. */
static void buckets_that_are_too_wide_do_not_multiply_the_work(void **state) {
    (void)state;
    rng random = rng_create(8, 0);
    gb_world *world = make_world(&random, (terrain){400, 400, 0, DIGITS},
                                 rules_with(8, GB_CORNERS_NEVER, GB_MINIMIZE_COST));
    for (int32_t row = 0; row < 60; row++)
        for (int32_t col = 0; col < 60; col++)
            assert_int_equal(gb_world_set_cost(world, (gb_cell){row, col}, rng_unit(&random) * 1e-6, NULL),
                             GB_OK);
    gb_query query = {{0, 0}, {59, 59}};
    assert_true(work_for("bucket-dijkstra", world, query).expanded < UINT64_C(4) * 60 * 60);
    assert_true(work_for("bucket-astar", world, query).expanded < UINT64_C(4) * 60 * 60);
    solver_set all;
    solver_set_open(&all, world, solver_names);
    check_route(&all, query);
    solver_set_close(&all);
}

static void a_cost_past_the_largest_double_is_an_error(void **state) {
    (void)state;
    rng random = rng_create(9, 0);
    gb_world *world = make_world(&random, (terrain){1, 4, 0, UNIT}, gb_default_rules());
    for (int32_t col = 0; col < 4; col++)
        assert_int_equal(gb_world_set_cost(world, (gb_cell){0, col}, 1e308, NULL), GB_OK);
    solver_set all;
    solver_set_open(&all, world, solver_names);
    gb_path path = gb_path_create();
    for (size_t i = 0; i < all.count; i++)
        assert_int_equal(gb_pathfinder_solve(all.finders[i], (gb_query){{0, 0}, {0, 3}}, &path, NULL),
                         GB_TOO_LARGE);
    check_route(&all, (gb_query){{0, 0}, {0, 1}});
    gb_path_destroy(&path);
    solver_set_close(&all);
}

static void a_query_that_runs_out_of_memory_spoils_no_other(void **state) {
    (void)state;
    rng random = rng_create(10, 0);
    solver_set all;
    solver_set_open(&all, make_world(&random, (terrain){150, 150, 0, DIGITS}, gb_default_rules()),
                    solver_names);
    gb_query across = {{0, 0}, {149, 149}};
    gb_path path = gb_path_create();
    check_route(&all, (gb_query){{0, 0}, {0, 0}});
    all.meter.budget = all.meter.held;
    for (size_t i = 0; i < all.count; i++)
        assert_int_equal(gb_pathfinder_solve(all.finders[i], across, &path, NULL), GB_NO_MEMORY);
    all.meter.budget = GB_NO_BUDGET;
    check_route(&all, across);
    gb_path_destroy(&path);
    solver_set_close(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_around_the_edges_of_tiles),
        cmocka_unit_test(every_kind_of_cost_under_every_rule),
        cmocka_unit_test(the_longest_sides),
        cmocka_unit_test(a_winding_corridor),
        cmocka_unit_test(answers_follow_edits),
        cmocka_unit_test(observing_changes_nothing_and_events_match_counters),
        cmocka_unit_test(work_depends_on_the_query_and_not_on_the_map),
        cmocka_unit_test(ties_hold_on_a_long_route),
        cmocka_unit_test(buckets_that_are_too_wide_do_not_multiply_the_work),
        cmocka_unit_test(a_cost_past_the_largest_double_is_an_error),
        cmocka_unit_test(a_query_that_runs_out_of_memory_spoils_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
