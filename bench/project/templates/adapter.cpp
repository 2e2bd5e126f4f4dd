// Lets gridbench check and time your pathfinder. Put a call of your library in place of find_route.
// In the project file, "build" builds the library and "cflags" links it, such as
// "cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON && cmake --build build" and
// "-Iinclude build/libroute.a". To set up once for each map, see `prepare` in gridbench/solver.h.
#include <gridbench/solver.h>

#include <vector>

// Every cell from the start to the goal, or none if there is no route. Breadth-first from the goal.
static std::vector<gb_cell> find_route(const gb_world *world, gb_cell start, gb_cell goal) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    std::vector<gb_cell> toward(gb_cell_count(world), gb_cell{-1, -1}), queue{goal};
    auto is_reached = [&](gb_cell cell) { return toward[gb_index(world, cell)].row >= 0; };
    toward[gb_index(world, goal)] = goal;
    for (size_t head = 0; head < queue.size() && !is_reached(start); head++) {
        for (gb_cell step : steps) {
            gb_cell next{queue[head].row + step.row, queue[head].col + step.col};
            if (!gb_is_open(world, next) || is_reached(next)) continue;
            toward[gb_index(world, next)] = queue[head];
            queue.push_back(next);
        }
    }
    if (!is_reached(start)) return {};
    std::vector<gb_cell> route{start};
    while (!gb_same_cell(route.back(), goal)) route.push_back(toward[gb_index(world, route.back())]);
    return route;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world; // world->rows, world->cols, gb_is_open(world, cell)
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    for (gb_cell cell : find_route(world, query.start, query.goal))
        if (!gb_path_append(path, cell)) return GB_NO_MEMORY;
    return GB_OK;
}

// It is given only the maps that it claims: add GB_EIGHT_MOVES or GB_COSTS if your library has them.
GB_PLUGIN(.name = "adapter", .features = GB_FOUR_MOVES, .solve = solve)
