/* What the harness itself costs, measured with the solver that does nothing.
 *     GRIDBENCH_WORKER=build/gridbench build/bench/targets/target_harness_cost */
#include <stdio.h>

#include "isolate/runner.h"
#include "support/clock.h"

enum { SIDE = 4, BATCH = SIDE * SIDE * SIDE * SIDE, ROUNDS = 5000 };

static void require(bool succeeded, const run_error *fault) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", fault->detail);
    exit(2);
}

static double timed_ns_a_query(runner *run, const gb_world *world) {
    static const runner_step steps[BATCH];
    run_error fault;
    uint64_t total = 0;
    require(runner_load(run, world, GB_TASK_PATHS, NULL, &fault), &fault);
    for (int round = 0; round < ROUNDS; round++) {
        runner_timing timing;
        require(runner_time(run, steps, BATCH, 1, &timing, &fault), &fault);
        total += timing.ns;
    }
    return (double)total / ROUNDS / BATCH;
}

/* As `check --exhaustive` works: a load, every pair of endpoints, and an unload. */
static double checked_ns_a_world(runner *run, const gb_world *world) {
    static const gb_query queries[BATCH];
    const runner_answer *answers;
    run_error fault;
    uint64_t started = clock_ns();
    for (int round = 0; round < ROUNDS; round++)
        require(runner_load(run, world, GB_TASK_PATHS, NULL, &fault) &&
                    runner_solve(run, queries, BATCH, &answers, &fault) && runner_unload(run, &fault),
                &fault);
    return (double)(clock_ns() - started) / ROUNDS;
}

int main(void) {
    gb_world *world;
    if (gb_world_create(SIDE, SIDE, &world, NULL) != GB_OK) return 2;
    candidate *solver = candidate_open("do-nothing", NULL, NULL);
    runner *timer = runner_create(solver, &(runner_options){.for_timing = true});
    runner *checker = runner_create(solver, NULL);
    printf("timed in a worker: %s a query\n", label_duration(timed_ns_a_query(timer, world)).text);
    printf("checked in a worker: %s for a world and %d queries\n",
           label_duration(checked_ns_a_world(checker, world)).text, BATCH);
    runner_destroy(timer);
    runner_destroy(checker);
    candidate_close(solver);
    gb_world_destroy(world);
    return 0;
}
