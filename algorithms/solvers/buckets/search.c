/* Best-first search that takes a batch of nearly equal priorities at a time.
 *
 * Invariant: every cell whose distance fell since it was last expanded is in the queue. So the answers
 * are exact at any grain, and the grain decides only how often a cell is expanded twice. When that
 * happens too often, the search goes on in exact order, which bounds the work on any costs. */
#include "solvers/buckets/search.h"

#include "solvers/buckets/batch.h"
#include "solvers/watch.h"

#define BITS_OF_INFINITY UINT64_C(0x7FF0000000000000)

/* Two orders of adding the same prices differ by rounding, and A* must see them as a tie. Ignoring
 * this share of the least price at each move keeps a path within the same share of the optimum. */
#define TIE_SHARE 0x1p-34

/* A move toward the goal can leave A*'s priority as it was, so A* needs the finer grain. */
#define GUIDED_GRAIN_SHARE 0.5

typedef struct {
    gb_bucket_queue queue;
    double *distances; /* veiled, and all unreached between queries */
    uint8_t *arrival;  /* the direction of the move into each reached cell */
    uint32_t *reached; /* the cells to reset */
} scratch;

typedef enum { FIELD, DIJKSTRA, ASTAR } search_kind;

typedef struct {
    search_kind kind;
    gb_observer *observer;
    gb_labels labels;
    gb_bucket_queue *queue;
    uint8_t *arrival;
    uint32_t *reached;
    size_t reached_count;
    gb_cell goal;
    size_t goal_index;
    double long_axis_price, short_axis_price; /* of the estimate, for each cell of the gap to the goal */
} search;

GB_INLINE gb_cell cell_of(gb_bucket_entry entry) { return (gb_cell){entry.row, entry.col}; }

GB_INLINE double priority_of(const search *run, gb_cell cell, double distance) {
    if (run->kind != ASTAR) return distance;
    int32_t rows = __builtin_abs(cell.row - run->goal.row), cols = __builtin_abs(cell.col - run->goal.col);
    int32_t longer = rows > cols ? rows : cols, shorter = rows + cols - longer;
    return distance + (longer * run->long_axis_price + shorter * run->short_axis_price);
}

GB_INLINE bool reach(search *run, gb_cell cell, size_t index, gb_cell parent, double distance) {
    if (run->kind != FIELD) run->reached[run->reached_count] = (uint32_t)index;
    run->reached_count += gb_label(&run->labels, index) >= INFINITY;
    gb_set_label(&run->labels, index, distance);

    double priority = priority_of(run, cell, distance);
    if (run->observer) {
        run->observer->counters.reached++;
        gb_watch_reach(run->observer, cell, parent, distance, priority);
    }
    gb_bucket_entry entry = {priority, (uint32_t)index, (uint16_t)cell.row, (uint16_t)cell.col};
    return gb_bucket_queue_push(run->queue, entry);
}

/* A batch is spread all around the front, so its rows are seldom in the cache. */
GB_INLINE void prefetch_around(const gb_labels *labels, size_t index) {
    size_t cols = (size_t)labels->map->offset[GB_COMPASS_DOWN];
    if (index < cols || index + cols >= labels->cell_count) return;
    __builtin_prefetch(&labels->distances[index - cols]);
    __builtin_prefetch(&labels->distances[index]);
    __builtin_prefetch(&labels->distances[index + cols]);
}

/* Leaves out entries that a cheaper route has replaced, and those that cannot beat `best`. */
GB_INLINE void fill_batch(const search *run, const gb_bucket_entry *entries, size_t count, double best,
                          gb_cell_batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        gb_bucket_entry entry = entries[i];
        double distance = gb_label(&run->labels, entry.index);
        bool current = entry.priority <= priority_of(run, cell_of(entry), distance);
        bool promising = run->kind == FIELD || entry.priority + run->labels.slack < best;
        batch->cells[kept] = entry;
        batch->cells[kept].priority = distance;
        kept += current & promising;
    }
    batch->count = kept;
}

static void watch_batch(const search *run, const gb_cell_batch *batch) {
    const gb_bucket_map *map = run->labels.map;
    for (size_t i = 0; i < batch->count; i++) {
        gb_bucket_entry entry = batch->cells[i];
        run->observer->counters.expanded++;
        run->observer->counters.scanned += map->member_count[map->legal[map->open_around[entry.index]]];
        gb_watch_expand(run->observer, cell_of(entry), entry.priority,
                        priority_of(run, cell_of(entry), entry.priority));
    }
}

GB_INLINE bool make_moves(search *run, const gb_cell_batch *batch) {
    const gb_labels *labels = &run->labels;
    for (size_t i = 0, count = batch->improving_count; i < count; i++) {
        size_t move = batch->improving[i], index = batch->targets[move], direction = move % GB_COMPASS;
        gb_bucket_entry from = batch->cells[move / GB_COMPASS];
        double distance = batch->offers[move];
        /* Another move of this batch may have got there first. */
        if ((run->kind == ASTAR ? distance + labels->slack : distance) >= gb_label(labels, index)) continue;

        gb_cell cell = {0, 0}; /* a field has no use for it */
        if (run->kind != FIELD) {
            cell = (gb_cell){from.row + GB_COMPASS_ROW[direction], from.col + GB_COMPASS_COL[direction]};
            run->arrival[index] = (uint8_t)direction;
        }
        if (!reach(run, cell, index, cell_of(from), distance)) return false;
    }
    return true;
}

/* Runs until no entry can lead to a cheaper route to the goal. False if memory runs out. */
GB_INLINE bool settle(search *run) {
    gb_bucket_queue *queue = run->queue;
    const gb_labels labels = run->labels;
    size_t expanded = 0;
    _Alignas(64) gb_cell_batch batch;
    for (;;) {
        const gb_bucket_entry *entries;
        size_t count;
        if (!gb_bucket_queue_take(queue, &entries, &count)) return false;
        double best = run->kind == FIELD ? INFINITY : gb_label(&labels, run->goal_index);
        if (count == 0 || queue->key > gb_bucket_key(queue, best)) return true;

        for (size_t i = 0; i < count; i++) prefetch_around(&labels, entries[i].index);
        fill_batch(run, entries, count, best, &batch);
        if (run->observer) watch_batch(run, &batch);
        gb_find_improving_moves(&labels, &batch);
        if (!make_moves(run, &batch)) return false;

        expanded += batch.count;
        bool repeating = expanded > 2 * run->reached_count && queue->bias != 0;
        if (GB_UNLIKELY(repeating) && !gb_bucket_queue_make_exact(queue)) return false;
    }
}

GB_INLINE search begin_search(const gb_context *context, search_kind kind, gb_observer *observer) {
    const gb_bucket_map *map = context->prepared;
    scratch *own = context->scratch;
    gb_bucket_queue_reset(&own->queue, map->cheap_cost * (kind == ASTAR ? GUIDED_GRAIN_SHARE : 1));
    return (search){
        .kind = kind,
        .observer = observer,
        .labels = {.map = map,
                   .cell_count = gb_cell_count(context->world),
                   .costs = gb_bucket_costs(context->world)},
        .queue = &own->queue,
        .arrival = own->arrival,
        .reached = own->reached,
    };
}

/* The Manhattan, octile or Chebyshev distance, whichever is the tightest here, at the least cost. */
GB_INLINE void choose_estimate(search *run, const gb_world *world) {
    double least = gb_bucket_costs(world) ? world->least_cost : 1;
    double diagonal = world->rules.moves == 8 ? run->labels.map->length[0] : 2;
    run->long_axis_price = least;
    run->short_axis_price = least * (diagonal - 1);
    run->labels.slack = least * TIE_SHARE;
}

GB_INLINE bool walk_back(const search *run, gb_cell start, gb_path *path) {
    path->cost = gb_label(&run->labels, run->goal_index);
    if (path->cost == INFINITY) return true;
    if (run->observer) {
        run->observer->counters.expanded++;
        gb_watch_expand(run->observer, run->goal, path->cost, path->cost);
    }
    gb_cell cell = run->goal;
    for (size_t index = run->goal_index; gb_path_append(path, cell);) {
        if (gb_same_cell(cell, start)) {
            gb_path_reverse(path);
            return true;
        }
        uint8_t direction = run->arrival[index];
        cell = (gb_cell){cell.row - GB_COMPASS_ROW[direction], cell.col - GB_COMPASS_COL[direction]};
        index -= run->labels.map->offset[direction];
    }
    return false;
}

/* A search that ran to its end leaves a neighbour unreached only if the way there overflows a double. */
static bool overflowed(const gb_world *world, gb_labels labels) {
    if (world->greatest_cost * 4 * (double)labels.cell_count < INFINITY) return false;
    const gb_bucket_map *map = labels.map;
    for (size_t from = 0; from < labels.cell_count; from++) {
        uint8_t moves = gb_label(&labels, from) < INFINITY ? map->legal[map->open_around[from]] : 0;
        for (size_t i = 0; i < map->member_count[moves]; i++)
            if (gb_label(&labels, from + map->offset[map->members[moves][i]]) == INFINITY) return true;
    }
    return false;
}

GB_INLINE gb_status find_route(const gb_context *context, search_kind kind, gb_query query, gb_path *path,
                               gb_observer *observer) {
    const gb_world *world = context->world;
    const scratch *own = context->scratch;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;

    search run = begin_search(context, kind, observer);
    run.labels.distances = own->distances;
    run.labels.veil = BITS_OF_INFINITY;
    run.goal = query.goal;
    run.goal_index = gb_index(world, query.goal);
    if (kind == ASTAR) choose_estimate(&run, world);

    bool enough_memory = reach(&run, query.start, gb_index(world, query.start), query.start, 0) &&
                         settle(&run) && walk_back(&run, query.start, path);
    gb_status status = enough_memory ? GB_OK : GB_NO_MEMORY;
    if (enough_memory && path->length == 0 && overflowed(world, run.labels)) status = GB_TOO_LARGE;
    for (size_t i = 0; i < run.reached_count; i++) gb_set_label(&run.labels, run.reached[i], INFINITY);
    if (observer) {
        observer->counters.queue_steps += run.queue->moved;
        observer->counters.cleared += run.reached_count;
    }
    return status;
}

gb_status gb_bucket_route(const gb_context *context, gb_guidance guidance, gb_query query, gb_path *path,
                          gb_observer *observer) {
    if (observer) return find_route(context, guidance == GB_GUIDED ? ASTAR : DIJKSTRA, query, path, observer);
    if (guidance == GB_GUIDED) return find_route(context, ASTAR, query, path, NULL);
    return find_route(context, DIJKSTRA, query, path, NULL);
}

gb_status gb_bucket_field(const gb_context *context, const gb_field_query *query, double *distances) {
    const gb_world *world = context->world;
    search run = begin_search(context, FIELD, NULL);
    run.labels.distances = distances;
    run.labels.backward = query->direction == GB_TO_SOURCES;

    for (size_t index = 0; index < run.labels.cell_count; index++) distances[index] = INFINITY;
    for (size_t i = 0; i < query->source_count; i++) {
        gb_cell source = query->sources[i];
        size_t index = gb_index(world, source);
        if (!gb_is_open(world, source) || distances[index] == 0) continue;
        if (!reach(&run, source, index, source, 0)) return GB_NO_MEMORY;
    }
    if (!settle(&run)) return GB_NO_MEMORY;
    return overflowed(world, run.labels) ? GB_TOO_LARGE : GB_OK;
}

gb_status gb_bucket_scratch_prepare(gb_context *context) {
    size_t cells = gb_cell_count(context->world);
    scratch *own = gb_allocate(context->allocator, 1, sizeof *own);
    if (!own) return GB_NO_MEMORY;
    context->scratch = own;
    own->queue.allocator = context->allocator;
    own->distances = gb_allocate(context->allocator, cells, sizeof *own->distances);
    own->arrival = gb_allocate(context->allocator, cells, sizeof *own->arrival);
    own->reached = gb_allocate(context->allocator, cells + 1, sizeof *own->reached);
    return own->distances && own->arrival && own->reached ? GB_OK : GB_NO_MEMORY;
}

void gb_bucket_scratch_release(gb_context *context) {
    scratch *own = context->scratch;
    gb_bucket_queue_release(&own->queue);
    gb_release(context->allocator, own->distances);
    gb_release(context->allocator, own->arrival);
    gb_release(context->allocator, own->reached);
    gb_release(context->allocator, own);
}
