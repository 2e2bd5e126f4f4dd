/* The most bytes a cell that each tuned solver holds, over a long query and, if it has them, a field.
 * The world, the path and the field itself are the caller's, and are not counted. */
#include <gridbench/meter.h>

#include "random_map.h"
#include "support/table.h"

static double bytes_a_cell(const char *name, int32_t moves, int32_t side) {
    generated_map map = random_map(side, 0.2, moves, COSTS_OF_FAMILY);
    gb_meter meter;
    gb_meter_init(&meter, GB_NO_BUDGET);
    gb_pathfinder *pathfinder;
    gb_path path = gb_path_create();
    gb_error error;
    size_t cells = gb_cell_count(map.world);
    double *distances = must_allocate(cells, sizeof *distances);
    gb_status status = gb_pathfinder_create(race_solver(name), map.world, GB_TASK_PATHS, &meter.allocator,
                                            &pathfinder, &error);
    if (status == GB_OK)
        status = gb_pathfinder_solve(pathfinder, (gb_query){map.start, map.goal}, &path, &error);
    if (status == GB_OK && gb_pathfinder_solver(pathfinder)->field)
        status = gb_pathfinder_field(pathfinder, &(gb_field_query){&map.start, 1, GB_FROM_SOURCES}, distances,
                                     &error);
    if (status != GB_OK) give_up(error.message);

    free(distances);
    gb_path_destroy(&path);
    gb_pathfinder_destroy(pathfinder);
    gb_world_destroy(map.world);
    return (double)meter.peak / (double)cells;
}

int main(void) {
    puts("Bytes a cell, with 20% walls (target: 16; for tiles, 4)");
    table lines = table_create("lrrr", "solver", "moves", "256x256", "1024x1024");
    for (size_t i = 0; i < COUNT_OF(tuned_solvers); i++) {
        table_add(&lines, "%s", tuned_solvers[i].name);
        table_add(&lines, "%d", tuned_solvers[i].moves);
        for (int32_t side = 256; side <= 1024; side *= 4)
            table_add(&lines, "%.2f", bytes_a_cell(tuned_solvers[i].name, tuned_solvers[i].moves, side));
    }
    table_print(&lines, stdout);
    table_free(&lines);
    return 0;
}
