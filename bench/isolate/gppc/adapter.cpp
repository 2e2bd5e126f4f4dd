// Makes a plug-in of an entry to the classic track of the Grid-based Path Planning Competition.
// gridbench carries this file as text, and compiles it in place of the entry's main.cpp. That is done with
// the entry's own flags, so it keeps to C++98. An entry expects one map in its life, so each world gets a
// process of its own.
#include <gridbench/solver.h>

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "Entry.h"

namespace gridbench_adapter {

// Suits any parameter that an entry takes a file's name by: a string, a reference to one, or a pointer.
struct file_name : std::string {
    operator char *() { return &(*this)[0]; }
};

// Nothing here is const, since an entry may take any of it by reference, and keep the reference.
struct entry_state {
    std::vector<bool> open_cells;
    int width, height;
    file_name index_file;
    void *data;
    std::vector<xyLoc> corners;
};

static entry_state state;

static void read_world(const gb_world *world) {
    state.width = world->cols;
    state.height = world->rows;
    state.open_cells.resize(gb_cell_count(world));
    for (size_t i = 0; i < state.open_cells.size(); i++)
        state.open_cells[i] = world->tiles[i] != GB_TILE_WALL;
    std::string name = ::GetName();
    std::replace(name.begin(), name.end(), '/', '-');
    state.index_file.assign("index_data/" + name + "-map");
}

static gb_status preprocess(gb_context *context) {
    read_world(context->world);
    ::PreprocessMap(state.open_cells, state.width, state.height, state.index_file);
    std::fflush(NULL); // writing a file that was left open is part of the time
    return GB_OK;
}

static gb_status prepare(gb_context *context) {
    read_world(context->world);
    state.data = ::PrepareForSearch(state.open_cells, state.width, state.height, state.index_file);
    return GB_OK;
}

// Several workers may be on the same map, so each writes to an index_data of its own.
static gb_status preprocess_and_prepare(gb_context *context) {
    char folder[] = "run-XXXXXX";
    if (!::mkdtemp(folder) || ::chdir(folder) != 0 || ::mkdir("index_data", S_IRWXU) != 0) return GB_INVALID;
    preprocess(context);
    return prepare(context);
}

static xyLoc point_of(gb_cell cell) {
    xyLoc point = xyLoc();
    point.x = static_cast<int16_t>(cell.col);
    point.y = static_cast<int16_t>(cell.row);
    return point;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    // The competition never puts an endpoint on a wall.
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    xyLoc start = point_of(query.start), goal = point_of(query.goal);
    state.corners.clear();
    while (!::GetPath(state.data, start, goal, state.corners)) continue;
    if (state.corners.empty() && gb_same_cell(query.start, query.goal))
        state.corners.push_back(point_of(query.start));
    for (size_t i = 0; i < state.corners.size(); i++) {
        const gb_cell cell = {static_cast<int32_t>(state.corners[i].y),
                              static_cast<int32_t>(state.corners[i].x)};
        // A path that comes in parts may repeat the cell where two of them meet.
        if (path->length > 0 && gb_same_cell(cell, path->cells[path->length - 1])) continue;
        if (!gb_path_append(path, cell)) return GB_NO_MEMORY;
    }
    return GB_OK;
}

static const gb_solver *describe(gb_status (*first_step)(gb_context *)) {
    static const std::string name = ::GetName();
    static gb_solver descriptor;
    descriptor.abi_version = GB_ABI_VERSION;
    descriptor.size = sizeof descriptor;
    descriptor.name = name.empty() ? "gppc" : name.c_str();
    descriptor.summary = "An entry to the classic track of GPPC";
    descriptor.features = GB_EIGHT_MOVES;
    descriptor.conventions = GB_CONVENTION_WAYPOINTS;
    descriptor.max_side = 32767; // a coordinate is an int16_t
    descriptor.prepare = first_step;
    descriptor.solve = solve;
    return &descriptor;
}

} // namespace gridbench_adapter

const gb_solver *gridbench_solver() { return gridbench_adapter::describe(gridbench_adapter::prepare); }

// To this solver, preparing a world is preprocessing it. compiler.sh knows the adapter by this name.
extern "C" GB_API const gb_solver *gridbench_preprocessor();
const gb_solver *gridbench_preprocessor() {
    return gridbench_adapter::describe(gridbench_adapter::preprocess);
}

// For an entry that leaves what it has preprocessed in globals.
extern "C" GB_API const gb_solver *gridbench_one_process_solver();
const gb_solver *gridbench_one_process_solver() {
    return gridbench_adapter::describe(gridbench_adapter::preprocess_and_prepare);
}
