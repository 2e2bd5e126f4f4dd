/* A whole distance field on 1024x1024, ours beside Boost.Graph's, writing every double included. */
#include "check/judge.h"
#include "race.h"
#include "random_map.h"
#include "support/table.h"

enum { SIDE = 1024, ROUNDS = 5 };

typedef struct {
    const char *work;
    int32_t moves;
    cost_style costs;
    const char *peer;
} contest;

static const contest contests[] = {
    {"4 moves, unit cost (target: 9)", 4, COSTS_OF_FAMILY, "boost-csr-bfs"},
    {"8 moves, costs 1-9 (target: 5)", 8, COSTS_DIGITS, "boost-csr-dijkstra"},
    {"8 moves, unit cost", 8, COSTS_OF_FAMILY, "boost-csr-dijkstra"},
    {"4 moves, costs 1-9", 4, COSTS_DIGITS, "boost-csr-dijkstra"},
};

typedef struct {
    gb_pathfinder *pathfinder;
    gb_cell source;
    double *distances;
} flooding;

static void flood(void *self) {
    flooding *job = self;
    gb_error error;
    gb_field_query query = {&job->source, 1, GB_FROM_SOURCES};
    if (gb_pathfinder_field(job->pathfinder, &query, job->distances, &error) != GB_OK) give_up(error.message);
}

static void race_at(const contest *row, double density, table *lines) {
    generated_map map = random_map(SIDE, density, row->moves, row->costs);
    size_t cells = gb_cell_count(map.world), reached = 0;
    flooding jobs[2];
    racer racers[2];
    for (size_t i = 0; i < 2; i++) {
        gb_pathfinder *pathfinder = race_prepare(i ? row->peer : "auto", map.world, GB_TASK_FIELDS);
        jobs[i] = (flooding){pathfinder, map.start, must_allocate(cells, sizeof(double))};
        racers[i] = (racer){.run = flood, .self = &jobs[i]};
    }
    race_in_turn(racers, 2, ROUNDS);

    finding found;
    if (!judge_field(map.world, jobs[0].distances, jobs[1].distances, &found)) give_up(found.sentence);
    for (size_t index = 0; index < cells; index++) reached += jobs[0].distances[index] < INFINITY;
    table_add(lines, "%.0f%%", 100 * density);
    for (size_t i = 0; i < 2; i++) {
        table_add(lines, "%.1f", racers[i].least_ns / (double)reached);
        gb_pathfinder_destroy(jobs[i].pathfinder);
        free(jobs[i].distances);
    }
    table_add(lines, "%.1f", racers[1].least_ns / racers[0].least_ns);
    gb_world_destroy(map.world);
}

int main(void) {
    static const double densities[] = {0, 0.2, 0.35};
    for (size_t i = 0; i < COUNT_OF(contests); i++) {
        printf("%s: auto against %s, in ns a reached cell\n", contests[i].work, contests[i].peer);
        table lines = table_create("rrrr", "walls", "ours", "peer", "ratio");
        for (size_t d = 0; d < COUNT_OF(densities); d++) race_at(&contests[i], densities[d], &lines);
        table_print(&lines, stdout);
        table_free(&lines);
        puts("");
    }
    return 0;
}
