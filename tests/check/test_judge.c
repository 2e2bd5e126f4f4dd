/* The reference search and the judge, against answers that were worked out on paper. */
#include "testing.h"

#include <string.h>

#include "check/check.h"
#include "check/judge.h"
#include "check/verify.h"
#include "workload/rules.h"

/* Rules are written "name=value name=value". */
static problem pose(const char *rows, const char *rules) {
    problem instance = problem_from_rows(rows);
    rule_choices chosen = {0};
    text_list pairs = {0};
    if (*rules) text_list_split(&pairs, rules, ' ');
    for (size_t index = 0; index < pairs.count; index++) {
        char *value = strchr(pairs.items[index], '=');
        *value++ = '\0';
        assert_true(rule_choices_set(&chosen, pairs.items[index], value, NULL));
    }
    assert_true(rule_choices_apply(&chosen, instance.world, NULL));
    rule_choices_free(&chosen);
    text_list_free(&pairs);
    return instance;
}

#define ZORB "...../...#./..#../#..../....#"
#define PINCH "...../..#../.#.../...../....."

static const struct {
    const char *rows, *rules;
    gb_query query;
    double cost;
} known[] = {
    {ZORB, "", {{1, 2}, {4, 3}}, 6},
    {ZORB, "teleport=0,2:3,3", {{1, 2}, {4, 3}}, 3},
    {ZORB, "teleport=0,2:2,2 breaks=1", {{0, 2}, {3, 2}}, 3},
    {"S.DG/.###/K###", "", {{0, 0}, {0, 3}}, 7},
    {"KD", "", {{0, 0}, {0, 1}}, 1},
    {".....", "torus=yes moves=8", {{0, 3}, {0, 0}}, 2},
    {"511", "", {{0, 0}, {0, 2}}, 2},
    {"511", "", {{0, 2}, {0, 0}}, 6},
    {"511", "minimize=moves", {{0, 2}, {0, 0}}, 2},
    {"100/990", "", {{0, 0}, {1, 2}}, 0},
    {PINCH, "moves=8", {{1, 1}, {2, 2}}, 6},
    {PINCH, "moves=8 cut-corners=one", {{1, 1}, {2, 2}}, 3 * GB_SQRT2},
    {PINCH, "moves=8 cut-corners=always", {{1, 1}, {2, 2}}, GB_SQRT2},
    {".#.#./.#.#./...#.", "", {{0, 0}, {0, 4}}, INFINITY},
    {".#.#./.#.#./...#.", "breaks=1", {{0, 0}, {0, 4}}, 8},
    {".#.#./.#.#./...#.", "breaks=2", {{0, 0}, {0, 4}}, 4},
    {".#", "breaks=2", {{0, 0}, {0, 1}}, INFINITY},
    {".#", "", {{0, 1}, {0, 1}}, INFINITY},
    {"....../##+###", "energy=3", {{0, 0}, {0, 5}}, INFINITY},
    {"....../##+###", "energy=4", {{0, 0}, {0, 5}}, 7},
    {"....../##+###", "energy=5", {{0, 0}, {0, 5}}, 5},
    {"...../..#../.#.../.#..#", "minimize=turns", {{3, 0}, {2, 2}}, 3},
};

static void finds_known_costs_by_legal_routes(void **unused) {
    (void)unused;
    for (size_t index = 0; index < COUNT_OF(known); index++) {
        problem instance = pose(known[index].rows, known[index].rules);
        reference *search = reference_create(instance.world);
        route best = {0};
        finding found = {0};
        assert_true(costs_equal(reference_cost(search, known[index].query), known[index].cost));
        double cost = reference_route(search, known[index].query, &best);
        gb_path path = {.cells = best.items, .length = best.count, .cost = cost};
        if (!judge_path(instance.world, known[index].query, &path, known[index].cost, 1, NULL, &found))
            fail_msg("example %zu: %s", index, found.sentence);
        LIST_FREE(&best);
        reference_destroy(search);
        problem_free(&instance);
    }
}

static void a_field_agrees_with_its_queries_in_both_directions(void **unused) {
    (void)unused;
    static const char *const rules[] = {"", "moves=8 torus=yes", "teleport=0,0:2,3:0.5", "breaks=1 energy=3",
                                        "minimize=turns"};
    const gb_cell sources[] = {{0, 1}, {2, 3}, {1, 1}};
    for (size_t index = 0; index < 4 * COUNT_OF(rules); index++) {
        problem instance = pose(index & 2 ? "59K2/.#+D/3.#7" : "59.2/.#.0/3.#7", rules[index / 4]);
        gb_field_query query = {sources, COUNT_OF(sources), index & 1 ? GB_TO_SOURCES : GB_FROM_SOURCES};
        reference *search = reference_create(instance.world);
        double distances[12];
        reference_field(search, &query, distances);
        for (size_t place = 0; place < COUNT_OF(distances); place++) {
            gb_cell cell = gb_cell_at(instance.world, place);
            double least = INFINITY;
            for (const gb_cell *source = sources; source < sources + COUNT_OF(sources); source++)
                least = fmin(least, reference_cost(search, index & 1 ? (gb_query){cell, *source}
                                                                     : (gb_query){*source, cell}));
            assert_true(costs_equal(distances[place], least));
        }
        reference_destroy(search);
        problem_free(&instance);
    }
}

static void the_truth_follows_edits_on_any_number_of_threads(void **unused) {
    (void)unused;
    problem instance = {0};
    assert_int_equal(gb_world_create(300, 500, &instance.world, NULL), GB_OK);
    for (int32_t row = 0; row < 8; row++) problem_add_query(&instance, (gb_query){{0, 0}, {row * 40, 499}});
    problem_add_edit(&instance, (gb_edit){{0, 1}, GB_TILE_WALL, 1});
    problem_add_query(&instance, (gb_query){{0, 0}, {0, 2}});
    for (int jobs = 1; jobs <= 3; jobs += 2) {
        double *optima = optima_compute(&instance, jobs, NULL);
        for (int row = 0; row < 8; row++) assert_true(optima[row] == 499 + row * 40);
        assert_true(isnan(optima[8]) && optima[9] == 4);
        free(optima);
    }
    problem_free(&instance);
}

/* A path is written as digits, two to a cell. The query is from 0,0 to `goal`. */
static const struct {
    const char *rows, *rules, *path;
    gb_cell goal;
    double optimum, bound, claimed;
    const char *kind;
} answers[] = {
    {"../..", "", "00 01 11", {1, 1}, 2, 1, NAN, ""},
    {"../..", "", "00 10 11", {1, 1}, 2, 1, 2 + 1e-10, ""},
    {"../..", "", "00 10 11", {1, 1}, 2, 1, 2 + 1e-8, "wrong-cost"},
    {"../..", "", "00 11", {1, 1}, 2, 1, NAN, "illegal-move"},
    {"../..", "", "00 01 02", {1, 1}, 2, 1, NAN, "off-map"},
    {"../..", "", "00 00 01", {0, 1}, 1, GB_ANY_ROUTE, NAN, "repeated-cell"},
    {"../..", "", "00 01", {1, 1}, 2, 1, NAN, "wrong-end"},
    {"../..", "", "", {1, 1}, 2, GB_ANY_ROUTE, NAN, "missed-route"},
    {"../..", "", "00 10 11 01", {0, 1}, 1, 1, NAN, "too-long"},
    {"../..", "", "00 10 11 01", {0, 1}, 1, 2.9, NAN, "over-bound"},
    {"../..", "", "00 10 11 01", {0, 1}, 1, 3, NAN, ""},
    {"../..", "", "00 10 11 01", {0, 1}, 1, GB_ANY_ROUTE, NAN, ""},
    {"00", "", "00 01 00", {0, 0}, 0, 1, NAN, "too-long"},
    {".#.", "", "", {0, 2}, INFINITY, 1, NAN, ""},
    {".#.", "", "00 01 02", {0, 2}, INFINITY, 1, NAN, "through-wall"},
    {".#", "breaks=1", "00 01", {0, 1}, INFINITY, 1, NAN, "endpoint-on-wall"},
    {".##.", "breaks=1", "00 01 02 03", {0, 3}, INFINITY, 1, NAN, "too-many-breaks"},
    {"..#.", "breaks=1 teleport=0,0:0,2", "00 02 03", {0, 3}, 3, 1, NAN, "dead-teleporter"},
    {".#/..", "moves=8", "00 11", {1, 1}, 2, 1, NAN, "cut-corner"},
    {".#/#.", "moves=8 cut-corners=one", "00 11", {1, 1}, INFINITY, 1, NAN, "cut-corner"},
    {".DK", "", "00 01 02", {0, 2}, INFINITY, 1, NAN, "locked-door"},
    {"..+", "energy=1", "00 01 02", {0, 2}, INFINITY, 1, NAN, "out-of-energy"},
    /* The cheapest legal reading: the teleporter, the step, straight on a narrow torus, no turn there. */
    {".9", "teleport=0,0:0,1:2", "00 01", {0, 1}, 2, 1, 2, ""},
    {".3", "teleport=0,0:0,1:7", "00 01", {0, 1}, 3, 1, 3, ""},
    {"....", "torus=yes moves=8", "00 03", {0, 3}, 1, 1, 1, ""},
    {"../../../../..", "torus=yes moves=8 minimize=turns", "00 11 20 31", {3, 1}, 0, 1, 0, ""},
    {"..", "torus=yes", "00 00 01", {0, 1}, 1, GB_ANY_ROUTE, NAN, "repeated-cell"},
    {"..", "", "00 01", {0, 1}, 2, 1, NAN, "reference-beaten"},
};

static void names_what_is_wrong_with_a_path(void **unused) {
    (void)unused;
    for (size_t index = 0; index < COUNT_OF(answers); index++) {
        problem instance = pose(answers[index].rows, answers[index].rules);
        gb_cell cells[8];
        gb_path path = {.cells = cells, .cost = answers[index].claimed};
        for (const char *digits = answers[index].path; *digits; digits += digits[2] ? 3 : 2)
            cells[path.length++] = (gb_cell){digits[0] - '0', digits[1] - '0'};
        finding found = {0};
        bool right = judge_path(instance.world, (gb_query){{0, 0}, answers[index].goal}, &path,
                                answers[index].optimum, answers[index].bound, NULL, &found);
        assert_string_equal(finding_kind_name(found.kind), answers[index].kind);
        assert_int_equal(right, !finding_exists(&found));
        problem_free(&instance);
    }
}

static void timed_answers_must_be_the_verified_ones(void **unused) {
    (void)unused;
    const verified_answer verified[] = {{3, 2, 2, false, 3}, {0, INFINITY, NAN, false, 0}};
    finding found = {0};
    assert_true(verify_timed(verified, (runner_answer[]){{.given_length = 3, .cost = NAN}, {.cost = NAN}}, 2,
                             &found));
    assert_false(verify_timed(verified, (runner_answer[]){{.given_length = 3, .cost = 2.5}}, 1, &found));
    assert_false(verify_timed(
        verified, (runner_answer[]){{.given_length = 3, .cost = 2}, {.given_length = 1}}, 2, &found));
    assert_int_equal(found.step, 1);
}

/* A hang uses up the full time limit twice, with shrinking between. The last attempt at shrinking may
 * begin just as its time runs out. Only the limits are added up here: nothing is timed. */
static void a_hang_on_the_largest_labyrinth_fits_in_half_a_minute(void **unused) {
    (void)unused;
    gb_world *world = NULL;
    assert_int_equal(gb_world_create(1000, 1000, &world, NULL), GB_OK);
    const candidate solvers[] = {{.kind = CANDIDATE_PROGRAM}, {.kind = CANDIDATE_PLUGIN}};
    for (size_t index = 0; index < COUNT_OF(solvers); index++) {
        double full = checker_time_limit(&(case_checker){.solver = &solvers[index]}, world);
        double shortened =
            checker_time_limit(&(case_checker){.solver = &solvers[index], .short_limit = 0.1}, world);
        assert_true(2 * full + DEFAULT_SHRINK_SECONDS + shortened < 30);
    }
    gb_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_known_costs_by_legal_routes),
        cmocka_unit_test(a_field_agrees_with_its_queries_in_both_directions),
        cmocka_unit_test(the_truth_follows_edits_on_any_number_of_threads),
        cmocka_unit_test(names_what_is_wrong_with_a_path),
        cmocka_unit_test(timed_answers_must_be_the_verified_ones),
        cmocka_unit_test(a_hang_on_the_largest_labyrinth_fits_in_half_a_minute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
