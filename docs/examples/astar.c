/* A fuller plug-in: A* with four moves and any costs. It allocates once for each world, clears nothing
 * between queries, follows edits, and can be watched by `gridbench trace` and counted by `bench`. */
#include <gridbench/solver.h>

#include <stdlib.h>

typedef struct {
    double cost;
    uint32_t parent;
    uint32_t stamp; /* the query that last reached it */
} node;

typedef struct {
    double priority, cost;
    uint32_t index;
} entry;

/* A node whose cost falls is pushed again, and its older entry is skipped when it comes up. */
typedef struct {
    node *nodes;
    entry *heap;
    size_t heap_size, heap_room;
    uint32_t stamp;
} scratch;

typedef struct {
    const gb_context *context;
    scratch *memory;
    gb_cell goal;
    gb_counters counters;
    gb_observer *observer; /* or NULL */
} search;

static gb_status prepare_scratch(gb_context *context) {
    scratch *memory = context->scratch = gb_allocate(context->allocator, 1, sizeof *memory);
    if (memory) memory->nodes = gb_allocate(context->allocator, gb_cell_count(context->world), sizeof(node));
    return memory && memory->nodes ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    scratch *memory = context->scratch;
    gb_release(context->allocator, memory->nodes);
    gb_release(context->allocator, memory->heap);
    gb_release(context->allocator, memory);
}

/* The search reads the world itself, so an edit leaves nothing to mend. */
static gb_status update(gb_context *context, gb_cell changed) {
    (void)context;
    (void)changed;
    return GB_OK;
}

/* Ties go to the entry that has come further, which is the one nearer the goal. */
static bool comes_first(search *run, entry a, entry b) {
    run->counters.queue_steps++;
    return a.priority < b.priority || (a.priority == b.priority && a.cost > b.cost);
}

static bool push(search *run, entry added) {
    scratch *memory = run->memory;
    if (memory->heap_size == memory->heap_room) {
        size_t room = 2 * memory->heap_room + 64;
        entry *heap = gb_resize(run->context->allocator, memory->heap, room, sizeof *heap);
        if (!heap) return false;
        memory->heap = heap;
        memory->heap_room = room;
    }
    size_t at = memory->heap_size++;
    for (; at > 0 && comes_first(run, added, memory->heap[(at - 1) / 2]); at = (at - 1) / 2)
        memory->heap[at] = memory->heap[(at - 1) / 2];
    memory->heap[at] = added;
    return true;
}

static entry pop(search *run) {
    entry *heap = run->memory->heap, first = heap[0];
    size_t size = --run->memory->heap_size, at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * child + 1) {
        if (child + 1 < size && comes_first(run, heap[child + 1], heap[child])) child++;
        if (!comes_first(run, heap[child], heap[size])) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[size];
    return first;
}

static void announce(const search *run, gb_event_kind kind, entry about) {
    if (!run->observer || !run->observer->on_event) return;
    const gb_world *world = run->context->world;
    gb_event event = {.kind = kind,
                      .state.cell = gb_cell_at(world, about.index),
                      .parent.cell = gb_cell_at(world, run->memory->nodes[about.index].parent),
                      .cost = about.cost,
                      .priority = about.priority};
    run->observer->on_event(run->observer->self, &event);
}

/* Scaled by the least cost, Manhattan distance never overestimates, even where cells cost under 1. */
static bool reach(search *run, gb_cell cell, uint32_t parent, double cost) {
    const gb_world *world = run->context->world;
    uint32_t index = (uint32_t)gb_index(world, cell);
    node *known = &run->memory->nodes[index];
    if (known->stamp == run->memory->stamp && known->cost <= cost) return true;
    *known = (node){cost, parent, run->memory->stamp};
    int distance = abs(cell.row - run->goal.row) + abs(cell.col - run->goal.col);
    entry added = {cost + distance * world->least_cost, cost, index};
    run->counters.reached++;
    announce(run, GB_EVENT_REACH, added);
    return push(run, added);
}

static gb_status walk_back(const search *run, entry last, gb_path *path) {
    for (uint32_t at = last.index;; at = run->memory->nodes[at].parent) {
        if (!gb_path_append(path, gb_cell_at(run->context->world, at))) return GB_NO_MEMORY;
        if (run->memory->nodes[at].parent == at) break;
    }
    gb_path_reverse(path);
    path->cost = last.cost;
    return GB_OK;
}

/* When the stamps come round, an old one could pass for new. */
static void begin_query(search *run) {
    scratch *memory = run->memory;
    memory->heap_size = 0;
    if (++memory->stamp != 0) return;
    run->counters.cleared += gb_cell_count(run->context->world);
    for (size_t i = 0; i < gb_cell_count(run->context->world); i++) memory->nodes[i].stamp = 0;
    memory->stamp = 1;
}

static gb_status find_path(search *run, gb_cell start, gb_path *path) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const gb_world *world = run->context->world;
    if (!gb_is_open(world, start) || !gb_is_open(world, run->goal)) return GB_OK;
    begin_query(run);
    if (!reach(run, start, (uint32_t)gb_index(world, start), 0)) return GB_NO_MEMORY;

    while (run->memory->heap_size > 0) {
        entry best = pop(run);
        if (best.cost > run->memory->nodes[best.index].cost) continue;
        run->counters.expanded++;
        announce(run, GB_EVENT_EXPAND, best);
        gb_cell here = gb_cell_at(world, best.index);
        if (gb_same_cell(here, run->goal)) return walk_back(run, best, path);
        for (int i = 0; i < 4; i++) {
            gb_cell next = {here.row + steps[i].row, here.col + steps[i].col};
            run->counters.scanned++;
            if (gb_is_open(world, next) && !reach(run, next, best.index, best.cost + gb_cost(world, next)))
                return GB_NO_MEMORY;
        }
    }
    return GB_OK;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    search run = {.context = context, .memory = context->scratch, .goal = query.goal};
    return find_path(&run, query.start, path);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    search run = {context, context->scratch, query.goal, observer->counters, observer};
    gb_status status = find_path(&run, query.start, path);
    observer->counters = run.counters;
    return status;
}

GB_PLUGIN(.name = "my-astar", .representation = "offsets", .search = "astar",
          .summary = "A* on a binary heap, with stamps in place of a reset",
          .features = GB_FOUR_MOVES | GB_ANY_COSTS, .prepare_scratch = prepare_scratch,
          .release_scratch = release_scratch, .update = update, .solve = solve,
          .solve_observed = solve_observed)
