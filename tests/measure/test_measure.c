#include "testing.h"

#include <math.h>
#include <string.h>

#include "measure/provenance.h"
#include "measure/run_file.h"
#include "measure/stopwatch.h"
#include "support/files.h"

static void quantiles_interpolate(void **state) {
    (void)state;
    const double values[] = {7, 1, 3, 10};
    assert_true(median_of(values, 4) == 5 && median_of(values, 3) == 3);
    assert_true(quantile_of(values, 4, 0) == 1 && quantile_of(values, 4, 1) == 10);
    assert_true(quantile_of(values, 4, 0.25) == 2.5);
    assert_true(fabs(geometric_mean_of((const double[]){2, 8}, 2) - 4) < 1e-12);
    assert_true(isnan(median_of(values, 0)));
}

/* The lower rank is scipy.stats.binom.ppf(0.025, count, 0.5), and at least 1. */
static void the_interval_has_the_ranks_of_the_sign_test(void **state) {
    (void)state;
    static const size_t ranks[][2] = {{1, 1}, {2, 1},  {6, 1},    {8, 1},
                                      {9, 2}, {20, 6}, {100, 40}, {2000, 956}};
    double values[2000];
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        size_t count = ranks[i][0];
        for (size_t k = 0; k < count; k++) values[k] = (double)(count - k);
        median_estimate found = estimate_median(values, count, 0.95);
        assert_int_equal(found.low, ranks[i][1]);
        assert_int_equal(found.high, count + 1 - ranks[i][1]);
    }
}

/* By scipy.stats.ttest_1samp; from 8 values on, by scipy.stats.t with one value trimmed from each end. */
static void p_values_agree_with_scipy(void **state) {
    (void)state;
    const double values[] = {0.3, -0.1, 0.5, 0.2, 0.9, 0.4, -2, 0.1, 0.6};
    const struct {
        size_t count;
        double p_value;
    } known[] = {{2, 0.3524163823}, {3, 0.1584349745}, {6, 0.0213960244},
                 {7, 0.4694112888}, {8, 0.0520309671}, {9, 0.0266706770}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        assert_true(fabs(p_value_above_zero(values, known[i].count) - known[i].p_value) < 1e-9);
}

static void the_cutoff_is_that_of_the_last_test_that_passes(void **state) {
    (void)state;
    assert_true(false_discovery_cutoff((const double[]){0.5, 0.02, 0.04, 0.02}, 4, 0.05) == 0.05 / 2);
    assert_true(false_discovery_cutoff((const double[]){0.03, 0.6}, 2, 0.05) == 0.05 / 2);
    assert_true(false_discovery_cutoff((const double[]){0.04, 0.04}, 2, 0.05) == 0.05);
}

static void a_run_from_the_first_release_opens(void **state) {
    (void)state;
    run_file run;
    gb_error error;
    if (!run_file_load("tests/measure/stored/run-1.json", &run, &error)) fail_msg("%s", error.message);
    assert_int_equal(run.workloads.count, 4);
    const run_result *result = run_file_find_result(&run, "flat-bfs", "room.txt");
    assert_true(result && result->status == RESULT_OK && result->exact && result->workload->cols == 5);
    assert_int_equal(result->timings[TIMING_QUERY].samples.count, 2);
    assert_int_equal(result->timings[TIMING_EDIT].samples.count, 0);
    assert_true(result->counters.totals[COUNTER_EXPANDED] > 0 && result->bytes_peak > 0);
    assert_null(run_file_find_result(&run, "flat-astar", "room.txt"));
    run_file_free(&run);
}

enum { REPETITIONS = 40 };

typedef struct {
    const void **last_to_run;
    int iterations, turns, samples, fails_after;
    iteration_time mean;
} fake_job;

static bool run_fake(void *self, iteration_time *time) {
    fake_job *job = self;
    job->turns += *job->last_to_run != job;
    *job->last_to_run = job;
    *time = (iteration_time){3000, 1000};
    return ++job->iterations != job->fails_after;
}

static void record_fake(void *self, iteration_time mean) {
    fake_job *job = self;
    job->samples++;
    job->mean = mean;
}

static void the_stopwatch_interleaves_and_outlives_a_failure(void **state) {
    (void)state;
    if (!stopwatch_version()) skip();
    const void *last = NULL;
    fake_job single = {.last_to_run = &last}, many = single,
             failing = {.last_to_run = &last, .fails_after = 200};
    const stopwatch_job jobs[] = {{run_fake, record_fake, &single, REPETITIONS, 0},
                                  {run_fake, record_fake, &many, REPETITIONS, 100e-6},
                                  {run_fake, record_fake, &failing, REPETITIONS, 100e-6}};
    stopwatch_run(jobs, COUNT_OF(jobs));
    assert_true(single.samples == REPETITIONS && single.iterations == REPETITIONS);
    assert_true(many.samples == REPETITIONS && many.iterations >= 25 * REPETITIONS);
    assert_true(fabs(many.mean.main - 3000) < 1e-3 && fabs(many.mean.other - 1000) < 1e-3);
    assert_true(many.turns > 3);
    assert_true(failing.samples == 0 && failing.iterations == 200);
}

static void write_within(const char *folder, const char *name, const char *text) {
    char *path = path_join(folder, name), *parent = path_folder(path);
    assert_true(folder_create(parent, NULL) && file_write(path, text, strlen(text), NULL));
    free(parent);
    free(path);
}

static void the_memory_limit_is_the_tightest_in_either_kind_of_cgroup(void **state) {
    (void)state;
    char *mounts = folder_create_temporary(NULL), *membership = path_join(mounts, "membership");
    write_within(mounts, "memory/memory.limit_in_bytes", "9223372036854771712\n");
    write_within(mounts, "memory/slurm/job/memory.limit_in_bytes", "3000\n");
    write_within(mounts, "memory/slurm/job/step/memory.limit_in_bytes", "5000\n");
    write_within(mounts, "cpu,memory/memory.limit_in_bytes", "4000\n");
    write_within(mounts, "user/memory.max", "2000\n");
    write_within(mounts, "user/shell/memory.max", "max\n");
    static const struct {
        const char *lines;
        size_t limit;
    } cases[] = {{"5:cpuset:/other\n4:memory:/slurm/job/step\n0::/\n", 3000},
                 {"4:cpu,memory:/docker/unseen\n", 4000},
                 {"0::/user/shell\n", 2000},
                 {"5:cpuset:/slurm/job\n4:memory:/\n", 9999},
                 {"", 9999}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_within(mounts, "membership", cases[i].lines);
        assert_int_equal(cgroup_memory_limit(membership, mounts, 9999), cases[i].limit);
    }
    folder_remove(mounts);
    free(membership);
    free(mounts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate),
        cmocka_unit_test(the_interval_has_the_ranks_of_the_sign_test),
        cmocka_unit_test(p_values_agree_with_scipy),
        cmocka_unit_test(the_cutoff_is_that_of_the_last_test_that_passes),
        cmocka_unit_test(a_run_from_the_first_release_opens),
        cmocka_unit_test(the_stopwatch_interleaves_and_outlives_a_failure),
        cmocka_unit_test(the_memory_limit_is_the_tightest_in_either_kind_of_cgroup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
