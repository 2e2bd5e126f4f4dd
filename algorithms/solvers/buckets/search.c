/* Best-first search that takes a batch of nearly equal priorities at a time.
 *
 * Invariant: every cell whose distance fell since it was last expanded is in the queue. So the answers
 * are exact at any bucket width, and the width decides only how often a cell is expanded twice. When that
 * happens too often, the search goes on in exact order, which bounds the work on any costs. */
#include "solvers/buckets/search.h"

#include "solvers/buckets/links.h"
#include "world/moves.h"

#define BITS_OF_INFINITY UINT64_C(0x7FF0000000000000)

/* Two orders of adding the same prices differ by rounding, and A* must see them as a tie. Ignoring
 * this share of the least price at each move keeps a path within the same share of the optimum. So does
 * ignoring this share of the best route's cost, once: rounding errors grow with the length of a route. */
#define TIE_SHARE 0x1p-34

/* A move toward the goal can leave A*'s priority as it was, so A* needs narrower buckets. */
#define ASTAR_WIDTH_SHARE 0.5

/* In rough nanoseconds. */
enum { WORK_PER_CELL = 30, WORK_PER_BUCKET = 80 };

/* A batch is spread all around the front, so its rows are seldom in the cache. */
GB_INLINE void prefetch_around(const gb_distance_table *table, size_t index) {
    size_t cols = (size_t)table->map->offset[GB_DIRECTION_DOWN];
    if (index < cols || index + cols >= table->cell_count) return;
    __builtin_prefetch(&table->distances[index - cols]);
    __builtin_prefetch(&table->distances[index]);
    __builtin_prefetch(&table->distances[index + cols]);
}

/* Leaves out entries that a cheaper route has replaced, and those that cannot beat `best`. */
GB_INLINE void fill_batch(const bucket_search *search, const gb_bucket_entry *entries, size_t count,
                          double best, gb_cell_batch *batch) {
    double to_beat = is_astar(search) ? best * (1 - TIE_SHARE) : best;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        gb_bucket_entry entry = entries[i];
        double distance = gb_distance_at(&search->table, entry.index);
        bool current = entry.priority <= priority_of(search, entry_cell(entry), distance);
        bool promising = search->kind == FIELD || entry.priority < to_beat;
        batch->cells[kept] = entry;
        batch->cells[kept].priority = distance;
        kept += current & promising;
    }
    batch->count = kept;
}

static void observe_batch(const bucket_search *search, const gb_cell_batch *batch) {
    const gb_bucket_map *map = search->table.map;
    for (size_t i = 0; i < batch->count; i++) {
        gb_bucket_entry entry = batch->cells[i];
        search->observer->counters.expanded++;
        search->observer->counters.scanned += map->member_count[map->legal[map->open_around[entry.index]]];
        gb_observe_expand(search->observer, entry_cell(entry), entry.priority,
                          priority_of(search, entry_cell(entry), entry.priority));
    }
}

GB_INLINE bool relax_moves(bucket_search *search, const gb_cell_batch *batch) {
    const gb_distance_table *table = &search->table;
    for (size_t i = 0, count = batch->improving_count; i < count; i++) {
        size_t move = batch->improving[i], index = batch->targets[move], direction = move % GB_DIRECTIONS;
        gb_bucket_entry from = batch->cells[move / GB_DIRECTIONS];
        double distance = batch->new_distances[move];
        /* Another move of this batch may have got there first. */
        if ((is_astar(search) ? distance + table->tolerance : distance) >= gb_distance_at(table, index))
            continue;

        gb_cell cell = {0, 0}; /* a field needs it only to find seams and teleporters */
        if (search->kind != FIELD || search->has_links)
            cell = (gb_cell){from.row + GB_DIRECTION_ROW[direction], from.col + GB_DIRECTION_COL[direction]};
        if (search->kind != FIELD) search->arrival[index] = (uint8_t)direction;
        if (!reach(search, cell, index, entry_cell(from), distance)) return false;
    }
    return true;
}

typedef enum { FINISHED, WALLED_IN, TOO_DEAR, TOO_LONG, OUT_OF_MEMORY } search_end;

/* Runs until no entry can lead to a cheaper route to the goal. */
GB_INLINE search_end run_search(bucket_search *search) {
    gb_bucket_queue *queue = search->queue;
    const gb_distance_table table = search->table;
    size_t expanded = 0;
    _Alignas(64) gb_cell_batch batch;
    for (;;) {
        const gb_bucket_entry *entries;
        size_t count;
        if (!gb_bucket_queue_take(queue, &entries, &count)) return OUT_OF_MEMORY;
        double best = search->kind == FIELD ? INFINITY : gb_distance_at(&table, search->goal_index);
        if (count == 0 || queue->key > gb_bucket_key(queue, best)) return FINISHED;
        if (search->kind != FIELD) {
            if (gb_pocket_follow(search->scratch->pocket, (int64_t)count * WORK_PER_CELL + WORK_PER_BUCKET))
                return WALLED_IN;
            if (queue->key > gb_bucket_key(queue, search->attempt->cost_limit)) return TOO_DEAR;
            if ((int64_t)expanded * WORK_PER_CELL > search->attempt->work_limit) return TOO_LONG;
        }

        for (size_t i = 0; i < count; i++) prefetch_around(&table, entries[i].index);
        fill_batch(search, entries, count, best, &batch);
        if (search->observer) observe_batch(search, &batch);
        gb_find_improving_moves(&table, &batch);
        if (!relax_moves(search, &batch) || (search->has_links && !relax_links(search, &batch)))
            return OUT_OF_MEMORY;

        expanded += batch.count;
        bool repeating = expanded > 2 * search->reached_count && queue->bias != 0;
        if (GB_UNLIKELY(repeating) && !gb_bucket_queue_make_exact(queue)) return OUT_OF_MEMORY;
    }
}

GB_INLINE bucket_search begin_search(const gb_context *context, search_kind kind, gb_observer *observer) {
    const gb_bucket_map *map = context->prepared;
    bucket_scratch *scratch = context->scratch;
    gb_bucket_queue_reset(&scratch->queue, map->cheap_cost * (kind >= ASTAR ? ASTAR_WIDTH_SHARE : 1));
    return (bucket_search){
        .kind = kind,
        .world = context->world,
        .scratch = scratch,
        .has_links = kind != ASTAR && (context->world->features & (GB_TORUS | GB_TELEPORTERS)),
        .observer = observer,
        .table = {.map = map,
                  .cell_count = gb_cell_count(context->world),
                  .costs = gb_bucket_costs(context->world),
                  .pricing = context->world->rules.pricing},
        .queue = &scratch->queue,
        .arrival = scratch->arrival,
        .reached = scratch->reached,
    };
}

/* The Manhattan, octile or Chebyshev distance, whichever is the tightest here, at the least cost. */
GB_INLINE void choose_estimate(bucket_search *search, const gb_world *world) {
    double min_cost = gb_bucket_costs(world) ? world->least_cost : 1;
    double diagonal = world->rules.moves == 8 ? search->table.map->length[0] : 2;
    search->long_axis_price = min_cost;
    search->short_axis_price = min_cost * (diagonal - 1);
    search->table.tolerance = min_cost * TIE_SHARE;
    if (search->kind != LINKED_ASTAR) return;

    search->round_rows = world->rules.torus ? world->rows : INT32_MAX;
    search->round_cols = world->rules.torus ? world->cols : INT32_MAX;
    search->after_teleporting = INFINITY;
    const teleport_index *teleports = &search->table.map->teleports;
    for (uint32_t i = 0; i < teleports->end_count; i++) {
        const teleport_end *end = &teleports->ends[i];
        double through = teleport_price(world, end->teleporter) + estimate_walk(search, end->there);
        if (through < search->after_teleporting) search->after_teleporting = through;
    }
}

GB_INLINE bool read_path(const bucket_search *search, gb_cell start, gb_path *path) {
    path->cost = gb_distance_at(&search->table, search->goal_index);
    if (path->cost == INFINITY) return true;
    if (search->observer) {
        search->observer->counters.expanded++;
        gb_observe_expand(search->observer, search->goal, path->cost, path->cost);
    }
    gb_cell cell = search->goal;
    while (gb_path_append(path, cell)) {
        if (gb_same_cell(cell, start)) {
            gb_path_reverse(path);
            return true;
        }
        size_t index = gb_index(search->world, cell);
        uint8_t direction = search->arrival[index];
        if (direction == BY_TELEPORTER) {
            cell = search->scratch->jumped_from[first_teleport_at(&search->table.map->teleports, index)];
            continue;
        }
        cell = (gb_cell){cell.row - GB_DIRECTION_ROW[direction], cell.col - GB_DIRECTION_COL[direction]};
        if (search->world->rules.torus) cell = wrap_step(search->world, cell);
    }
    return false;
}

/* A search that ran to its end leaves a neighbour unreached only if the way there overflows a double. */
static bool overflowed(const gb_world *world, gb_distance_table table) {
    if (world->greatest_cost * 4 * (double)table.cell_count < INFINITY) return false;
    const gb_bucket_map *map = table.map;
    for (size_t from = 0; from < table.cell_count; from++) {
        uint8_t moves = gb_distance_at(&table, from) < INFINITY ? map->legal[map->open_around[from]] : 0;
        for (size_t i = 0; i < map->member_count[moves]; i++)
            if (gb_distance_at(&table, from + map->offset[map->members[moves][i]]) == INFINITY) return true;
    }
    return false;
}

GB_INLINE gb_status conclude(const bucket_search *search, search_end end, gb_path *path) {
    switch (end) {
    case WALLED_IN: return GB_OK;
    case TOO_DEAR: return gb_no_route_below(search->attempt->cost_limit, path);
    case TOO_LONG: return gb_no_route_below(0, path);
    case OUT_OF_MEMORY: return GB_NO_MEMORY;
    case FINISHED: break;
    }
    if (!read_path(search, search->attempt->query.start, path)) return GB_NO_MEMORY;
    if (path->length > 0) return GB_OK;
    return search->overflowed || overflowed(search->world, search->table) ? GB_TOO_LARGE : GB_OK;
}

GB_INLINE gb_status find_route(const gb_context *context, search_kind kind, const gb_attempt *attempt,
                               gb_path *path, gb_observer *observer) {
    const gb_world *world = context->world;
    const bucket_scratch *scratch = context->scratch;
    gb_query query = attempt->query;
    if (gb_pocket_rules_out(scratch->pocket, query)) return GB_OK;

    bucket_search search = begin_search(context, kind, observer);
    search.attempt = attempt;
    search.table.distances = scratch->distances;
    search.table.xor_mask = BITS_OF_INFINITY;
    search.goal = query.goal;
    search.goal_index = gb_index(world, query.goal);
    if (is_astar(&search)) choose_estimate(&search, world);

    bool has_memory = reach(&search, query.start, gb_index(world, query.start), query.start, 0);
    gb_status status = conclude(&search, has_memory ? run_search(&search) : OUT_OF_MEMORY, path);
    for (size_t i = 0; i < search.reached_count; i++)
        gb_set_distance(&search.table, search.reached[i], INFINITY);
    if (observer) {
        observer->counters.queue_steps += search.queue->moved;
        observer->counters.cleared += search.reached_count;
    }
    return status;
}

GB_NOINLINE gb_status find_observed(const gb_context *context, search_kind kind, const gb_attempt *attempt,
                                    gb_path *path) {
    return find_route(context, kind, attempt, path, attempt->observer);
}

gb_status gb_bucket_dijkstra_attempt(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    if (attempt->observer) return find_observed(context, DIJKSTRA, attempt, path);
    return find_route(context, DIJKSTRA, attempt, path, NULL);
}

gb_status gb_bucket_astar_attempt(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    bool has_links = context->world->features & (GB_TORUS | GB_TELEPORTERS);
    if (attempt->observer) return find_observed(context, has_links ? LINKED_ASTAR : ASTAR, attempt, path);
    if (has_links) return find_route(context, LINKED_ASTAR, attempt, path, NULL);
    return find_route(context, ASTAR, attempt, path, NULL);
}

/* The pricing under which a move costs what its reverse does. */
static gb_pricing reversed(gb_pricing pricing) {
    if (pricing == GB_PRICING_ENTER) return GB_PRICING_LEAVE;
    return pricing == GB_PRICING_LEAVE ? GB_PRICING_ENTER : pricing;
}

gb_status gb_bucket_field(const gb_context *context, const gb_field_query *query, double *distances) {
    const gb_world *world = context->world;
    bucket_search search = begin_search(context, FIELD, NULL);
    search.table.distances = distances;
    search.backward = query->direction == GB_TO_SOURCES;
    if (search.backward) search.table.pricing = reversed(search.table.pricing);

    for (size_t index = 0; index < search.table.cell_count; index++) distances[index] = INFINITY;
    for (size_t i = 0; i < query->source_count; i++) {
        gb_cell source = query->sources[i];
        size_t index = gb_index(world, source);
        if (!gb_is_open(world, source) || distances[index] == 0) continue;
        if (!reach(&search, source, index, source, 0)) return GB_NO_MEMORY;
    }
    if (run_search(&search) == OUT_OF_MEMORY) return GB_NO_MEMORY;
    return search.overflowed || overflowed(world, search.table) ? GB_TOO_LARGE : GB_OK;
}

gb_status gb_bucket_scratch_prepare(gb_context *context) {
    size_t cells = gb_cell_count(context->world);
    bucket_scratch *scratch = gb_allocate(context->allocator, 1, sizeof *scratch);
    if (!scratch) return GB_NO_MEMORY;
    context->scratch = scratch;
    scratch->queue.allocator = context->allocator;
    scratch->distances = gb_allocate(context->allocator, cells, sizeof *scratch->distances);
    scratch->arrival = gb_allocate(context->allocator, cells, sizeof *scratch->arrival);
    scratch->reached = gb_allocate(context->allocator, cells + 1, sizeof *scratch->reached);
    scratch->jumped_from =
        gb_allocate(context->allocator, 2 * context->world->teleporter_count + 1, sizeof(gb_cell));
    scratch->pocket = gb_pocket_create(context->world, context->allocator);
    bool has_memory =
        scratch->distances && scratch->arrival && scratch->reached && scratch->jumped_from && scratch->pocket;
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

void gb_bucket_scratch_release(gb_context *context) {
    bucket_scratch *scratch = context->scratch;
    gb_bucket_queue_release(&scratch->queue);
    gb_release(context->allocator, scratch->distances);
    gb_release(context->allocator, scratch->arrival);
    gb_release(context->allocator, scratch->reached);
    gb_release(context->allocator, scratch->jumped_from);
    gb_release(context->allocator, scratch->pocket);
    gb_release(context->allocator, scratch);
}
