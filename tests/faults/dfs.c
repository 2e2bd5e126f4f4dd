/* A recursive depth-first search, which promises only a route. It is right on maps that are small
 * enough for the stack. */
#include <gridbench/solver.h>

#include "fault.h"

typedef struct {
    const gb_world *world;
    gb_cell goal;
    bool *visited;
    gb_path *path;
} search;

static bool leads_to_goal(const search *work, gb_cell cell) {
    static const gb_cell moves[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    if (!gb_is_open(work->world, cell) || work->visited[gb_index(work->world, cell)]) return false;
    if (!has_fault("recursion-never-ends")) work->visited[gb_index(work->world, cell)] = true;
    bool arrives = gb_same_cell(cell, work->goal);
    for (int move = 0; move < 4 && !arrives; move++)
        arrives = leads_to_goal(work, (gb_cell){cell.row + moves[move].row, cell.col + moves[move].col});
    return arrives && gb_path_append(work->path, cell);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    search work = {context->world, query.goal,
                   gb_allocate(context->allocator, gb_cell_count(context->world), 1), path};
    if (!work.visited) return GB_NO_MEMORY;
    leads_to_goal(&work, query.start);
    gb_path_reverse(path);
    gb_release(context->allocator, work.visited);
    return GB_OK;
}

const gb_solver *gridbench_solver(void) {
    static gb_solver solver = {GB_SOLVER_HEADER, .name = "faulty-dfs", .features = GB_FOUR_MOVES,
                               .solve = solve};
    solver.bound = has_fault("claims-a-bound") ? 3 : GB_ANY_ROUTE;
    solver.max_cells = has_fault("recursion-overflows") ? 0 : 5000;
    return &solver;
}
