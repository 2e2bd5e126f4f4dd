/* What the shared search costs: the BFS solvers against a bare loop of the same algorithm, each
 * flooding a 1024x1024 grid with 20% walls in search of a goal that is walled in. */
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>
#include <stdio.h>
#include <string.h>

#include "measure/statistics.h"
#include "support/clock.h"
#include "support/memory.h"
#include "support/random.h"

enum { SIDE = 1024, STRIDE = SIDE + 2, PADDED = STRIDE * STRIDE, ROUNDS = 41 };

typedef struct {
    uint8_t open[PADDED], came_by[PADDED];
    uint32_t queue[PADDED];
} bare_grid;

static uint32_t padded_index(gb_cell cell) { return (uint32_t)((cell.row + 1) * STRIDE + cell.col + 1); }

__attribute__((noinline)) static size_t bare_bfs(bare_grid *grid, uint32_t start, uint32_t goal) {
    static const int32_t steps[] = {-STRIDE, STRIDE, -1, 1};
    size_t head = 0, tail = 0;
    memset(grid->came_by, 0, sizeof grid->came_by);
    grid->came_by[start] = 5;
    grid->queue[tail++] = start;
    while (head < tail && grid->queue[head] != goal) {
        uint32_t here = grid->queue[head++];
        for (int move = 0; move < 4; move++) {
            uint32_t next = here + (uint32_t)steps[move];
            if (!grid->open[next] || grid->came_by[next]) continue;
            grid->came_by[next] = (uint8_t)(move + 1);
            grid->queue[tail++] = next;
        }
    }
    return tail;
}

static gb_world *make_world(gb_query query, bare_grid *grid) {
    gb_world *world;
    if (gb_world_create(SIDE, SIDE, &world, NULL) != GB_OK) exit(2);
    rng dice = rng_create(1, 0);
    for (size_t i = 0; i < gb_cell_count(world); i++) {
        gb_cell cell = gb_cell_at(world, i);
        int32_t from_start = abs(cell.row - query.start.row) + abs(cell.col - query.start.col);
        int32_t from_goal = cell.row + cell.col;
        if (from_goal == 1 || (rng_chance(&dice, 0.2) && from_start > 2 && from_goal > 0))
            gb_world_block(world, cell, NULL);
        grid->open[padded_index(cell)] = gb_is_open(world, cell);
    }
    return world;
}

static void race(const char *name, const gb_world *world, gb_query query, bare_grid *grid) {
    gb_pathfinder *pathfinder;
    gb_path path = gb_path_create();
    gb_observer observer = {0};
    if (gb_pathfinder_create(gb_solver_find(name), world, GB_TASK_PATHS, NULL, &pathfinder, NULL) != GB_OK)
        exit(2);
    gb_pathfinder_observe(pathfinder, query, &path, &observer, NULL);
    double ratios[ROUNDS], times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t started = clock_ns();
        size_t reached = bare_bfs(grid, padded_index(query.start), padded_index(query.goal));
        uint64_t between = clock_ns();
        gb_pathfinder_solve(pathfinder, query, &path, NULL);
        double spent = (double)(clock_ns() - between);
        if (reached != observer.counters.reached) exit(1);
        times[round] = spent / (double)reached;
        ratios[round] = spent / (double)(between - started);
    }
    printf("%-14s %5.2f ns a cell, %.2f times the bare loop\n", name, median_of(times, ROUNDS),
           median_of(ratios, ROUNDS));
    gb_path_destroy(&path);
    gb_pathfinder_destroy(pathfinder);
}

int main(void) {
    static const char *const names[] = {"flat-bfs", "offsets-bfs", "csr-bfs", "adjacency-bfs"};
    gb_query query = {{SIDE / 2, SIDE / 2}, {0, 0}};
    bare_grid *grid = must_allocate(1, sizeof *grid);
    gb_world *world = make_world(query, grid);
    for (size_t i = 0; i < COUNT_OF(names); i++) race(names[i], world, query, grid);
    gb_world_destroy(world);
    free(grid);
    return 0;
}
