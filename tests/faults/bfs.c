/* Breadth-first search with 4 moves, with mistakes in indexing, in kept state, and in the use of memory and
 * output. */
#include <stdio.h>
#include <unistd.h>

#include <gridbench/solver.h>

#include "fault.h"

typedef struct {
    uint32_t search; /* a cell is visited if its stamp equals this */
    uint32_t *stamp, *steps;
    int32_t *parent, *queue;
    uint8_t *walls; /* a copy, which edits must reach */
} workspace;

static gb_status prepare_scratch(gb_context *context) {
    size_t cells = gb_cell_count(context->world);
    workspace *work = context->scratch = gb_allocate(context->allocator, 1, sizeof *work + 17 * cells);
    if (!work) return GB_NO_MEMORY;
    work->stamp = (uint32_t *)(work + 1);
    work->steps = work->stamp + cells;
    work->parent = (int32_t *)(work->steps + cells);
    work->queue = work->parent + cells;
    work->walls = memcpy(work->queue + cells, context->world->tiles, cells);
    return GB_OK;
}

static void release_scratch(gb_context *context) { gb_release(context->allocator, context->scratch); }

static gb_status update(gb_context *context, gb_cell changed) {
    bool is_overlooked = has_fault("misses-unblocking") && gb_is_open(context->world, changed);
    return is_overlooked ? GB_OK : GB_UNSUPPORTED;
}

static bool can_enter(const gb_world *world, const workspace *work, gb_cell cell) {
    int64_t cells = (int64_t)gb_cell_count(world), index = (int64_t)cell.row * world->cols + cell.col;
    if (has_fault("index-wraps-at-row-end")) return index >= 0 && index < cells && !work->walls[index];
    if (has_fault("reads-past-border") && ((const volatile uint8_t *)world->tiles)[index]) return false;
    if (has_fault("reads-before-first-cell") && index == -1 && ((const volatile uint8_t *)world->tiles)[-1])
        return false;
    if (!gb_contains(world, cell)) return false;
    if (has_fault("height-as-stride")) index = ((int64_t)cell.row * world->rows + cell.col) % cells;
    if (has_fault("row-and-column-swapped")) index = (int64_t)cell.col * world->rows + cell.row;
    if (has_fault("walls-in-64-bit-rows")) index -= cell.col - cell.col % 64;
    if (has_fault("first-map-remembered")) {
        static int32_t first_cols;
        if (first_cols == 0) first_cols = world->cols;
        if (cell.col >= first_cols) return false;
    }
    return !work->walls[index];
}

static void reset(const gb_world *world, workspace *work) {
    if (has_fault("state-survives") || has_fault("reset-misses-cells")) {
        size_t cleared = has_fault("state-survives") ? 0 : gb_cell_count(world) - 1;
        memset(work->stamp, 0, cleared * sizeof *work->stamp);
        work->search = 1;
        return;
    }
    work->search++;
    if (has_fault("8-bit-stamps")) work->search &= 0xFF;
    if (has_fault("8-bit-stamps-skip-zero") && work->search == 0x100) work->search = 1;
    if (has_fault("16-bit-stamps")) work->search &= 0xFFFF;
}

/* Returns the goal's index if it was reached, and otherwise that of the last cell that was. */
static int32_t flood(const gb_world *world, workspace *work, gb_cell start, gb_cell goal) {
    static const gb_cell moves[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    size_t room = has_fault("queue-size-guessed") ? 2 * (size_t)(world->rows + world->cols) : SIZE_MAX;
    size_t front = 0, back = 0;
    int32_t current = work->queue[back++] = (int32_t)gb_index(world, start);
    bool wanders = has_fault("out-and-back") && gb_same_cell(start, goal);
    if (!wanders) work->stamp[current] = work->search;
    work->steps[current] = 0;
    while (front < back) {
        current = work->queue[front++];
        gb_cell cell = gb_cell_at(world, (size_t)current);
        if (gb_same_cell(cell, goal) && !(wanders && front == 1)) break;
        if (has_fault("queue-depth-guessed") &&
            work->steps[current] == 3 * (uint32_t)(world->rows + world->cols))
            break;
        if (has_fault("8-bit-coordinates")) cell = (gb_cell){(uint8_t)cell.row, (uint8_t)cell.col};
        for (int move = 0; move < 4 && back < gb_cell_count(world); move++) {
            gb_cell next = {cell.row + moves[move].row, cell.col + moves[move].col};
            if (!can_enter(world, work, next)) continue;
            int32_t index = next.row * world->cols + next.col;
            if (work->stamp[index] == work->search || back - front == room) continue;
            work->stamp[index] = work->search;
            work->steps[index] =
                has_fault("16-bit-steps") ? (uint16_t)(work->steps[current] + 1) : work->steps[current] + 1;
            work->parent[index] = current;
            work->queue[back++] = index;
        }
    }
    return current;
}

static gb_status walk_back(const gb_world *world, const workspace *work, int32_t index, gb_path *path) {
    size_t length = work->steps[index] + 1;
    if (has_fault("goal-doubled") && !gb_path_append(path, gb_cell_at(world, (size_t)index)))
        return GB_NO_MEMORY;
    if (has_fault("start-missing") && length > 1) length--;
    if (!has_fault("path-buffer-overrun") && !gb_path_reserve(path, length + 1)) return GB_NO_MEMORY;
    for (; length > 0; length--, index = work->parent[index])
        path->cells[path->length++] = gb_cell_at(world, (size_t)index);
    gb_path_reverse(path);
    return GB_OK;
}

/* A shortcut along one row, which looks only at every second cell. */
static bool jumps_along_row(const gb_world *world, gb_query query, gb_path *path) {
    if (query.start.row != query.goal.row || query.start.col > query.goal.col) return false;
    for (gb_cell cell = query.start; cell.col <= query.goal.col; cell.col += 2)
        if (!gb_is_open(world, cell)) return false;
    for (gb_cell cell = query.start; cell.col <= query.goal.col; cell.col++) gb_path_append(path, cell);
    return true;
}

static void misbehave(const gb_context *context, gb_query query, bool found) {
    const gb_world *world = context->world;
    if (has_fault("writes-to-input")) ((volatile uint8_t *)world->tiles)[gb_index(world, query.start)] = 3;
    if (has_fault("leaks-without-a-route") && !found) gb_allocate(context->allocator, 100, 1);
    if (has_fault("prints-without-a-route") && !found) printf("no route\n");
    if (has_fault("right-but-chatty")) fprintf(stderr, "found: %d\n", found);
    for (volatile bool spins = has_fault("hangs-without-a-route") && !found; spins;) continue;
    double cells = (double)gb_cell_count(world);
    if (has_fault("right-but-quadratic") && cells > 5000) usleep((useconds_t)fmin(cells * cells / 1000, 1e8));
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    workspace *work = context->scratch;
    if (!gb_is_open(world, query.goal)) return GB_OK;
    if (!gb_is_open(world, query.start) && !has_fault("starts-inside-wall")) return GB_OK;
    if (has_fault("jump-crosses-wall") && jumps_along_row(world, query, path)) return GB_OK;
    reset(world, work);
    int32_t last = flood(world, work, query.start, query.goal);
    bool found = (size_t)last == gb_index(world, query.goal);
    misbehave(context, query, found);
    return found || has_fault("partial-path") ? walk_back(world, work, last, path) : GB_OK;
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    observer->counters.expanded++;
    if (!has_fault("observed-twin-differs")) return solve(context, query, path);
    gb_status status = solve(context, (gb_query){query.goal, query.start}, path);
    gb_path_reverse(path);
    return status;
}

static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) {
    const gb_world *world = context->world;
    workspace *work = context->scratch;
    for (size_t index = 0; index < gb_cell_count(world); index++) distances[index] = INFINITY;
    for (size_t source = 0; source < query->source_count; source++) {
        if (!gb_is_open(world, query->sources[source]) && !has_fault("field-from-a-wall")) continue;
        reset(world, work);
        flood(world, work, query->sources[source], (gb_cell){-1, -1});
        for (size_t index = 0; index < gb_cell_count(world); index++)
            if (work->stamp[index] == work->search)
                distances[index] = fmin(distances[index], work->steps[index]);
        if (has_fault("field-from-first-source")) break;
    }
    return GB_OK;
}

GB_PLUGIN(.name = "faulty-bfs", .features = GB_FOUR_MOVES, .prepare_scratch = prepare_scratch,
          .release_scratch = release_scratch, .solve = solve, .solve_observed = solve_observed,
          .update = update, .field = field)
