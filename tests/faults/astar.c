/* A* with an indexed heap, with mistakes of cost, of heuristic and of queue. */
#include <gridbench/solver.h>

#include "fault.h"

enum { UNSEEN = -1, CLOSED = -2 };

typedef struct {
    double cost, priority;
    int32_t parent, place; /* in the heap, or UNSEEN or CLOSED */
} node;

typedef struct {
    const gb_world *world;
    gb_cell goal;
    node *nodes;
    int32_t *heap, size;
} search;

static const gb_cell moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

static void put(search *work, int32_t place, int32_t index) {
    work->heap[place] = index;
    work->nodes[index].place = place;
}

static double priority_at(const search *work, int32_t place) {
    return work->nodes[work->heap[place]].priority;
}

static void sift_up(search *work, int32_t place, int32_t index) {
    for (; place > 0 && priority_at(work, (place - 1) / 2) > work->nodes[index].priority;
         place = (place - 1) / 2)
        put(work, place, work->heap[(place - 1) / 2]);
    put(work, place, index);
}

static int32_t pop(search *work) {
    int32_t top = work->heap[0], last = work->heap[--work->size], place = 0;
    int32_t end = has_fault("sift-down-skips-last-child") ? work->size - 1 : work->size;
    for (int32_t child = 1; child < end; place = child, child = 2 * child + 1) {
        if (child + 1 < end && priority_at(work, child + 1) < priority_at(work, child)) child++;
        if (work->nodes[last].priority <= priority_at(work, child)) break;
        put(work, place, work->heap[child]);
    }
    put(work, place, last);
    work->nodes[top].place = CLOSED;
    return top;
}

static double apart(int32_t a, int32_t b, int32_t side, bool wraps) {
    int32_t direct = abs(a - b);
    return wraps && side - direct < direct ? side - direct : direct;
}

static double estimate(const search *work, gb_cell cell) {
    const gb_world *world = work->world;
    bool wraps = world->rules.torus && !has_fault("heuristic-ignores-wrapping");
    double rows = apart(cell.row, work->goal.row, world->rows, wraps);
    double cols = apart(cell.col, work->goal.col, world->cols, wraps);
    double length =
        world->rules.moves == 4 ? rows + cols : fmax(rows, cols) + (GB_SQRT2 - 1) * fmin(rows, cols);
    if (has_fault("heuristic-overestimates")) length *= 2;
    if (has_fault("heuristic-barely-overestimates")) length *= 1.001;
    if (has_fault("right-within-its-bound")) length *= 1.5;
    if (has_fault("heuristic-inconsistent") && (cell.row + cell.col) % 2) length = 0;
    if (has_fault("heuristic-ignores-cheap-cells")) return length;
    return length * (has_fault("heuristic-scaled-by-local-cost") ? gb_cost(world, cell) : world->least_cost);
}

static bool step(const gb_world *world, gb_cell from, int move, gb_cell *to) {
    *to = (gb_cell){from.row + moves[move].row, from.col + moves[move].col};
    if (world->rules.torus)
        *to = (gb_cell){(to->row + world->rows) % world->rows, (to->col + world->cols) % world->cols};
    if (!gb_is_open(world, *to) || gb_same_cell(from, *to)) return false;
    if (has_fault("free-cell-is-a-wall") && gb_cost(world, *to) == 0) return false;
    if (move < 4) return true;
    int walls = !gb_is_open(world, (gb_cell){from.row, to->col});
    if (!has_fault("cuts-corner")) walls += !gb_is_open(world, (gb_cell){to->row, from.col});
    return walls <= (int)world->rules.corners;
}

static double price(const gb_world *world, gb_cell from, int move, gb_cell to) {
    double diagonal = has_fault("diagonal-truncated") ? 1 : has_fault("diagonal-is-1.4") ? 1.4 : GB_SQRT2;
    return gb_cost(world, has_fault("pays-on-leaving") ? from : to) * (move < 4 ? 1 : diagonal);
}

static double add_cost(double so_far, double more) {
    if (has_fault("cost-compounds")) return (so_far + 1) * more;
    if (has_fault("16-bit-distances")) return fmod(so_far + more, 65536);
    return has_fault("single-precision") ? (float)(so_far + more) : so_far + more;
}

static void relax(search *work, int32_t parent, gb_cell cell, double cost) {
    int32_t index = (int32_t)gb_index(work->world, cell);
    node *reached = &work->nodes[index];
    if (reached->place == CLOSED || cost >= reached->cost) return;
    if (reached->place != UNSEEN && has_fault("open-node-never-relaxed")) return;
    *reached = (node){cost, cost + estimate(work, cell), parent, reached->place};
    if (reached->place == UNSEEN)
        sift_up(work, work->size++, index);
    else if (!has_fault("heap-not-reordered"))
        sift_up(work, reached->place, index);
}

static bool reaches_goal(search *work, gb_cell start) {
    const gb_world *world = work->world;
    double infinity = has_fault("infinity-is-a-billion") ? 1e9 : INFINITY;
    for (size_t index = 0; index < gb_cell_count(world); index++)
        work->nodes[index] = (node){infinity, 0, -1, UNSEEN};
    relax(work, -1, start, 0);
    while (work->size > 0) {
        int32_t current = pop(work);
        gb_cell cell = gb_cell_at(world, (size_t)current), next;
        if (gb_same_cell(cell, work->goal)) return true;
        for (int move = 0; move < world->rules.moves; move++) {
            if (!step(world, cell, move, &next)) continue;
            relax(work, current, next, add_cost(work->nodes[current].cost, price(world, cell, move, next)));
            if (has_fault("stops-when-goal-is-pushed") && gb_same_cell(next, work->goal)) return true;
        }
    }
    return false;
}

/* Makes sure of a parent by subtracting the price of the move from it, which rounding defeats. */
static bool subtracts_exactly(const search *work, int32_t index) {
    const node *child = &work->nodes[index];
    gb_cell cell = gb_cell_at(work->world, (size_t)index),
            from = gb_cell_at(work->world, (size_t)child->parent), to;
    for (int move = 0; move < work->world->rules.moves; move++)
        if (step(work->world, from, move, &to) && gb_same_cell(to, cell) &&
            child->cost - price(work->world, from, move, to) == work->nodes[child->parent].cost)
            return true;
    return false;
}

static gb_status walk_back(const search *work, gb_path *path) {
    int32_t index = (int32_t)gb_index(work->world, work->goal);
    if (has_fault("reports-cost-with-start")) path->cost = work->nodes[index].cost + 1;
    for (; index >= 0; index = work->nodes[index].parent) {
        if (!gb_path_append(path, gb_cell_at(work->world, (size_t)index))) return GB_NO_MEMORY;
        if (has_fault("floats-compared-exactly") && work->nodes[index].parent >= 0 &&
            !subtracts_exactly(work, index))
            break;
    }
    gb_path_reverse(path);
    return GB_OK;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    search work = {world, query.goal, gb_allocate(context->allocator, gb_cell_count(world), sizeof(node)),
                   gb_allocate(context->allocator, gb_cell_count(world), sizeof(int32_t)), 0};
    gb_status status = !work.nodes || !work.heap          ? GB_NO_MEMORY
                       : reaches_goal(&work, query.start) ? walk_back(&work, path)
                                                          : GB_OK;
    gb_release(context->allocator, work.nodes);
    gb_release(context->allocator, work.heap);
    return status;
}

GB_PLUGIN(.name = "faulty-astar", .solve = solve,
          .features = GB_FOUR_MOVES | GB_EIGHT_MOVES | GB_ANY_CORNERS | GB_ANY_COSTS | GB_TORUS)
