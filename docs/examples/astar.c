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
    size_t heap_size, heap_capacity;
    uint32_t stamp;
} scratch;

typedef struct {
    const gb_context *context;
    scratch *memory;
    gb_cell goal;
    gb_counters counters;
    gb_observer *observer; /* or NULL */
} astar_search;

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

/* The search reads the world itself, so an edit leaves nothing to update. */
static gb_status update(gb_context *context, gb_cell changed) {
    (void)context;
    (void)changed;
    return GB_OK;
}

/* Ties go to the entry that has come further, which is the one nearer the goal. */
static bool comes_first(astar_search *search, entry a, entry b) {
    search->counters.queue_steps++;
    return a.priority < b.priority || (a.priority == b.priority && a.cost > b.cost);
}

static bool push(astar_search *search, entry added) {
    scratch *memory = search->memory;
    if (memory->heap_size == memory->heap_capacity) {
        size_t capacity = 2 * memory->heap_capacity + 64;
        entry *heap = gb_resize(search->context->allocator, memory->heap, capacity, sizeof *heap);
        if (!heap) return false;
        memory->heap = heap;
        memory->heap_capacity = capacity;
    }
    size_t at = memory->heap_size++;
    for (; at > 0 && comes_first(search, added, memory->heap[(at - 1) / 2]); at = (at - 1) / 2)
        memory->heap[at] = memory->heap[(at - 1) / 2];
    memory->heap[at] = added;
    return true;
}

static entry pop(astar_search *search) {
    entry *heap = search->memory->heap, first = heap[0];
    size_t size = --search->memory->heap_size, at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * child + 1) {
        if (child + 1 < size && comes_first(search, heap[child + 1], heap[child])) child++;
        if (!comes_first(search, heap[child], heap[size])) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[size];
    return first;
}

static void send_event(const astar_search *search, gb_event_kind kind, entry about) {
    if (!search->observer || !search->observer->on_event) return;
    const gb_world *world = search->context->world;
    gb_event event = {.kind = kind,
                      .state.cell = gb_cell_at(world, about.index),
                      .parent.cell = gb_cell_at(world, search->memory->nodes[about.index].parent),
                      .cost = about.cost,
                      .priority = about.priority};
    search->observer->on_event(search->observer->self, &event);
}

/* Scaled by the least cost, Manhattan distance never overestimates, even where cells cost under 1. */
static bool reach(astar_search *search, gb_cell cell, uint32_t parent, double cost) {
    const gb_world *world = search->context->world;
    uint32_t index = (uint32_t)gb_index(world, cell);
    node *stored = &search->memory->nodes[index];
    if (stored->stamp == search->memory->stamp && stored->cost <= cost) return true;
    *stored = (node){cost, parent, search->memory->stamp};
    int distance = abs(cell.row - search->goal.row) + abs(cell.col - search->goal.col);
    entry added = {cost + distance * world->least_cost, cost, index};
    search->counters.reached++;
    send_event(search, GB_EVENT_REACH, added);
    return push(search, added);
}

static gb_status read_path(const astar_search *search, entry last, gb_path *path) {
    for (uint32_t at = last.index;; at = search->memory->nodes[at].parent) {
        if (!gb_path_append(path, gb_cell_at(search->context->world, at))) return GB_NO_MEMORY;
        if (search->memory->nodes[at].parent == at) break;
    }
    gb_path_reverse(path);
    path->cost = last.cost;
    return GB_OK;
}

/* When the stamp wraps round to 0, an old stamp could equal a new one, so all are reset. */
static void begin_query(astar_search *search) {
    scratch *memory = search->memory;
    memory->heap_size = 0;
    memory->stamp++;
    if (memory->stamp != 0) return;
    search->counters.cleared += gb_cell_count(search->context->world);
    for (size_t i = 0; i < gb_cell_count(search->context->world); i++) memory->nodes[i].stamp = 0;
    memory->stamp = 1;
}

static gb_status find_path(astar_search *search, gb_cell start, gb_path *path) {
    static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const gb_world *world = search->context->world;
    if (!gb_is_open(world, start) || !gb_is_open(world, search->goal)) return GB_OK;
    begin_query(search);
    if (!reach(search, start, (uint32_t)gb_index(world, start), 0)) return GB_NO_MEMORY;

    while (search->memory->heap_size > 0) {
        entry best = pop(search);
        if (best.cost > search->memory->nodes[best.index].cost) continue;
        search->counters.expanded++;
        send_event(search, GB_EVENT_EXPAND, best);
        gb_cell here = gb_cell_at(world, best.index);
        if (gb_same_cell(here, search->goal)) return read_path(search, best, path);
        for (int i = 0; i < 4; i++) {
            gb_cell next = {here.row + steps[i].row, here.col + steps[i].col};
            search->counters.scanned++;
            if (gb_is_open(world, next) && !reach(search, next, best.index, best.cost + gb_cost(world, next)))
                return GB_NO_MEMORY;
        }
    }
    return GB_OK;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    astar_search search = {.context = context, .memory = context->scratch, .goal = query.goal};
    return find_path(&search, query.start, path);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    astar_search search = {context, context->scratch, query.goal, observer->counters, observer};
    gb_status status = find_path(&search, query.start, path);
    observer->counters = search.counters;
    return status;
}

GB_PLUGIN(.name = "my-astar", .representation = "offsets", .search = "astar",
          .summary = "A* on a binary heap, with stamps in place of a reset",
          .features = GB_FOUR_MOVES | GB_ANY_COSTS, .prepare_scratch = prepare_scratch,
          .release_scratch = release_scratch, .update = update, .solve = solve,
          .solve_observed = solve_observed)
