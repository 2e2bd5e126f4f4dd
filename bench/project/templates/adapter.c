/* Lets gridbench check and time your pathfinder. Put a call of your library in place of the search below.
 * In the project file, "build" builds the library and "cflags" links it, such as "make CFLAGS='-O2 -fPIC'"
 * and "-Iinclude libroute.a". To set up once for each map, see `prepare` in gridbench/solver.h. */
#include <gridbench/solver.h>

#include <stdlib.h>

/* Appends every cell from the start to the goal, or nothing if there is no route. */
static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const gb_world *world = context->world; /* world->rows, world->cols, gb_is_open(world, cell) */
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;

    /* Breadth-first from the goal. `toward` holds 1 + the step by which each cell was reached. */
    uint8_t *toward = calloc(gb_cell_count(world), sizeof *toward);
    gb_cell *queue = calloc(gb_cell_count(world), sizeof *queue);
    bool has_memory = toward && queue;
    size_t tail = 0, start = gb_index(world, query.start);
    if (has_memory) {
        queue[tail++] = query.goal;
        toward[gb_index(world, query.goal)] = 1;
    }
    for (size_t head = 0; head < tail && !toward[start]; head++) {
        for (uint8_t i = 0; i < 4; i++) {
            gb_cell next = {queue[head].row + steps[i].row, queue[head].col + steps[i].col};
            if (!gb_is_open(world, next) || toward[gb_index(world, next)]) continue;
            toward[gb_index(world, next)] = i + 1;
            queue[tail++] = next;
        }
    }
    for (gb_cell at = query.start; has_memory && toward[start];) {
        has_memory = gb_path_append(path, at);
        if (gb_same_cell(at, query.goal)) break;
        gb_cell step = steps[toward[gb_index(world, at)] - 1];
        at = (gb_cell){at.row - step.row, at.col - step.col};
    }
    free(toward);
    free(queue);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

/* It is given only the maps that it claims: add GB_EIGHT_MOVES or GB_COSTS if your library has them. */
GB_PLUGIN(.name = "adapter", .features = GB_FOUR_MOVES, .solve = solve)
