/* A whole plug-in: breadth-first search with four moves. Copy it, change it, and run
 *     gridbench check --solver bfs.c */
#include <gridbench/solver.h>

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const gb_world *world = context->world;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK; /* no route */

    /* came_by[i] is 0 until cell i is reached, and then 1 + the step that reached it. */
    uint8_t *came_by = gb_allocate(context->allocator, gb_cell_count(world), sizeof *came_by);
    gb_cell *queue = gb_allocate(context->allocator, gb_cell_count(world), sizeof *queue);
    bool has_memory = came_by && queue;
    size_t head = 0, tail = 0, goal = gb_index(world, query.goal);
    if (has_memory) {
        queue[tail++] = query.start;
        came_by[gb_index(world, query.start)] = 1;
    }
    while (head < tail && !came_by[goal]) {
        gb_cell here = queue[head++];
        for (uint8_t i = 0; i < 4; i++) {
            gb_cell next = {here.row + steps[i].row, here.col + steps[i].col};
            if (!gb_is_open(world, next) || came_by[gb_index(world, next)]) continue;
            came_by[gb_index(world, next)] = i + 1;
            queue[tail++] = next;
        }
    }

    for (gb_cell at = query.goal; has_memory && came_by[goal];) {
        has_memory = gb_path_append(path, at);
        if (gb_same_cell(at, query.start)) break;
        gb_cell step = steps[came_by[gb_index(world, at)] - 1];
        at = (gb_cell){at.row - step.row, at.col - step.col};
    }
    gb_path_reverse(path);
    gb_release(context->allocator, came_by);
    gb_release(context->allocator, queue);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

GB_PLUGIN(.name = "my-bfs", .features = GB_FOUR_MOVES, .solve = solve)
