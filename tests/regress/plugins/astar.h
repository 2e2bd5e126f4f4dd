/* A right A* for four moves, which each file beside this one makes slow in one way. */
#pragma once

#include <gridbench/solver.h>

#include <stdlib.h>
#include <string.h>

typedef enum { NO_FLAW, WHOLE_GRID_RESET, LINEAR_DECREASE_KEY, TIES_TOWARD_START } flaw;

typedef struct {
    uint32_t stamp, parent, place; /* in the heap */
    int32_t cost, priority;
} node;

typedef struct {
    node *nodes;
    uint32_t *heap;
    uint32_t heap_size, stamp;
} search;

static gb_status prepare_scratch(gb_context *context) {
    search *run = context->scratch = gb_allocate(context->allocator, 1, sizeof *run);
    if (!run) return GB_NO_MEMORY;
    run->nodes = gb_allocate(context->allocator, gb_cell_count(context->world), sizeof *run->nodes);
    run->heap = gb_allocate(context->allocator, gb_cell_count(context->world), sizeof *run->heap);
    return run->nodes && run->heap ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    search *run = context->scratch;
    gb_release(context->allocator, run->nodes);
    gb_release(context->allocator, run->heap);
    gb_release(context->allocator, run);
}

static inline bool comes_first(const search *run, uint32_t one, uint32_t other, flaw chosen) {
    const node *a = &run->nodes[one], *b = &run->nodes[other];
    if (a->priority != b->priority) return a->priority < b->priority;
    return chosen == TIES_TOWARD_START ? a->cost < b->cost : a->cost > b->cost;
}

static inline void put(search *run, uint32_t place, uint32_t index) {
    run->heap[place] = index;
    run->nodes[index].place = place;
}

static inline void sift_up(search *run, uint32_t place, uint32_t index, flaw chosen) {
    for (; place > 0 && comes_first(run, index, run->heap[(place - 1) / 2], chosen); place = (place - 1) / 2)
        put(run, place, run->heap[(place - 1) / 2]);
    put(run, place, index);
}

static inline uint32_t pop(search *run, flaw chosen) {
    uint32_t first = run->heap[0], last = run->heap[--run->heap_size], place = 0;
    for (uint32_t child = 1; child < run->heap_size; place = child, child = 2 * child + 1) {
        if (child + 1 < run->heap_size && comes_first(run, run->heap[child + 1], run->heap[child], chosen))
            child++;
        if (!comes_first(run, run->heap[child], last, chosen)) break;
        put(run, place, run->heap[child]);
    }
    put(run, place, last);
    return first;
}

static inline uint32_t place_in_heap(const search *run, uint32_t index, flaw chosen) {
    if (chosen != LINEAR_DECREASE_KEY) return run->nodes[index].place;
    uint32_t place = 0;
    while (run->heap[place] != index) place++;
    return place;
}

static inline void reach(search *run, uint32_t index, uint32_t parent, int32_t cost, int32_t estimate,
                         flaw chosen) {
    node *known = &run->nodes[index];
    bool is_new = known->stamp != run->stamp;
    if (!is_new && known->cost <= cost) return;
    uint32_t place = is_new ? run->heap_size++ : place_in_heap(run, index, chosen);
    *known = (node){run->stamp, parent, place, cost, cost + estimate};
    sift_up(run, place, index, chosen);
}

static inline gb_status walk_back(const search *run, const gb_world *world, uint32_t at, gb_path *path) {
    for (; gb_path_append(path, gb_cell_at(world, at)); at = run->nodes[at].parent) {
        if (run->nodes[at].parent != at) continue;
        gb_path_reverse(path);
        return GB_OK;
    }
    return GB_NO_MEMORY;
}

static inline gb_status find_path(const gb_context *context, gb_query query, gb_path *path, flaw chosen) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const gb_world *world = context->world;
    search *run = context->scratch;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    if (chosen == WHOLE_GRID_RESET || run->stamp == UINT32_MAX) {
        memset(run->nodes, 0, gb_cell_count(world) * sizeof *run->nodes);
        run->stamp = 0;
    }
    run->stamp++;
    run->heap_size = 0;

    uint32_t start = (uint32_t)gb_index(world, query.start);
    reach(run, start, start, 0, 0, chosen);
    while (run->heap_size > 0) {
        uint32_t index = pop(run, chosen);
        gb_cell here = gb_cell_at(world, index);
        if (gb_same_cell(here, query.goal)) return walk_back(run, world, index, path);
        for (int i = 0; i < 4; i++) {
            gb_cell next = {here.row + steps[i].row, here.col + steps[i].col};
            int32_t estimate = abs(next.row - query.goal.row) + abs(next.col - query.goal.col);
            if (gb_is_open(world, next))
                reach(run, (uint32_t)gb_index(world, next), index, run->nodes[index].cost + 1, estimate,
                      chosen);
        }
    }
    return GB_OK;
}

#define ASTAR_PLUGIN(chosen)                                                                  \
    static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {        \
        return find_path(context, query, path, chosen);                                       \
    }                                                                                         \
    GB_PLUGIN(.name = #chosen, .features = GB_FOUR_MOVES, .prepare_scratch = prepare_scratch, \
              .release_scratch = release_scratch, .solve = solve)
