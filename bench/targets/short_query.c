/* The same short queries on a 256x256 map, and on a 4096x4096 map that repeats it. A solver that
 * resets the whole grid for a query would be 256 times as slow on the second. */
#include "random_map.h"
#include "support/table.h"
#include "workload/generate/queries.h"

enum { SMALL = 256, LARGE = 4096, QUERIES = 200, ROUNDS = 25 };

typedef struct {
    gb_pathfinder *pathfinder;
    const gb_query *queries;
    gb_path path;
} asking;

static void ask(void *self) {
    asking *job = self;
    gb_error error;
    for (size_t i = 0; i < QUERIES; i++)
        if (gb_pathfinder_solve(job->pathfinder, job->queries[i], &job->path, &error) != GB_OK)
            give_up(error.message);
}

static gb_world *repeated(const gb_world *small) {
    gb_world *large;
    gb_error error;
    if (gb_world_create(LARGE, LARGE, &large, &error) != GB_OK) give_up(error.message);
    uint8_t *tiles = gb_world_draft_tiles(large);
    for (size_t index = 0; index < gb_cell_count(large); index++)
        tiles[index] = small->tiles[index / LARGE % SMALL * SMALL + index % SMALL];
    if (gb_world_commit(large, &error) != GB_OK || gb_world_set_rules(large, &small->rules, &error) != GB_OK)
        give_up(error.message);
    return large;
}

static void race_sizes(const char *name, int32_t moves, table *lines) {
    gb_world *small = random_map(SMALL, 0.2, moves, COSTS_OF_FAMILY).world,
             *worlds[2] = {small, repeated(small)};
    gb_query queries[QUERIES];
    gb_error error;
    if (!generate_queries(small, QUERIES_SHORT, 1, queries, QUERIES, &error)) give_up(error.message);
    asking jobs[2];
    racer racers[2];
    for (size_t i = 0; i < 2; i++) {
        jobs[i] = (asking){race_prepare(name, worlds[i], GB_TASK_PATHS), queries, gb_path_create()};
        racers[i] = (racer){.run = ask, .self = &jobs[i]};
    }
    race_in_turn(racers, 2, ROUNDS);

    table_add(lines, "%s", name);
    table_add(lines, "%d", moves);
    for (size_t i = 0; i < 2; i++) {
        table_add(lines, "%.0f", racers[i].least_ns / QUERIES);
        gb_path_destroy(&jobs[i].path);
        gb_pathfinder_destroy(jobs[i].pathfinder);
        gb_world_destroy(worlds[i]);
    }
    table_add(lines, "%.2f", racers[1].least_ns / racers[0].least_ns);
}

int main(void) {
    printf("Queries of at most %d moves, in ns each (target: a ratio under 2)\n", SHORT_QUERY_MOVES);
    table lines = table_create("lrrrr", "solver", "moves", "256x256", "4096x4096", "ratio");
    for (size_t i = 0; i < COUNT_OF(tuned_solvers); i++)
        race_sizes(tuned_solvers[i].name, tuned_solvers[i].moves, &lines);
    table_print(&lines, stdout);
    table_free(&lines);
    return 0;
}
