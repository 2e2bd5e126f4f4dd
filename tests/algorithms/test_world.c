#include "testing.h"

#include <gridbench/meter.h>
#include <gridbench/pathfinder.h>
#include <string.h>

#include "workload/problem.h"

#define assert_refused(call, expected, words)          \
    do {                                               \
        assert_int_equal(call, expected);              \
        assert_non_null(strstr(error.message, words)); \
    } while (0)

static void sizes_past_the_limits_are_refused(void **state) {
    (void)state;
    gb_world *world;
    gb_error error;
    assert_refused(gb_world_create(0, 5, &world, &error), GB_INVALID, "at least one row");
    assert_refused(gb_world_create(1, 65536, &world, &error), GB_TOO_LARGE, "65,535");
    assert_refused(gb_world_create(16385, 16384, &world, &error), GB_TOO_LARGE, "2^28");
    assert_null(world);
    assert_int_equal(gb_check_size(16384, 16384, NULL), GB_OK);
}

static void a_refused_change_leaves_the_world_as_it_was(void **state) {
    (void)state;
    problem instance = problem_from_rows("S.#/..G");
    gb_world *world = instance.world;
    uint64_t before = problem_fingerprint(&instance);
    gb_error error;
    gb_rules rules = gb_default_rules();
    rules.energy = rules.breaks = 1 << 20;
    assert_refused(gb_world_set_rules(world, &rules, &error), GB_TOO_LARGE, "2^31 states");
    rules = gb_default_rules();
    rules.order[0] = 'D';
    assert_refused(gb_world_set_rules(world, &rules, &error), GB_INVALID, "order");
    rules = gb_default_rules();
    gb_rules_set_diagonal_cost(&rules, NAN);
    assert_refused(gb_world_set_rules(world, &rules, &error), GB_INVALID, "from 1 to 2");
    rules = gb_default_rules();
    rules.pricing = GB_PRICING_AREA + 1;
    assert_refused(gb_world_set_rules(world, &rules, &error), GB_INVALID, "pricing");
    assert_refused(gb_world_set_cost(world, (gb_cell){0, 0}, -1, &error), GB_INVALID, "at least 0");
    assert_refused(gb_world_set_cost(world, (gb_cell){0, 0}, NAN, &error), GB_INVALID, "finite");
    assert_refused(gb_world_set_cost(world, (gb_cell){0, 2}, 3, &error), GB_INVALID, "wall");
    assert_refused(gb_world_block(world, (gb_cell){2, 0}, &error), GB_INVALID, "off the map");
    assert_refused(gb_world_edit(world, (gb_edit){{0, 0}, 3, 1}, &error), GB_INVALID, "unknown tile");
    assert_refused(gb_world_add_teleporter(world, (gb_teleporter){{0, 0}, {1, 1}, -2}, &error), GB_INVALID,
                   "price");
    assert_int_equal(problem_fingerprint(&instance), before);
    assert_int_equal(world->features, GB_FOUR_MOVES);
    problem_free(&instance);
}

static void a_world_stores_costs_only_while_it_has_some(void **state) {
    (void)state;
    problem instance = problem_from_rows("...");
    gb_world *world = instance.world;
    assert_null(world->costs);
    gb_world_set_cost(world, (gb_cell){0, 1}, 0.5, NULL);
    assert_int_equal(world->features, GB_FOUR_MOVES | GB_COSTS | GB_FRACTIONAL_COSTS);
    assert_true(world->least_cost == 0.5);
    gb_world_block(world, (gb_cell){0, 1}, NULL);
    gb_world_unblock(world, (gb_cell){0, 1}, NULL);
    gb_world_commit(world, NULL);
    assert_null(world->costs);
    assert_int_equal(world->features, GB_FOUR_MOVES);
    problem_free(&instance);
}

static void addresses_wrap_on_a_torus_and_self_loops_are_not_edges(void **state) {
    (void)state;
    problem instance = problem_from_rows(".....");
    gb_rules rules = gb_default_rules();
    rules.torus = true;
    gb_world_set_rules(instance.world, &rules, NULL);
    gb_cell cell = {INT32_MIN, -1};
    assert_int_equal(gb_world_locate(instance.world, &cell, NULL), GB_OK);
    assert_true(gb_same_cell(cell, (gb_cell){0, 4}));
    gb_neighbor neighbors[4];
    assert_int_equal(gb_world_neighbors(instance.world, cell, neighbors, 4), 2);
    assert_int_equal(neighbors[0].cell.col, 3);
    assert_int_equal(neighbors[1].cell.col, 0);
    problem_free(&instance);
}

static void an_inadmissible_heuristic_costs_astar_its_exactness(void **state) {
    (void)state;
    problem instance = problem_from_rows("../..");
    gb_rules rules = gb_default_rules();
    rules.moves = 8;
    rules.heuristic = GB_HEURISTIC_MANHATTAN;
    gb_world_set_rules(instance.world, &rules, NULL);
    assert_true(gb_solver_bound(gb_solver_find("flat-astar"), instance.world) == GB_ANY_ROUTE);
    assert_true(gb_solver_bound(gb_solver_find("flat-dijkstra"), instance.world) == 1);
    assert_true(gb_heuristic_is_admissible(instance.world, GB_HEURISTIC_EUCLIDEAN));
    problem_free(&instance);
}

static void set_rules(gb_world *world, gb_rules rules) {
    assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);
}

static void admissibility_follows_the_diagonal(void **state) {
    (void)state;
    static const struct {
        double diagonal;
        bool euclidean, manhattan;
    } cases[] = {{1, false, false}, {1.414, false, false}, {1.415, true, false}, {2, true, true}};
    problem instance = problem_from_rows("../..");
    gb_world *world = instance.world;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gb_rules rules = gb_default_rules();
        rules.moves = 8;
        gb_rules_set_diagonal_cost(&rules, cases[i].diagonal);
        set_rules(world, rules);
        assert_int_equal(gb_heuristic_is_admissible(world, GB_HEURISTIC_EUCLIDEAN), cases[i].euclidean);
        assert_int_equal(gb_heuristic_is_admissible(world, GB_HEURISTIC_MANHATTAN), cases[i].manhattan);
        assert_true(gb_heuristic_is_admissible(world, GB_HEURISTIC_OCTILE));
    }
    problem_free(&instance);
}

static void a_price_rule_is_a_feature_only_where_it_can_change_an_answer(void **state) {
    (void)state;
    problem instance = problem_from_rows("55/5#");
    gb_world *world = instance.world;
    gb_rules rules = gb_default_rules();
    rules.pricing = GB_PRICING_LEAVE;
    gb_rules_set_diagonal_cost(&rules, 1.5);
    set_rules(world, rules);
    assert_int_equal(world->features & GB_PRICE_RULES, 0);

    rules.breaks = 1; /* a broken wall costs 1, unlike the other cells */
    set_rules(world, rules);
    assert_int_equal(world->features & GB_PRICE_RULES, GB_PRICING);

    rules.breaks = 0;
    rules.moves = 8;
    set_rules(world, rules);
    assert_int_equal(world->features & GB_PRICE_RULES, GB_DIAGONAL_COST);

    gb_world_set_cost(world, (gb_cell){0, 0}, 2, NULL);
    assert_int_equal(world->features & GB_PRICE_RULES, GB_PRICE_RULES);

    rules.objective = GB_MINIMIZE_MOVES;
    set_rules(world, rules);
    assert_int_equal(world->features & GB_PRICE_RULES, 0);
    problem_free(&instance);
}

/* A GB_CORNER_RULE_ bit for each rule under which the solver accepts 8 moves. */
static uint32_t accepted_corner_rules(const gb_solver *solver) {
    problem instance = problem_from_rows("../..");
    gb_rules rules = gb_default_rules();
    assert_int_equal(gb_solver_accepts(solver, instance.world, GB_TASK_PATHS, NULL), GB_OK);
    rules.moves = 8;
    uint32_t accepted = 0;
    for (rules.corners = GB_CORNERS_NEVER; rules.corners <= GB_CORNERS_ALWAYS; rules.corners++) {
        set_rules(instance.world, rules);
        if (gb_solver_accepts(solver, instance.world, GB_TASK_PATHS, NULL) == GB_OK)
            accepted |= 1U << rules.corners;
    }
    problem_free(&instance);
    return accepted;
}

static void a_solver_can_declare_its_one_corner_rule(void **state) {
    (void)state;
    gb_solver solver = {GB_SOLVER_HEADER, .name = "cutter", .features = GB_FOUR_MOVES | GB_EIGHT_MOVES};
    assert_int_equal(accepted_corner_rules(&solver), GB_CORNER_RULE_NEVER);
    solver.corner_rules = GB_CORNER_RULE_ALWAYS;
    assert_int_equal(accepted_corner_rules(&solver), GB_CORNER_RULE_ALWAYS);
    solver.size = offsetof(gb_solver, conventions); /* as an earlier header made it */
    assert_int_equal(accepted_corner_rules(&solver), GB_CORNER_RULE_NEVER);
}

static void a_cost_that_overflows_is_an_error_not_a_missing_route(void **state) {
    (void)state;
    problem instance = problem_from_rows("...");
    gb_world_set_cost(instance.world, (gb_cell){0, 1}, 1e308, NULL);
    gb_world_set_cost(instance.world, (gb_cell){0, 2}, 1e308, NULL);
    gb_pathfinder *pathfinder;
    gb_path path = gb_path_create();
    gb_error error;
    gb_pathfinder_create(gb_solver_find("flat-astar"), instance.world, GB_TASK_PATHS, NULL, &pathfinder,
                         NULL);
    assert_refused(gb_pathfinder_solve(pathfinder, (gb_query){{0, 0}, {0, 2}}, &path, &error), GB_TOO_LARGE,
                   "double");
    gb_path_destroy(&path);
    gb_pathfinder_destroy(pathfinder);
    problem_free(&instance);
}

static void the_meter_counts_and_keeps_to_its_budget(void **state) {
    (void)state;
    gb_meter meter;
    gb_meter_init(&meter, 100);
    void *block = gb_allocate(&meter.allocator, 10, 6);
    assert_null(gb_allocate(&meter.allocator, 1, 41));
    assert_int_equal(meter.refused, 101);
    assert_null(gb_allocate(&meter.allocator, SIZE_MAX, 2));
    block = gb_resize(&meter.allocator, block, 100, 1);
    block = gb_resize(&meter.allocator, block, 30, 1);
    assert_int_equal(meter.held, 30);
    gb_release(&meter.allocator, block);
    assert_int_equal(meter.held, 0);
    assert_int_equal(meter.peak, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(a_refused_change_leaves_the_world_as_it_was),
        cmocka_unit_test(a_world_stores_costs_only_while_it_has_some),
        cmocka_unit_test(addresses_wrap_on_a_torus_and_self_loops_are_not_edges),
        cmocka_unit_test(an_inadmissible_heuristic_costs_astar_its_exactness),
        cmocka_unit_test(admissibility_follows_the_diagonal),
        cmocka_unit_test(a_price_rule_is_a_feature_only_where_it_can_change_an_answer),
        cmocka_unit_test(a_solver_can_declare_its_one_corner_rule),
        cmocka_unit_test(a_cost_that_overflows_is_an_error_not_a_missing_route),
        cmocka_unit_test(the_meter_counts_and_keeps_to_its_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
