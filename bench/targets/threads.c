/* A batch of queries on one thread and on two, over one prepared 512x512 map with 20% walls. */
#include <gridbench/batch.h>

#include "random_map.h"
#include "support/table.h"
#include "workload/generate/queries.h"

enum { SIDE = 512, MAX_QUERIES = 4000, ROUNDS = 9 };

/* Each batch takes some tens of milliseconds. */
static const struct {
    const char *name;
    int32_t moves;
    size_t queries;
} contests[] = {{"auto", 4, MAX_QUERIES}, {"auto", 8, 200}, {"auto-indexed", 8, 200}, {"flat-astar", 8, 100}};

typedef struct {
    gb_batch *batch;
    gb_batch_job job;
} batching;

static void solve_batch(void *self) {
    batching *run = self;
    gb_error error;
    if (gb_batch_solve(run->batch, &run->job, &error) != GB_OK) give_up(error.message);
}

static void race_threads(const char *name, int32_t moves, size_t count, table *lines) {
    static gb_query queries[MAX_QUERIES];
    gb_world *world = random_map(SIDE, 0.2, moves, COSTS_OF_FAMILY).world;
    gb_error error;
    if (!generate_queries(world, QUERIES_REACHABLE, 1, queries, count, &error)) give_up(error.message);
    gb_pathfinder *pathfinder = race_prepare(name, world, GB_TASK_PATHS);
    batching runs[2];
    racer racers[2];
    for (size_t i = 0; i < 2; i++) {
        runs[i].job = (gb_batch_job){.queries = queries, .count = count};
        if (gb_batch_create(pathfinder, i + 1, &runs[i].batch, &error) != GB_OK) give_up(error.message);
        racers[i] = (racer){.run = solve_batch, .self = &runs[i]};
    }
    race_in_turn(racers, 2, ROUNDS);

    table_add(lines, "%s", name);
    table_add(lines, "%d", moves);
    table_add(lines, "%zu", count);
    for (size_t i = 0; i < 2; i++) {
        table_add(lines, "%.1f", racers[i].least_ns / 1e6);
        gb_batch_destroy(runs[i].batch);
    }
    table_add(lines, "%.2f", racers[0].least_ns / racers[1].least_ns);
    gb_pathfinder_destroy(pathfinder);
    gb_world_destroy(world);
}

int main(void) {
    puts("A whole batch, in ms (target: a ratio of 1.8)");
    table lines = table_create("lrrrrr", "solver", "moves", "queries", "1 thread", "2 threads", "ratio");
    for (size_t i = 0; i < COUNT_OF(contests); i++)
        race_threads(contests[i].name, contests[i].moves, contests[i].queries, &lines);
    table_print(&lines, stdout);
    table_free(&lines);
    return 0;
}
