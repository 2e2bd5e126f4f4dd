/* Batches on several threads. Build with -DGRIDBENCH_SANITIZE=thread to look for races as well. */
#include "testing.h"

#include <gridbench/batch.h>
#include <gridbench/meter.h>
#include <gridbench/world.h>
#include <string.h>

#include "support/memory.h"
#include "support/random.h"

enum { SIDE = 40, QUERIES = 60 };

static gb_world *make_world(int32_t moves) {
    gb_world *world;
    gb_rules rules = gb_default_rules();
    rules.moves = moves;
    rng random = rng_create(1, 0);
    assert_int_equal(gb_world_create(SIDE, SIDE, &world, NULL), GB_OK);
    assert_int_equal(gb_world_set_rules(world, &rules, NULL), GB_OK);
    for (size_t index = 0; index < gb_cell_count(world); index++)
        if (rng_chance(&random, 0.25))
            assert_int_equal(gb_world_block(world, gb_cell_at(world, index), NULL), GB_OK);
    return world;
}

static void draw_queries(const gb_world *world, gb_query queries[QUERIES]) {
    rng random = rng_create(2, 0);
    for (size_t i = 0; i < QUERIES; i++) {
        queries[i].start = gb_cell_at(world, rng_below(&random, gb_cell_count(world)));
        queries[i].goal = gb_cell_at(world, rng_below(&random, gb_cell_count(world)));
    }
}

static uint64_t digest_of(const gb_path *path) {
    uint64_t digest = 1;
    for (size_t i = 0; i < path->length; i++)
        digest = digest * 1000003 + (uint64_t)(path->cells[i].row * SIDE + path->cells[i].col);
    return digest;
}

/* Adds, so that a path that is reported twice shows. */
static void add_digest(void *self, size_t index, const gb_path *path) {
    ((uint64_t *)self)[index] += digest_of(path);
}

static void compare_with_one_at_a_time(const gb_solver *solver, const gb_world *world) {
    gb_query queries[QUERIES];
    draw_queries(world, queries);
    gb_meter meter;
    gb_meter_init(&meter, GB_NO_BUDGET);
    gb_pathfinder *finder;
    gb_batch *batch;
    assert_int_equal(gb_pathfinder_create(solver, world, GB_TASK_PATHS, &meter.allocator, &finder, NULL),
                     GB_OK);
    assert_int_equal(gb_batch_create(finder, 4, &batch, NULL), GB_OK);

    gb_path path = gb_path_create();
    static const size_t counts[] = {QUERIES, 0, 1, 3};
    for (size_t round = 0; round < COUNT_OF(counts); round++) {
        gb_batch_answer answers[QUERIES];
        uint64_t digests[QUERIES] = {0};
        gb_batch_job job = {queries, counts[round], answers, add_digest, digests};
        assert_int_equal(gb_batch_solve(batch, &job, NULL), GB_OK);
        for (size_t i = 0; i < job.count; i++) {
            assert_int_equal(gb_pathfinder_solve(finder, queries[i], &path, NULL), GB_OK);
            assert_true(answers[i].cost == path.cost);
            assert_int_equal(answers[i].length, path.length);
            assert_int_equal(digests[i], digest_of(&path));
        }
    }
    gb_path_destroy(&path);
    gb_batch_destroy(batch);
    gb_pathfinder_destroy(finder);
    assert_int_equal(meter.held, 0);
}

static void every_solver_gives_the_same_paths_on_four_threads(void **state) {
    (void)state;
    for (int32_t moves = 4; moves <= 8; moves += 4) {
        gb_world *world = make_world(moves);
        size_t compared = 0;
        for (size_t i = 0; gb_solver_at(i); i++) {
            if (gb_solver_accepts(gb_solver_at(i), world, GB_TASK_PATHS, NULL) != GB_OK) continue;
            compare_with_one_at_a_time(gb_solver_at(i), world);
            compared++;
        }
        assert_true(compared > 10);
        gb_world_destroy(world);
    }
}

static void the_earliest_failure_is_reported(void **state) {
    (void)state;
    gb_world *world = make_world(4);
    gb_query queries[QUERIES];
    draw_queries(world, queries);
    for (int32_t i = 20; i < QUERIES; i++) queries[i].goal.row = 1000 + i;

    gb_pathfinder *finder;
    gb_batch *batch;
    gb_error error;
    assert_int_equal(
        gb_pathfinder_create(gb_solver_find("tiled-astar"), world, GB_TASK_PATHS, NULL, &finder, NULL),
        GB_OK);
    assert_int_equal(gb_batch_create(finder, 0, &batch, &error), GB_INVALID);
    assert_int_equal(gb_batch_create(finder, GB_MAX_THREADS + 1, &batch, &error), GB_INVALID);
    assert_int_equal(gb_batch_create(finder, 3, &batch, NULL), GB_OK);
    for (int round = 0; round < 20; round++) {
        assert_int_equal(gb_batch_solve(batch, &(gb_batch_job){.queries = queries, .count = QUERIES}, &error),
                         GB_INVALID);
        assert_non_null(strstr(error.message, "1020"));
    }
    assert_int_equal(gb_batch_solve(batch, &(gb_batch_job){.queries = queries, .count = 20}, NULL), GB_OK);
    gb_batch_destroy(batch);
    gb_pathfinder_destroy(finder);
    gb_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solver_gives_the_same_paths_on_four_threads),
        cmocka_unit_test(the_earliest_failure_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
