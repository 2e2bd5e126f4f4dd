/* Finds a route with libgridbench, blocks a cell on it, and asks again. */
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>
#include <stdio.h>

static gb_status print_route(gb_pathfinder *pathfinder, gb_error *error) {
    gb_path path = gb_path_create();
    gb_status status = gb_pathfinder_solve(pathfinder, (gb_query){{0, 0}, {0, 4}}, &path, error);
    if (status == GB_OK) printf("cost %g through %zu cells\n", path.cost, path.length);
    gb_path_destroy(&path);
    return status;
}

int main(void) {
    gb_world *world = NULL;
    gb_pathfinder *pathfinder = NULL;
    gb_error error;
    gb_cell blocked = {0, 2};

    gb_status status = gb_world_create(3, 5, &world, &error);
    if (status == GB_OK)
        status =
            gb_pathfinder_create(gb_solver_find("auto"), world, GB_TASK_PATHS, NULL, &pathfinder, &error);
    if (status == GB_OK) status = print_route(pathfinder, &error);
    if (status == GB_OK) status = gb_world_block(world, blocked, &error);
    if (status == GB_OK) status = gb_pathfinder_update(pathfinder, blocked, &error);
    if (status == GB_OK) status = print_route(pathfinder, &error);
    if (status != GB_OK) fprintf(stderr, "%s\n", error.message);

    gb_pathfinder_destroy(pathfinder);
    gb_world_destroy(world);
    return status == GB_OK ? 0 : 1;
}
