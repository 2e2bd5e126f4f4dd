/* What a round's total keeps of a slow turn, and what it leaves out. */
#include "testing.h"

#include "regress/duel/turns.h"

enum { TURNS = 40, SLOW_TURN = 7 };

/* Each turn takes OLD 100 ns and NEW 103, but for what is added to one of NEW's in each pair. */
static double ratio_with(double added_in_first, double added_in_second) {
    figure_list turns[PROCESS_PAIRS] = {0};
    for (int i = 0; i < PROCESS_PAIRS * TURNS; i++) LIST_PUSH(&turns[i / TURNS], (figure_pair){{100, 103}});
    turns[0].items[SLOW_TURN].of[NEW] += added_in_first;
    turns[1].items[SLOW_TURN].of[NEW] += added_in_second;
    figure_pair total = turns_total(turns);
    LIST_FREE(&turns[0]);
    LIST_FREE(&turns[1]);
    return total.of[NEW] / total.of[OLD];
}

static void a_delay_in_one_pair_is_left_out(void **state) {
    (void)state;
    assert_float_equal(ratio_with(160, 0), 1.03, 1e-6);
}

static void a_delay_that_comes_again_counts(void **state) {
    (void)state;
    assert_float_equal(ratio_with(80, 80), 1.05, 1e-6);
    assert_float_equal(ratio_with(80, 200), 1.05, 1e-6);
}

static void a_long_delay_counts_though_it_comes_once(void **state) {
    (void)state;
    assert_float_equal(ratio_with(0, 4000), 1.53, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_delay_in_one_pair_is_left_out),
                                       cmocka_unit_test(a_delay_that_comes_again_counts),
                                       cmocka_unit_test(a_long_delay_counts_though_it_comes_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
