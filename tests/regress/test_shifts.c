/* Simulates noisy histories with one run for each commit, and counts how often the blame is wrong.
 * `test_regress_shifts_c TRIALS` prints the rates that docs/regressions.md gives. */
#include "testing.h"

#include "regress/blame.h"
#include "support/random.h"

enum { RUNS = 30, FIRST_STEP = 5, LAST_STEP = 25 };
#define OUTLIER_SHARE 0.05

static int trials = 300;

/* Counts of histories. */
typedef struct {
    int reported;     /* a shift was reported */
    int held;         /* and a shift's range holds the commit with the step */
    int blamed_right; /* that commit was blamed */
    int blamed_wrong; /* another was */
    int jumped;       /* a jump was shown */
    int64_t commits;  /* in all the ranges that held it */
} tally;

/* A log-normal time, which a busy machine now and then makes 1.2 to 3 times as long. */
static double noisy_time(rng *random, double level, double noise) {
    double radius = sqrt(-2 * log(1 - rng_unit(random)));
    double time = level * exp(noise * radius * cos(2 * M_PI * rng_unit(random)));
    return rng_chance(random, OUTLIER_SHARE) ? time * 1.2 * pow(2.5, rng_unit(random)) : time;
}

static void count_blames(const run_history *history, size_t step_at, tally *counts) {
    blame_list blames = blame_shifts(history);
    bool reported = false, held = false, wrong = false, jumped = false;
    for (size_t i = 0; i < blames.count; i++) {
        const blame *blamed = &blames.items[i];
        jumped |= blamed->shift->is_jump;
        if (blamed->shift->is_jump) continue;
        bool holds = blamed->from < step_at && step_at <= blamed->to;
        if (holds && !held) counts->commits += blamed->commits;
        counts->blamed_right += holds && !blamed->doubt;
        reported = true;
        held |= holds;
        wrong |= !holds && !blamed->doubt;
    }
    counts->reported += reported;
    counts->held += held;
    counts->blamed_wrong += wrong;
    counts->jumped += jumped;
    LIST_FREE(&blames);
}

static tally simulate(double step, double noise) {
    static char commits[RUNS][12];
    static history_entry entries[RUNS];
    for (int i = 0; i < RUNS; i++) {
        snprintf(commits[i], sizeof commits[i], "%d", i);
        entries[i].run.repository.commit = commits[i];
        entries[i].run.repository.order = i + 1;
    }
    rng random = rng_create(1, (uint64_t)(1000 * (step + noise)));
    tally counts = {0};
    for (int trial = 0; trial < trials; trial++) {
        size_t step_at = step == 1 ? RUNS : (size_t)rng_between(&random, FIRST_STEP, LAST_STEP);
        history_series series = {.metric_name = "query", .kind = METRIC_TIME};
        for (size_t i = 0; i < RUNS; i++) {
            double time = noisy_time(&random, i < step_at ? 1000 : 1000 * step, noise);
            LIST_PUSH(&series.points, (history_point){i, time, NULL, i > 0});
        }
        series_find_shifts(&series);
        run_history history = {.entries = {.items = entries, .count = RUNS},
                               .series = {.items = &series, .count = 1}};
        count_blames(&history, step_at, &counts);
        LIST_FREE(&series.points);
        LIST_FREE(&series.shifts);
    }
    print_message(
        "step %4.1f, noise %4.1f%%, of %d: reported %d, held %d in %.1f commits, blamed rightly %d, "
        "wrongly %d; jumps %d\n",
        step, 100 * noise, trials, counts.reported, counts.held,
        (double)counts.commits / fmax(1, counts.held), counts.blamed_right, counts.blamed_wrong,
        counts.jumped);
    return counts;
}

static const double noises[] = {0.05, 0.1};

static void noise_alone_blames_no_commit(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        tally counts = simulate(1, noises[i]);
        assert_int_equal(counts.blamed_wrong, 0);
        assert_true(counts.reported <= 0.02 * trials);
    }
}

static void a_small_step_gets_a_range_that_holds_it(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        tally faint = simulate(1.1, noises[i]), clear = simulate(1.3, noises[i]);
        assert_true(faint.blamed_wrong + clear.blamed_wrong <= 0.005 * trials);
        assert_true(clear.reported >= (i == 0 ? 0.9 : 0.3) * trials);
        assert_true(clear.held >= 0.95 * clear.reported);
        assert_true(clear.commits <= 8 * (int64_t)clear.held);
    }
}

static void a_large_step_is_blamed_on_its_commit(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        tally twofold = simulate(2, noises[i]), tenfold = simulate(10, noises[i]);
        assert_true(twofold.held >= 0.9 * trials && twofold.blamed_wrong <= 0.05 * trials);
        assert_true(tenfold.blamed_right >= 0.97 * trials && tenfold.blamed_wrong <= 0.005 * trials);
    }
}

int main(int count, char **arguments) {
    if (count > 1) trials = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_alone_blames_no_commit),
        cmocka_unit_test(a_small_step_gets_a_range_that_holds_it),
        cmocka_unit_test(a_large_step_is_blamed_on_its_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
