/* The solvers that take any costs, a torus and teleporters, and what auto and auto-indexed make of them,
 * against the reference search on both processor paths. */
#include "testing.h"

#include "solver_set.h"
#include "workload/generate/generate.h"

static const char *const solver_names[] = {"auto", "auto-indexed", "cell-hierarchy",  "linked-astar",
                                           "jps",  "bucket-astar", "bucket-dijkstra", NULL};

static gb_world *generate(rng *random, const char *family, int32_t rows, int32_t cols, cost_style costs) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.family = family;
    recipe.rows = rows;
    recipe.cols = cols;
    recipe.seed = rng_below(random, 1000000);
    recipe.density = rng_between(random, 0, 9) * 0.05;
    recipe.loops = rng_between(random, 0, 1) * 0.05;
    recipe.costs = costs;
    generated_map map;
    assert_true(generate_map(&recipe, &map, NULL));
    return map.world;
}

static void draw_rules(rng *random, gb_world *world, int most_teleporters) {
    static const double prices[] = {1, 1, 0, 0.3, 7, 1000};
    gb_rules rules = gb_default_rules();
    rules.moves = rng_chance(random, 0.6) ? 8 : 4;
    rules.corners = (gb_corners)rng_below(random, 3);
    rules.objective = rng_chance(random, 0.15) ? GB_MINIMIZE_MOVES : GB_MINIMIZE_COST;
    rules.torus = rng_chance(random, 0.4);
    if (rng_chance(random, 0.5)) draw_price_rules(random, &rules);
    assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);

    size_t kinds_of_price = 1 + rng_below(random, COUNT_OF(prices));
    for (int left = rng_chance(random, 0.5) ? rng_between(random, 1, most_teleporters) : 0; left > 0;
         left--) {
        gb_teleporter teleporter = {.a = any_cell(random, world)};
        teleporter.b = any_cell(random, world);
        teleporter.price = prices[rng_below(random, kinds_of_price)];
        assert_int_equal(gb_world_add_teleporter(world, teleporter, NULL), GB_OK);
    }
}

static cost_style draw_costs(rng *random) {
    return rng_chance(random, 0.5) ? COSTS_OF_FAMILY
                                   : (cost_style)rng_between(random, COSTS_DIGITS, COSTS_WIDE);
}

static void check_near_routes(rng *random, solver_set *all, int count) {
    for (int i = 0; i < count; i++) {
        gb_cell start = any_cell(random, all->world), goal = start;
        goal.row += rng_between(random, -8, 8);
        goal.col += rng_between(random, -8, 8);
        if (gb_contains(all->world, goal)) check_route(all, (gb_query){start, goal});
    }
}

/* The environment can ask for more worlds than the suite has time for. */
static int times(int count) {
    const char *factor = getenv("GRIDBENCH_TEST_FACTOR");
    return count * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

static void small_worlds_under_every_rule(void **state) {
    (void)state;
    rng random = rng_create(1, 0);
    for (int trial = 0; trial < times(500); trial++) {
        int32_t rows = rng_between(&random, 1, 14), cols = rng_between(&random, 1, 14);
        gb_world *world = generate(&random, "random", rows, cols, draw_costs(&random));
        draw_rules(&random, world, 5);
        solver_set all;
        solver_set_open(&all, world, solver_names);
        check_random_routes(&random, &all, 20);
        solver_set_close(&all);
    }
}

/* Large enough for auto to fold corridors and to join walks, and for a pocket to span tiles. */
static void larger_worlds_of_each_family(void **state) {
    (void)state;
    static const char *const families[] = {"random",  "maze",     "random",     "rooms",    "caves",
                                           "terrain", "plateaus", "serpentine", "staircase"};
    rng random = rng_create(2, 0);
    for (int trial = 0; trial < times(36); trial++) {
        int32_t rows = rng_between(&random, 50, 80), cols = rng_between(&random, 50, 80);
        gb_world *world =
            generate(&random, families[trial % COUNT_OF(families)], rows, cols, draw_costs(&random));
        draw_rules(&random, world, trial % 4 ? 2 : 32);
        solver_set all;
        solver_set_open(&all, world, solver_names);
        check_random_routes(&random, &all, 25);
        check_near_routes(&random, &all, 15);
        solver_set_close(&all);
    }
}

static void edit_at_random(rng *random, solver_set *all, bool changes_cost) {
    gb_edit edit = gb_world_read_cell(all->world, any_cell(random, all->world));
    if (all->world->teleporter_count > 0 && rng_chance(random, 0.2)) edit.cell = all->world->teleporters[0].a;
    edit.tile = rng_chance(random, 0.4) ? GB_TILE_WALL : GB_TILE_OPEN;
    edit.cost = all->world->greatest_cost * (changes_cost ? 0.5 : 1);
    assert_int_equal(gb_world_edit(all->world, edit, NULL), GB_OK);
    for (size_t i = 0; i < all->count; i++)
        assert_int_equal(gb_pathfinder_update(all->finders[i], edit.cell, NULL), GB_OK);
}

/* Late on, a cell takes a cost of its own, which a world of equal costs has not had. */
static void answers_follow_edits(void **state) {
    (void)state;
    rng random = rng_create(3, 0);
    for (int trial = 0; trial < times(24); trial++) {
        bool any_costs = trial % 3 > 0;
        int32_t side = trial % 2 ? 35 : 66;
        gb_world *world = generate(&random, trial % 2 ? "maze" : "random", side, side,
                                   any_costs ? draw_costs(&random) : COSTS_OF_FAMILY);
        draw_rules(&random, world, 2);
        solver_set all;
        solver_set_open(
            &all, world,
            (const char *const[]){"auto", "auto-indexed", any_costs ? NULL : "linked-astar", NULL});
        for (int round = 0; round < 12; round++) {
            for (int i = 0; i < 1 + round * round; i++)
                edit_at_random(&random, &all, any_costs && round == 10);
            check_random_routes(&random, &all, 4);
        }
        solver_set_close(&all);
    }
}

static void limit_energy(rng *random, gb_world *world) {
    gb_rules rules = world->rules;
    rules.energy = rng_between(random, 0, 12);
    rules.heuristic = (gb_heuristic)rng_between(random, GB_HEURISTIC_AUTO, GB_HEURISTIC_EUCLIDEAN);
    assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);
    for (size_t left = gb_cell_count(world) / 12; left > 0; left--) {
        gb_edit refill = gb_world_read_cell(world, any_cell(random, world));
        refill.tile = GB_TILE_REFILL;
        assert_int_equal(gb_world_edit(world, refill, NULL), GB_OK);
    }
}

static void energy_runs_out_under_every_rule(void **state) {
    (void)state;
    rng random = rng_create(7, 0);
    for (int trial = 0; trial < times(200); trial++) {
        int32_t rows = rng_between(&random, 1, 24), cols = rng_between(&random, 1, 24);
        gb_world *world = generate(&random, "random", rows, cols, draw_costs(&random));
        draw_rules(&random, world, 3);
        limit_energy(&random, world);
        solver_set all;
        solver_set_open(&all, world, (const char *const[]){"energy-astar", "auto-indexed", NULL});
        for (int round = 0; round < 3; round++) {
            check_random_routes(&random, &all, 6);
            edit_at_random(&random, &all, false);
        }
        solver_set_close(&all);
    }
}

static void fields_cross_seams_and_teleporters(void **state) {
    (void)state;
    rng random = rng_create(4, 0);
    for (int trial = 0; trial < times(150); trial++) {
        int32_t rows = rng_between(&random, 1, 20), cols = rng_between(&random, 1, 20);
        gb_world *world = generate(&random, "random", rows, cols, draw_costs(&random));
        draw_rules(&random, world, 5);
        gb_cell source = any_cell(&random, world);
        gb_field_query query = {&source, 1, (gb_direction)(trial % 2)};
        double expected[20 * 20], distances[20 * 20];
        reference *truth = reference_create(world);
        reference_field(truth, &query, expected);

        gb_pathfinder *finder;
        finding found;
        assert_int_equal(
            gb_pathfinder_create(gb_solver_find("auto"), world, GB_TASK_FIELDS, NULL, &finder, NULL), GB_OK);
        assert_int_equal(gb_pathfinder_field(finder, &query, distances, NULL), GB_OK);
        if (!judge_field(world, distances, expected, &found)) fail_msg("%s", found.sentence);
        gb_pathfinder_destroy(finder);
        reference_destroy(truth);
        gb_world_destroy(world);
    }
}

/* A ring of walls, which crosses the edges of tiles wherever it lies. */
static void a_walled_in_goal_is_not_searched_for(void **state) {
    (void)state;
    rng random = rng_create(5, 0);
    for (int32_t trial = 0; trial < 12; trial++) {
        gb_world *world =
            generate(&random, "open", 300, 300, trial % 3 == 2 ? COSTS_DIGITS : COSTS_OF_FAMILY);
        gb_rules rules = gb_default_rules();
        rules.moves = trial % 3 ? 8 : 4;
        rules.torus = trial >= 6;
        assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);
        gb_cell goal = {200 + trial, 190 + 3 * trial};
        for (int32_t along = -trial - 1, radius = trial + 1; along <= radius; along++) {
            for (int32_t side = -radius; side <= radius; side += 2 * radius) {
                gb_world_block(world, (gb_cell){goal.row + side, goal.col + along}, NULL);
                gb_world_block(world, (gb_cell){goal.row + along, goal.col + side}, NULL);
            }
        }
        gb_query query = {{100, 100}, goal};
        assert_in_range(work_for("auto", world, query).expanded, 0, gb_cell_count(world) / 2);
        assert_int_equal(gb_world_add_teleporter(world, (gb_teleporter){{5, 5}, goal, 1}, NULL), GB_OK);
        solver_set all;
        solver_set_open(&all, world, (const char *const[]){"auto", "bucket-astar", NULL});
        check_route(&all, query);
        solver_set_close(&all);
    }
}

/* Each budget is just enough for the allocation at which the last one failed. */
static void running_out_of_memory_anywhere_leaks_nothing(void **state) {
    (void)state;
    rng random = rng_create(6, 0);
    gb_path path = gb_path_create();
    for (size_t trial = 0; trial < 14; trial++) {
        gb_world *world = generate(&random, trial < 8 ? "maze" : "open", 33, 33,
                                   trial / 4 == 1 ? COSTS_EQUAL : COSTS_OF_FAMILY);
        gb_rules rules = gb_default_rules();
        rules.torus = true;
        if (trial >= 12) rules.energy = 30;
        assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);
        assert_int_equal(gb_world_add_teleporter(world, (gb_teleporter){{2, 2}, {20, 20}, 1}, NULL), GB_OK);
        const gb_solver *solver = gb_solver_find(solver_names[trial % 4]);
        gb_meter meter = {0};
        gb_status status;
        do {
            gb_meter_init(&meter, meter.refused);
            gb_pathfinder *finder;
            status = gb_pathfinder_create(solver, world, GB_TASK_PATHS, &meter.allocator, &finder, NULL);
            if (status == GB_OK)
                status = gb_pathfinder_solve(finder, (gb_query){{0, 0}, {20, 22}}, &path, NULL);
            gb_pathfinder_destroy(finder);
            assert_int_equal(meter.held, 0);
        } while (meter.refused > 0);
        assert_int_equal(status, gb_solver_accepts(solver, world, GB_TASK_PATHS, NULL));
        gb_world_destroy(world);
    }
    gb_path_destroy(&path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_worlds_under_every_rule),
        cmocka_unit_test(larger_worlds_of_each_family),
        cmocka_unit_test(answers_follow_edits),
        cmocka_unit_test(energy_runs_out_under_every_rule),
        cmocka_unit_test(fields_cross_seams_and_teleporters),
        cmocka_unit_test(a_walled_in_goal_is_not_searched_for),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
