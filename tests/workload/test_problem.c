/* Problems, rules by name, and the native format's round trip. */
#include "testing.h"

#include <string.h>

#include "support/random.h"
#include "workload/read.h"
#include "workload/rules.h"
#include "workload/write.h"

static double draw_cost(rng *random) {
    static const double awkward[] = {0, 1, 1, 7, 10, 12, 0.1, 1.0 / 3, 5e-324, 1e15, 1e150};
    return rng_chance(random, 0.2) ? rng_unit(random) : awkward[rng_below(random, COUNT_OF(awkward))];
}

static gb_cell draw_cell(rng *random, const gb_world *world) {
    return gb_cell_at(world, rng_below(random, gb_cell_count(world)));
}

static gb_edit draw_edit(rng *random, const gb_world *world) {
    gb_edit edit = {.cell = draw_cell(random, world)};
    edit.tile =
        (uint8_t)(rng_chance(random, 0.7) ? rng_below(random, 3) : GB_TILE_KEY + rng_below(random, 16));
    edit.cost = draw_cost(random);
    return edit;
}

static void draw_rules(rng *random, gb_world *world) {
    static const char *const settings[][2] = {{"moves", "8"},
                                              {"cut-corners", "always"},
                                              {"torus", "yes"},
                                              {"breaks", "2"},
                                              {"energy", "0"},
                                              {"minimize", "moves"},
                                              {"order", "urdl"},
                                              {"heuristic", "euclidean"},
                                              {"teleport", "0,0:0,0:0.30000000000000004"}};
    rule_choices choices = {0};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (rng_chance(random, 0.4))
            assert_true(rule_choices_set(&choices, settings[i][0], settings[i][1], NULL));
    assert_true(rule_choices_apply(&choices, world, NULL));
    rule_choices_free(&choices);
}

static problem draw_problem(uint64_t seed) {
    rng random = rng_create(seed, 0);
    problem made = {0};
    int32_t rows = rng_between(&random, 1, 4);
    int32_t cols = rng_chance(&random, 0.1) ? 70 : rng_between(&random, 1, 4);
    assert_int_equal(gb_world_create(rows, cols, &made.world, NULL), GB_OK);
    for (int i = rng_between(&random, 0, 12); i > 0; i--)
        assert_int_equal(gb_world_edit(made.world, draw_edit(&random, made.world), NULL), GB_OK);
    draw_rules(&random, made.world);
    for (int i = rng_between(&random, 0, 3); i > 0; i--) {
        problem_add_edit(&made, draw_edit(&random, made.world));
        gb_cell start = draw_cell(&random, made.world);
        problem_add_query(&made, (gb_query){start, draw_cell(&random, made.world)});
    }
    return made;
}

static char *native_text(const problem *instance, size_t *size) {
    char *text = NULL;
    FILE *out = open_memstream(&text, size);
    problem_write_native(instance, "a comment\nend\rcells 1x1", out);
    fclose(out);
    return text;
}

static void native_round_trips_any_problem_exactly(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        problem original = draw_problem(seed), copy;
        size_t size = 0;
        char *text = native_text(&original, &size);
        gb_error error = {0};
        if (!problem_parse("saved", text, size, NULL, &copy, &error)) fail_msg("%s\n%s", error.message, text);
        assert_int_equal(problem_fingerprint(&copy), problem_fingerprint(&original));
        assert_memory_equal(copy.world->tiles, original.world->tiles, gb_cell_count(copy.world));
        for (size_t i = 0; i < gb_cell_count(copy.world); i++)
            assert_true(gb_cost(copy.world, gb_cell_at(copy.world, i)) ==
                        gb_cost(original.world, gb_cell_at(copy.world, i)));
        free(text);
        problem_free(&copy);
        problem_free(&original);
    }
}

static void a_native_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    problem whole, cut;
    assert_true(problem_read("tests/workload/samples/version-1.grid", NULL, &whole, NULL));
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_true(problem_write(&whole, FORMAT_AUTO, out, NULL));
    fclose(out);
    for (size_t kept = strlen("gridbench"); kept < size - 1; kept++)
        assert_false(problem_parse("cut", text, kept, NULL, &cut, NULL));
    free(text);
    problem_free(&whole);
}

static void the_fingerprint_is_pinned(void **state) {
    (void)state;
    problem stored;
    assert_true(problem_read("tests/workload/samples/version-1.grid", NULL, &stored, NULL));
    assert_int_equal(problem_fingerprint(&stored), UINT64_C(0x75D4B56A596BBEDE));
    problem_free(&stored);
}

static uint64_t fingerprint_of(const char *rows, const char *rule, const char *value) {
    problem made = problem_from_rows(rows);
    rule_choices choices = {0};
    assert_true(rule_choices_set(&choices, rule, value, NULL) && problem_apply_rules(&made, &choices, NULL));
    uint64_t fingerprint = problem_fingerprint(&made);
    rule_choices_free(&choices);
    problem_free(&made);
    return fingerprint;
}

static void the_fingerprint_tells_workloads_apart(void **state) {
    (void)state;
    const uint64_t all[] = {
        fingerprint_of("../..", "moves", "4"),           fingerprint_of("....", "moves", "4"),
        fingerprint_of(".#/..", "moves", "4"),           fingerprint_of("../#.", "moves", "4"),
        fingerprint_of(".2/..", "moves", "4"),           fingerprint_of("../2.", "moves", "4"),
        fingerprint_of("../..", "moves", "8"),           fingerprint_of("../..", "order", "URDL"),
        fingerprint_of("../..", "teleport", "0,0:1,1"),  fingerprint_of("../..", "teleport", "0,0:1,1:2"),
        fingerprint_of("../..", "diagonal-cost", "1.5"), fingerprint_of("../..", "diagonal-cost", "1.4"),
        fingerprint_of(".2/..", "pricing", "leave"),     fingerprint_of(".2/..", "pricing", "mean")};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        for (size_t k = 0; k < i; k++) assert_int_not_equal(all[i], all[k]);
    assert_int_equal(fingerprint_of("S1/.G", "moves", "4"), all[0]);
    assert_int_equal(fingerprint_of("../..", "diagonal-cost", "sqrt2"), all[0]);
}

static void a_clone_is_equal_and_separate(void **state) {
    (void)state;
    problem original = problem_from_rows("S.#/K3G"), copy;
    problem_add_query(&original, (gb_query){original.start.cell, original.goal.cell});
    uint64_t before = problem_fingerprint(&original);
    assert_true(problem_clone(&original, &copy, NULL));
    assert_int_equal(problem_fingerprint(&copy), before);
    copy.steps.items[0].query.goal.col = 1;
    assert_int_not_equal(problem_fingerprint(&copy), before);
    assert_int_equal(gb_world_block(copy.world, (gb_cell){0, 1}, NULL), GB_OK);
    assert_int_equal(problem_fingerprint(&original), before);

    text_list rows = {0};
    world_draw_rows(copy.world, &copy.steps.items[0].query, &rows);
    assert_string_equal(rows.items[0], "S##");
    assert_string_equal(rows.items[1], "K3.");
    text_list_free(&rows);
    problem_free(&copy);
    problem_free(&original);
}

static void rules_come_back_from_json_and_turn_into_options(void **state) {
    (void)state;
    json_t *given = json_loads(
        "{\"moves\": 8, \"torus\": true, \"energy\": \"unlimited\", \"teleport\": [\"0,1:2,3:0.5\"]}", 0,
        NULL);
    rule_choices choices = {0};
    assert_true(rule_choices_from_json(&choices, given, NULL));
    json_t *back = rule_choices_to_json(&choices);
    assert_true(json_equal(given, back));

    const char *expected[] = {"--moves",   "8",          "--torus",    "--energy",
                              "unlimited", "--teleport", "0,1:2,3:0.5"};
    text_list words = {0};
    rule_choices_to_words(&choices, &words);
    assert_int_equal(words.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) assert_string_equal(words.items[i], expected[i]);
    text_list_free(&words);
    json_decref(back);
    json_decref(given);
    rule_choices_free(&choices);
}

static void bad_rules_are_refused(void **state) {
    (void)state;
    static const char *const bad[][2] = {
        {"moves", "6"},   {"order", "UULR"},          {"order", "UDLRU"},
        {"breaks", "-1"}, {"energy", "-1"},           {"teleport", "0,0"},
        {"speed", "1"},   {"teleport", "0,0:1,1:-2"}, {"teleport", "0,0:1,1:inf"}};
    rule_choices choices = {0};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(rule_choices_set(&choices, bad[i][0], bad[i][1], NULL));
}

static void a_record_allows_its_tolerance_and_no_more(void **state) {
    (void)state;
    step rounded = {.has_optimum = true, .optimum = 4.41, .tolerance = 0.005};
    step cut_off = {.has_optimum = true, .optimum = INFINITY};
    assert_true(step_accepts(&rounded, 4.41421356) && step_accepts(&cut_off, INFINITY));
    assert_false(step_accepts(&rounded, 4.416) || step_accepts(&rounded, INFINITY) ||
                 step_accepts(&rounded, NAN));
    assert_false(step_accepts(&cut_off, 1e300));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(native_round_trips_any_problem_exactly),
        cmocka_unit_test(a_native_file_cut_anywhere_is_refused),
        cmocka_unit_test(the_fingerprint_is_pinned),
        cmocka_unit_test(the_fingerprint_tells_workloads_apart),
        cmocka_unit_test(a_clone_is_equal_and_separate),
        cmocka_unit_test(rules_come_back_from_json_and_turn_into_options),
        cmocka_unit_test(bad_rules_are_refused),
        cmocka_unit_test(a_record_allows_its_tolerance_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
