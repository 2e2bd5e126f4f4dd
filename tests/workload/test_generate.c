#include "testing.h"

#include <gridbench/analysis.h>

#include "check/reference.h"
#include "workload/generate/generate.h"
#include "workload/generate/queries.h"

static generated_map generate(const char *family, const char *size, uint64_t seed, const char *name,
                              const char *value) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.seed = seed;
    gb_error error;
    generated_map map;
    if (!recipe_set(&recipe, "family", family, &error) || !recipe_set(&recipe, "size", size, &error) ||
        (name && !recipe_set(&recipe, name, value, &error)) || !generate_map(&recipe, &map, &error))
        fail_msg("%s %s: %s", family, size, error.message);
    return map;
}

static double best_cost(const gb_world *world, gb_query query) {
    reference *search = reference_create(world);
    double cost = reference_cost(search, query);
    reference_destroy(search);
    return cost;
}

static gb_graph_size graph_size(const gb_world *world) {
    gb_graph_size size;
    assert_int_equal(gb_measure_graph(world, NULL, &size, NULL), GB_OK);
    return size;
}

/* Covers the map, its markers, and each kind of query with edits. */
static uint64_t fingerprint_of_family(const char *family) {
    uint64_t all = 0;
    for (int kind = 0; query_kind_names[kind]; kind++) {
        generated_map map = generate(family, "37x53", 7, kind == QUERIES_ANY ? "costs" : NULL, "zeros");
        problem instance = {.world = map.world};
        gb_error error;
        if (!generate_steps(&instance, &(step_recipe){(query_kind)kind, 7, 5, 2}, &error))
            assert_int_equal(error.status, GB_UNSUPPORTED);
        problem_add_query(&instance, (gb_query){map.start, map.goal});
        all = all * 31 + problem_fingerprint(&instance);
        problem_free(&instance);
    }
    return all;
}

/* Users' results depend on these. If one fails, put the generator back: never change a number here. */
static void a_seed_always_means_the_same_workload(void **state) {
    (void)state;
    static const struct {
        const char *family;
        uint64_t fingerprint;
    } pins[] = {
        {"open", 0xe0d7bf164cc5a5a0},       {"random", 0xe0f399cc963fda10},
        {"maze", 0xd27ba7e3679b195e},       {"rooms", 0x7e5cbc149daeb823},
        {"caves", 0xea7317f675c0637b},      {"warehouse", 0xb46d84ce1a298c46},
        {"serpentine", 0x0a178580ff5f40f2}, {"terrain", 0xb219914381ee95d7},
        {"weighted", 0xe7fbb28fd743c0c4},   {"fractional", 0x6d94536e021e8936},
        {"plateaus", 0x1bcfaaea08285876},   {"teleporters", 0x345ba3ccfcfae719},
        {"keys", 0x7fcc594ada4bda64},       {"energy", 0xba38eba3a702306a},
        {"staircase", 0x4f7602613934ecdd},
    };
    assert_null(family_at(COUNT_OF(pins)));
    for (size_t i = 0; i < COUNT_OF(pins); i++) {
        uint64_t found = fingerprint_of_family(pins[i].family);
        if (found != pins[i].fingerprint)
            fail_msg("%s has become %#llx", pins[i].family, (unsigned long long)found);
    }
}

static void every_size_has_markers_with_a_route_between(void **state) {
    (void)state;
    const char *sizes[] = {"1",    "1x2",  "2x1", "2", "3",  "1x40", "40x1",
                           "2x31", "31x2", "4x5", "9", "16", "23x30"};
    const char *extremes[][2] = {{NULL, NULL},       {"density", "1"},    {"density", "0"}, {"corridor", "3"},
                                 {"corridor", "99"}, {"room", "1"},       {"room", "99"},   {"keys", "8"},
                                 {"tank", "1"},      {"teleporters", "3"}};
    for (size_t i = 0; family_at(i); i++) {
        for (size_t variant = 0; variant < COUNT_OF(sizes) * COUNT_OF(extremes); variant++) {
            const char *size = sizes[variant % COUNT_OF(sizes)],
                       **extreme = extremes[variant / COUNT_OF(sizes)];
            if (extreme[0] && !family_reads(family_at(i), extreme[0])) continue;
            generated_map map = generate(family_at(i)->name, size, variant, extreme[0], extreme[1]);
            if (!isfinite(best_cost(map.world, (gb_query){map.start, map.goal})))
                fail_msg("%s %s, variant %zu, has no route", family_at(i)->name, size, variant);
            assert_int_equal(map.world->features & ~(family_at(i)->features | GB_FOUR_MOVES | GB_TELEPORTERS),
                             0);
            gb_world_destroy(map.world);
        }
    }
}

static void density_is_the_share_of_walls(void **state) {
    (void)state;
    for (size_t i = 0; family_at(i); i++) {
        assert_int_equal(family_at(i)->has_density, family_reads(family_at(i), "density"));
        if (!family_at(i)->has_density) continue;
        generated_map map = generate(family_at(i)->name, "100", 1, "density", "0.35");
        uint64_t open_cells = graph_size(map.world).nodes;
        assert_true(open_cells >= 6300 && open_cells <= 6700);
        gb_world_destroy(map.world);
    }
}

static void costs_can_be_all_equal_or_span_a_wide_range(void **state) {
    (void)state;
    gb_world *equal = generate("random", "40", 1, "costs", "equal").world;
    gb_world *wide = generate("random", "40", 1, "costs", "wide").world;
    assert_true(equal->least_cost == 0.1 && equal->greatest_cost == 0.1);
    assert_true(wide->least_cost > 0.0009 && wide->least_cost < 0.002);
    assert_true(wide->greatest_cost > 500 && wide->greatest_cost < 1024);
    assert_memory_equal(equal->tiles, wide->tiles, gb_cell_count(wide));
    gb_world_destroy(equal);
    gb_world_destroy(wide);
}

static void a_maze_is_a_tree_until_it_has_loops(void **state) {
    (void)state;
    generated_map tree = generate("maze", "30x41", 3, NULL, NULL),
                  braid = generate("maze", "30x41", 3, "loops", "0.3");
    assert_int_equal(graph_size(tree.world).edges, graph_size(tree.world).nodes - 1);
    assert_true(graph_size(braid.world).edges > graph_size(braid.world).nodes + 40);
    gb_world_destroy(tree.world);
    gb_world_destroy(braid.world);
}

static void a_puzzle_needs_every_key(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        generated_map map = generate("keys", "24", seed, "keys", "8");
        int keys = 0;
        for (size_t index = 0; index < gb_cell_count(map.world); index++) {
            gb_edit key = gb_world_read_cell(map.world, gb_cell_at(map.world, index));
            if (!gb_is_key(key.tile)) continue;
            keys++;
            assert_true(isfinite(best_cost(map.world, (gb_query){map.start, map.goal})));
            gb_world_edit(map.world, (gb_edit){key.cell, GB_TILE_OPEN, 1}, NULL);
            assert_false(isfinite(best_cost(map.world, (gb_query){map.start, map.goal})));
            gb_world_edit(map.world, key, NULL);
        }
        assert_int_equal(keys, 8);
        gb_world_destroy(map.world);
    }
}

static void a_recipe_names_itself_and_its_mistakes(void **state) {
    (void)state;
    map_recipe recipe = DEFAULT_RECIPE;
    gb_error error;
    assert_false(recipe_set(&recipe, "keys", "9", &error));
    assert_false(recipe_set(&recipe, "colour", "red", &error));
    assert_false(recipe_set(&recipe, "family", "mazes", &error));
    assert_true(recipe_set(&recipe, "family", "maze", &error) &&
                recipe_set(&recipe, "corridor", "2", &error));
    assert_null(recipe_unread_parameter(&recipe));
    assert_true(recipe_set(&recipe, "density", "0.1", &error) &&
                recipe_set(&recipe, "costs", "digits", &error));
    assert_string_equal(recipe_unread_parameter(&recipe), "density");
    char *description = recipe_describe(&recipe);
    assert_string_equal(description, "maze --size 64x64 --seed 1 --corridor 2 --costs digits");
    free(description);
}

static bool has_pair(const gb_world *world, bool reachable) {
    for (size_t pair = 0, cells = gb_cell_count(world); pair < cells * cells; pair++) {
        gb_query query = {gb_cell_at(world, pair / cells), gb_cell_at(world, pair % cells)};
        if (gb_same_cell(query.start, query.goal) || !gb_is_open(world, query.start) ||
            !gb_is_open(world, query.goal))
            continue;
        if ((best_cost(world, query) < INFINITY) == reachable) return true;
    }
    return false;
}

static void expect_queries_of_kind(const gb_world *world, query_kind kind, uint64_t seed) {
    gb_query queries[6];
    gb_error error;
    if (!generate_queries(world, kind, seed, queries, COUNT_OF(queries), &error)) {
        assert_int_equal(error.status, GB_UNSUPPORTED);
        if (kind != QUERIES_SHORT) assert_false(has_pair(world, kind == QUERIES_REACHABLE));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        assert_true(gb_is_open(world, queries[i].start) && gb_is_open(world, queries[i].goal));
        assert_false(gb_same_cell(queries[i].start, queries[i].goal));
        double moves = best_cost(world, queries[i]);
        assert_int_equal(moves == INFINITY, kind == QUERIES_UNREACHABLE);
        if (kind == QUERIES_SHORT) assert_true(moves <= SHORT_QUERY_MOVES);
    }
}

static void queries_are_of_their_kind_under_every_rule(void **state) {
    (void)state;
    const char *families[] = {"random", "keys", "energy", "teleporters", "maze"};
    const char *sizes[] = {"1", "1x45", "2x5", "7"};
    for (uint64_t seed = 0; seed < 320; seed++) {
        generated_map map = generate(families[seed % 5], sizes[seed % 4], seed, "density", "0.45");
        gb_rules rules = map.world->rules;
        uint64_t bits = seed / 20;
        rules.objective = GB_MINIMIZE_MOVES;
        rules.moves = bits & 1 ? 8 : 4;
        rules.corners = (gb_corners)(seed % 3);
        rules.torus = bits & 2;
        rules.breaks = bits & 4 ? 1 : 0;
        if (bits & 8) rules.energy = (int32_t)(seed % 7);
        assert_int_equal(gb_world_set_rules(map.world, &rules, NULL), GB_OK);
        for (query_kind kind = QUERIES_REACHABLE; kind < QUERIES_ANY; kind++)
            expect_queries_of_kind(map.world, kind, seed);
        gb_world_destroy(map.world);
    }
}

static void edits_change_the_world_and_then_put_it_back(void **state) {
    (void)state;
    problem instance = {.world = generate("weighted", "20", 2, NULL, NULL).world};
    problem bare = {.world = instance.world};
    uint64_t original = problem_fingerprint(&bare);
    uint32_t features = instance.world->features;
    assert_true(generate_steps(&instance, &(step_recipe){QUERIES_REACHABLE, 1, 11, 3}, NULL));
    assert_int_equal(problem_count_steps(&instance, STEP_EDIT), 33);
    for (size_t i = 0; i < instance.steps.count; i++) {
        const step *next = &instance.steps.items[i];
        if (next->kind == STEP_EDIT)
            assert_int_equal(gb_world_edit(instance.world, next->edit, NULL), GB_OK);
        else
            assert_true(gb_is_open(instance.world, next->query.start) &&
                        gb_is_open(instance.world, next->query.goal));
        if (i == instance.steps.count / 2) assert_int_not_equal(problem_fingerprint(&bare), original);
    }
    assert_int_equal(problem_fingerprint(&bare), original);
    assert_int_equal(instance.world->features, features);
    problem_free(&instance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_always_means_the_same_workload),
        cmocka_unit_test(every_size_has_markers_with_a_route_between),
        cmocka_unit_test(density_is_the_share_of_walls),
        cmocka_unit_test(costs_can_be_all_equal_or_span_a_wide_range),
        cmocka_unit_test(a_maze_is_a_tree_until_it_has_loops),
        cmocka_unit_test(a_puzzle_needs_every_key),
        cmocka_unit_test(a_recipe_names_itself_and_its_mistakes),
        cmocka_unit_test(queries_are_of_their_kind_under_every_rule),
        cmocka_unit_test(edits_change_the_world_and_then_put_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
