// Makes a plug-in of an entry to the classic track of the Grid-based Path Planning Competition.
// gridbench carries this file as text, and compiles it with the entry in place of the entry's main.cpp.
// An entry expects one map in its life, so each world gets a process of its own.
#include <gridbench/solver.h>

#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "Entry.h"

namespace {

// The entry may keep a reference to the map, and may look for its index file at any time.
std::vector<bool> open_cells;
std::vector<xyLoc> corners;
void *entry_data;

// Several workers may be running the same entry, so each has its own index_data.
bool enter_private_folder() {
    char folder[] = "run-XXXXXX";
    return mkdtemp(folder) && chdir(folder) == 0 && mkdir("index_data", S_IRWXU) == 0;
}

gb_status prepare(gb_context *context) {
    const gb_world *world = context->world;
    open_cells.resize(gb_cell_count(world));
    for (size_t i = 0; i < open_cells.size(); i++) open_cells[i] = world->tiles[i] != GB_TILE_WALL;

    const std::string index_file = "index_data/" + GetName() + "-map";
    if (!enter_private_folder()) return GB_INVALID;
    PreprocessMap(open_cells, world->cols, world->rows, index_file);
    entry_data = PrepareForSearch(open_cells, world->cols, world->rows, index_file);
    return GB_OK;
}

xyLoc point_of(gb_cell cell) {
    xyLoc point{};
    point.x = static_cast<int16_t>(cell.col);
    point.y = static_cast<int16_t>(cell.row);
    return point;
}

gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    // The competition never puts an endpoint on a wall.
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    corners.clear();
    while (!GetPath(entry_data, point_of(query.start), point_of(query.goal), corners)) continue;
    if (corners.empty() && gb_same_cell(query.start, query.goal)) corners.push_back(point_of(query.start));
    for (const xyLoc corner : corners) {
        const gb_cell cell = {corner.y, corner.x};
        // A path that comes in parts may repeat the cell where two of them meet.
        if (path->length > 0 && gb_same_cell(cell, path->cells[path->length - 1])) continue;
        if (!gb_path_append(path, cell)) return GB_NO_MEMORY;
    }
    return GB_OK;
}

} // namespace

const gb_solver *gridbench_solver() {
    static const std::string name = GetName();
    static gb_solver descriptor;
    descriptor.abi_version = GB_ABI_VERSION;
    descriptor.size = sizeof descriptor;
    descriptor.name = name.empty() ? "gppc" : name.c_str();
    descriptor.summary = "An entry to the classic track of GPPC";
    descriptor.features = GB_EIGHT_MOVES;
    descriptor.conventions = GB_CONVENTION_WAYPOINTS;
    descriptor.max_side = INT16_MAX;
    descriptor.prepare = prepare;
    descriptor.solve = solve;
    return &descriptor;
}
