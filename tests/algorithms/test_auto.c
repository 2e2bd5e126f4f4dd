/* Which solvers auto and auto-indexed choose, and when the components make a search needless. */
#include "testing.h"

#include <gridbench/meter.h>
#include <gridbench/pathfinder.h>

#include "workload/generate/generate.h"
#include "workload/problem.h"

static const char *const two_rooms = "..#../..#../..#..";
static const char *const two_rooms_with_costs = ".2#../..#3./..#..";

static problem world_of(const char *rows, void (*change)(gb_rules *rules)) {
    problem instance = problem_from_rows(rows);
    gb_rules rules = instance.world->rules;
    if (change) change(&rules);
    assert_int_equal(gb_world_set_rules(instance.world, &rules, NULL), GB_OK);
    return instance;
}

static void eight_moves(gb_rules *rules) { rules->moves = 8; }
static void fewest_moves(gb_rules *rules) { rules->objective = GB_MINIMIZE_MOVES; }
static void fewest_turns(gb_rules *rules) { rules->objective = GB_MINIMIZE_TURNS; }
static void torus(gb_rules *rules) { rules->torus = true; }
static void small_tank(gb_rules *rules) { rules->energy = 3; }
static void one_break(gb_rules *rules) { rules->breaks = 1; }

static void cut_corners(gb_rules *rules) {
    rules->moves = 8;
    rules->corners = GB_CORNERS_ALWAYS;
}

static void diagonal_of_one_and_a_half(gb_rules *rules) {
    rules->moves = 8;
    gb_rules_set_diagonal_cost(rules, 1.5);
}

static void priced_by_mean(gb_rules *rules) {
    rules->moves = 8;
    rules->pricing = GB_PRICING_MEAN;
}

static void priced_by_area(gb_rules *rules) {
    rules->moves = 8;
    rules->pricing = GB_PRICING_AREA;
}

static void break_with_an_overestimate(gb_rules *rules) {
    rules->moves = 8;
    rules->breaks = 1;
    rules->heuristic = GB_HEURISTIC_MANHATTAN;
}

static gb_pathfinder *prepare(const char *name, const gb_world *world, gb_task task) {
    gb_pathfinder *finder;
    assert_int_equal(gb_pathfinder_create(gb_solver_find(name), world, task, NULL, &finder, NULL), GB_OK);
    return finder;
}

static void assert_choice(const char *name, const gb_world *world, gb_task task, const char *expected) {
    gb_pathfinder *finder = prepare(name, world, task);
    assert_string_equal(gb_pathfinder_solver(finder)->name, expected);
    gb_pathfinder_destroy(finder);
}

static void each_world_gets_its_tuned_solver(void **state) {
    (void)state;
    const struct {
        const char *rows;
        void (*change)(gb_rules *rules);
        const char *paths, *fields, *indexed;
    } cases[] = {
        {two_rooms, NULL, "tiled-astar", "tiled-bfs", "auto+components"},
        {two_rooms_with_costs, fewest_moves, "tiled-astar", "tiled-bfs", "unit-costs+auto-indexed"},
        {"22#22/22#22/22#22", NULL, "unit-costs+auto", "unit-costs+auto", "unit-costs+auto-indexed"},
        {two_rooms, eight_moves, "jps", "bucket-dijkstra", "subgoal-graph+auto"},
        {"...../.#.#./.....", eight_moves, "jps", "bucket-dijkstra", "auto+components"},
        {two_rooms, cut_corners, "jps", "bucket-dijkstra", "auto+components"},
        {two_rooms_with_costs, eight_moves, "bucket-astar", "bucket-dijkstra", "cell-hierarchy+auto"},
        {".2#../.0#3./..#..", NULL, "bucket-dijkstra", "bucket-dijkstra", "cell-hierarchy+auto"},
        {two_rooms, diagonal_of_one_and_a_half, "jps", "bucket-dijkstra", "auto+components"},
        {two_rooms, priced_by_area, "jps", "bucket-dijkstra", "subgoal-graph+auto"},
        {two_rooms_with_costs, priced_by_mean, "bucket-astar", "bucket-dijkstra", "cell-hierarchy+auto"},
        {two_rooms_with_costs, priced_by_area, "bucket-astar", "bucket-dijkstra", "cell-hierarchy+auto"},
        {two_rooms, torus, "linked-astar", "flat-bfs", "auto+components"},
        {two_rooms_with_costs, torus, "bucket-astar", "bucket-dijkstra", "cell-hierarchy+auto"},
        {two_rooms, break_with_an_overestimate, "flat-dijkstra", "flat-dijkstra", "flat-dijkstra"},
        {two_rooms, small_tank, "energy-astar", "flat-bfs", "auto+components"},
        {two_rooms_with_costs, one_break, "flat-astar", "flat-dijkstra", "flat-astar"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem instance = world_of(cases[i].rows, cases[i].change);
        assert_choice("auto", instance.world, GB_TASK_PATHS, cases[i].paths);
        assert_choice("auto", instance.world, GB_TASK_FIELDS, cases[i].fields);
        assert_choice("auto-indexed", instance.world, GB_TASK_PATHS, cases[i].indexed);
        assert_choice("auto-indexed", instance.world, GB_TASK_FIELDS, cases[i].fields);
        problem_free(&instance);
    }
}

static gb_world *generate(const char *family, int32_t side, void (*change)(gb_rules *rules)) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.family = family;
    recipe.rows = recipe.cols = side;
    generated_map map;
    assert_true(generate_map(&recipe, &map, NULL));
    gb_rules rules = map.world->rules;
    if (change) change(&rules);
    assert_int_equal(gb_world_set_rules(map.world, &rules, NULL), GB_OK);
    return map.world;
}

static void the_shape_of_the_map_counts_too(void **state) {
    (void)state;
    const struct {
        const char *family;
        void (*change)(gb_rules *rules);
        const char *paths, *one_query, *indexed;
    } cases[] = {
        {"random", NULL, "tiled-astar", "auto", "auto+components"},
        {"maze", NULL, "corridors+auto", "tiled-astar", "cell-hierarchy+auto"},
        {"maze", torus, "corridors+auto", "twoway-bfs", "cell-hierarchy+auto"},
        {"maze", eight_moves, "corridors+auto", "jps", "cell-hierarchy+auto"},
        {"serpentine", eight_moves, "jps", "auto", "subgoal-graph+auto"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gb_world *world = generate(cases[i].family, 191, cases[i].change);
        assert_choice("auto", world, GB_TASK_PATHS, cases[i].paths);
        assert_choice("auto-indexed", world, GB_TASK_PATHS, cases[i].indexed);
        assert_string_equal(gb_solver_for_one_query(gb_solver_find("auto"), world)->name, cases[i].one_query);
        gb_world_destroy(world);
    }
}

static void a_choice_that_does_not_fit_gives_way(void **state) {
    (void)state;
    const struct {
        const char *family, *solver;
        size_t bytes_a_cell;
        const char *chosen; /* NULL if it must fail */
    } cases[] = {
        {"terrain", "auto-indexed", 40, "auto+components"},
        {"terrain", "auto-indexed", 17, "bucket-astar"},
        {"terrain", "auto-indexed", 4, NULL},
        {"terrain", "cell-hierarchy", 40, NULL},
        {"maze", "auto", 4, "tiled-astar"},
        {"maze", "auto-indexed", 4, "tiled-astar"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gb_world *world = generate(cases[i].family, 127, NULL);
        gb_meter meter;
        gb_meter_init(&meter, cases[i].bytes_a_cell * gb_cell_count(world));
        gb_pathfinder *finder;
        gb_status status = gb_pathfinder_create(gb_solver_find(cases[i].solver), world, GB_TASK_PATHS,
                                                &meter.allocator, &finder, NULL);
        assert_int_equal(status, cases[i].chosen ? GB_OK : GB_NO_MEMORY);
        if (cases[i].chosen) assert_string_equal(gb_pathfinder_solver(finder)->name, cases[i].chosen);
        gb_pathfinder_destroy(finder);
        assert_int_equal(meter.held, 0);
        gb_world_destroy(world);
    }
}

typedef enum { ROUTE, NO_ROUTE_BY_SEARCH, NO_ROUTE_AT_ONCE } answer;

static answer cross(gb_pathfinder *finder) {
    gb_path path = gb_path_create();
    gb_observer observer = {0};
    assert_int_equal(gb_pathfinder_observe(finder, (gb_query){{0, 0}, {2, 4}}, &path, &observer, NULL),
                     GB_OK);
    bool found = path.length > 0;
    gb_path_destroy(&path);
    return found ? ROUTE : observer.counters.expanded ? NO_ROUTE_BY_SEARCH : NO_ROUTE_AT_ONCE;
}

static void set_wall(gb_world *world, gb_pathfinder *finder, gb_cell cell, bool wall) {
    assert_int_equal((wall ? gb_world_block : gb_world_unblock)(world, cell, NULL), GB_OK);
    assert_int_equal(gb_pathfinder_update(finder, cell, NULL), GB_OK);
}

static void unreachable_needs_no_search_and_edits_are_followed(void **state) {
    (void)state;
    void (*const changes[])(gb_rules *) = {NULL, eight_moves, fewest_turns};
    const gb_cell door = {1, 2};
    for (size_t i = 0; i < 2 * COUNT_OF(changes); i++) {
        problem instance = world_of(i % 2 ? two_rooms_with_costs : two_rooms, changes[i / 2]);
        gb_pathfinder *finder = prepare("auto-indexed", instance.world, GB_TASK_PATHS);
        assert_int_equal(cross(finder), NO_ROUTE_AT_ONCE);
        set_wall(instance.world, finder, (gb_cell){2, 0}, true);
        assert_int_equal(cross(finder), NO_ROUTE_AT_ONCE);
        set_wall(instance.world, finder, door, false);
        assert_int_equal(cross(finder), ROUTE);
        set_wall(instance.world, finder, door, true);
        assert_int_not_equal(cross(finder), ROUTE);
        /* The split is noticed once enough edits have paid for labelling the map again. */
        for (int edit = 0; edit < 10; edit++) set_wall(instance.world, finder, (gb_cell){2, 0}, edit % 2);
        assert_int_equal(cross(finder), NO_ROUTE_AT_ONCE);
        gb_pathfinder_destroy(finder);
        problem_free(&instance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_world_gets_its_tuned_solver),
        cmocka_unit_test(the_shape_of_the_map_counts_too),
        cmocka_unit_test(a_choice_that_does_not_fit_gives_way),
        cmocka_unit_test(unreachable_needs_no_search_and_edits_are_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
