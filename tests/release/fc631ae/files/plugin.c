/* Breadth-first search as a user's plug-in. $MISTAKE names a mistake for it to make. */
#include <gridbench/solver.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool makes(const char *mistake) {
    const char *chosen = getenv("MISTAKE");
    return chosen && strcmp(chosen, mistake) == 0;
}

/* Searches back from the goal. next[i] is 0 until cell i is reached, and then 1 + the cell after it. */
static void flood(const gb_world *world, gb_query query, size_t *next, gb_cell *queue,
                  gb_counters *counters) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    bool stops_early = !makes("floods");
    size_t head = 0, tail = 0;
    queue[tail++] = query.goal;
    next[gb_index(world, query.goal)] = 1;
    while (head < tail && !(stops_early && next[gb_index(world, query.start)])) {
        gb_cell here = queue[head++];
        for (size_t i = 0; i < 4; i++) {
            gb_cell beside = {here.row + steps[i].row, here.col + steps[i].col};
            if (!gb_is_open(world, beside) || next[gb_index(world, beside)]) continue;
            next[gb_index(world, beside)] = 1 + gb_index(world, here);
            queue[tail++] = beside;
        }
    }
    counters->expanded += head;
    counters->reached += tail;
}

static gb_status search(const gb_context *context, gb_query query, gb_path *path, gb_counters *counters) {
    const gb_world *world = context->world;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    size_t *next = gb_allocate(context->allocator, gb_cell_count(world), sizeof *next);
    gb_cell *queue = gb_allocate(context->allocator, gb_cell_count(world), sizeof *queue);
    bool has_memory = next && queue;
    if (has_memory) flood(world, query, next, queue, counters);
    for (gb_cell at = query.start; has_memory && next[gb_index(world, at)];) {
        has_memory = gb_path_append(path, at);
        if (gb_same_cell(at, query.goal)) break;
        at = gb_cell_at(world, next[gb_index(world, at)] - 1);
    }
    gb_release(context->allocator, next);
    if (!makes("leak")) gb_release(context->allocator, queue);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

static size_t recurse(const volatile size_t *depth) {
    volatile size_t deeper = *depth + 1;
    return deeper == 0 ? 0 : recurse(&deeper) + deeper;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    volatile uint8_t *tiles = (volatile uint8_t *)world->tiles;
    if (makes("crash")) raise(SIGFPE);
    if (makes("exit")) exit(3);
    if (makes("hang")) pause();
    if (makes("stack-overflow")) recurse(&path->length);
    if (makes("error-status")) return GB_INVALID;
    if (makes("memory") && !gb_allocate(context->allocator, (size_t)1 << 40, 1)) return GB_NO_MEMORY;
    if (makes("border-read") && tiles[gb_cell_count(world)] == GB_TILE_WALL) return GB_OK;
    if (makes("input-write")) tiles[0] = GB_TILE_WALL;
    if (makes("stray-print")) puts("here");
    while (makes("output-flood")) puts("again and again and again and again and again and again and again");
    for (size_t i = 0; makes("path-overrun"); i++) ((volatile gb_cell *)path->cells)[i].row = 0;
    if (makes("missed-route")) return GB_OK;
    gb_counters unused = {0};
    return search(context, query, path, &unused);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    if (!makes("observed-differs")) return search(context, query, path, &observer->counters);
    gb_status status = search(context, (gb_query){query.goal, query.start}, path, &observer->counters);
    gb_path_reverse(path);
    return status;
}

static gb_status wrong_field(const gb_context *context, const gb_field_query *query, double *distances) {
    (void)query;
    for (size_t i = 0; i < gb_cell_count(context->world); i++) distances[i] = 7;
    return GB_OK;
}

const gb_solver *gridbench_solver(void) {
    static gb_solver solver = {GB_SOLVER_HEADER, .name = "mine", .features = GB_FOUR_MOVES, .solve = solve,
                               .solve_observed = solve_observed};
    if (makes("wrong-field")) solver.field = wrong_field;
    return &solver;
}
