/* Times both of your searches on growing grids, and prints the table for timings.csv. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "grid.h"

enum { SMALLEST_SIDE = 32, LARGEST_SIDE = 2048, REPEATS = 5, WALL_PERCENT = 20 };

/* Processor time, which leaves out the turns of other programs. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* The middle row stays open, so that a search from there is never shut in. */
static char *random_cells(int side) {
    char *cells = malloc((size_t)side * side);
    for (int node = 0; node < side * side; node++)
        cells[node] = node / side != side / 2 && rand() % 100 < WALL_PERCENT ? '#' : '.';
    return cells;
}

static void time_one_size(int side) {
    char *cells = random_cells(side);
    grid map = {side, side, cells};
    list_graph graph = build_graph(&map);
    int *by_grid = calloc(graph.node_count, sizeof(int)), *by_lists = calloc(graph.node_count, sizeof(int));

    /* The two take turns, so that a busy spell slows both. Round 0 warms up and is left out. */
    for (int repeat = 0; repeat <= REPEATS; repeat++) {
        int start = side / 2 * side + rand() % side;
        double began = now();
        grid_distances(&map, start, by_grid);
        double between = now();
        list_distances(&graph, start, by_lists);
        double ended = now();

        if (memcmp(by_grid, by_lists, graph.node_count * sizeof(int)) != 0 || by_grid[start] != 0 ||
            by_grid[start ^ 1] != 1) {
            fprintf(stderr, "The distances are wrong at side %d. Run ./test.sh before timing.\n", side);
            exit(1);
        }
        if (repeat > 0) printf("grid,%d,%.9f\nlists,%d,%.9f\n", side, between - began, side, ended - between);
    }

    for (int node = 0; node < graph.node_count; node++) free(graph.lists[node].nodes);
    free(graph.lists);
    free(by_grid);
    free(by_lists);
    free(cells);
}

int main(void) {
    puts("representation,side,seconds");
    for (int side = SMALLEST_SIDE; side <= LARGEST_SIDE; side *= 2) time_one_size(side);
    return 0;
}
