/* An attempt among a few teleporters, by plain searches between their ends.
 *
 * Idea: a route is a chain of walks and jumps. Take the start, the goal and the ends as a small graph, and
 * guess that each walk is as cheap as over open ground. Search for only the walks of the best chain, put
 * their true costs in place of the guesses, and go on until no chain can beat the best that is known.
 *
 * Invariant: no walk is cheaper than its entry in the table, so no route is cheaper than the best chain.
 *
 * Source: Dellin and Srinivasa, "A unifying formalism for shortest path problems with expensive edge
 * evaluations" (2016). */
#include "solvers/builtin.h"
#include "solvers/links/plain.h"
#include "world/moves.h"

/* The stops of a chain. The two ends of a teleporter differ in their lowest bit. */
enum { START, GOAL, FIRST_END, MAX_STOPS = FIRST_END + 2 * GB_MAX_LAZY_TELEPORTERS };
enum { MAX_WALKS = 64 };

typedef struct walk {
    uint32_t from, to;    /* stops */
    double cost;          /* without cells, only a lower bound */
    size_t first, length; /* among the cells of all walks */
} walk;

typedef struct chain_search {
    const gb_context *context;
    const gb_attempt *attempt;
    uint32_t stop_count, walk_count;
    int32_t rows[MAX_STOPS], cols[MAX_STOPS];
    double prices[MAX_STOPS]; /* of the jump from each end */
    walk walks[MAX_WALKS];    /* those that were searched for; the later entry for a pair is the better */
    /* For each stop: the cost of the best chain that ends with a walk to it, and where that walk began. */
    double arrival[MAX_STOPS];
    uint32_t walked_from[MAX_STOPS];
} chain_search;

static gb_cell cell_at_stop(const chain_search *search, uint32_t stop) {
    return (gb_cell){search->rows[stop], search->cols[stop]};
}

static void add_stop(chain_search *search, gb_cell cell, double price) {
    search->rows[search->stop_count] = cell.row;
    search->cols[search->stop_count] = cell.col;
    search->prices[search->stop_count++] = price;
}

static void list_stops(chain_search *search) {
    const gb_world *world = search->context->world;
    search->stop_count = search->walk_count = 0;
    add_stop(search, search->attempt->query.start, 0);
    add_stop(search, search->attempt->query.goal, 0);
    for (size_t i = 0; i < world->teleporter_count; i++) {
        const gb_teleporter *teleporter = &world->teleporters[i];
        if (!teleporter_is_live(world, teleporter)) continue;
        add_stop(search, teleporter->a, teleporter->price);
        add_stop(search, teleporter->b, teleporter->price);
    }
}

/* The least that each walk from a stop can cost. */
static void price_walks(const chain_search *search, uint32_t from, double *restrict costs) {
    const gb_world world = *search->context->world;
    int32_t round_rows = world.rules.torus ? world.rows : INT32_MAX;
    int32_t round_cols = world.rules.torus ? world.cols : INT32_MAX;
    for (uint32_t to = 0; to < search->stop_count; to++) {
        int32_t rows = abs(search->rows[to] - search->rows[from]),
                cols = abs(search->cols[to] - search->cols[from]);
        costs[to] = gb_open_cost(&world, rows < round_rows - rows ? rows : round_rows - rows,
                                 cols < round_cols - cols ? cols : round_cols - cols);
    }
    for (const walk *known = search->walks; known < search->walks + search->walk_count; known++)
        if (known->from == from) costs[known->to] = known->cost;
}

/* Dijkstra's algorithm on the stops. Returns the cost of the best chain to the goal. */
static double find_chain(chain_search *search) {
    double waiting[MAX_STOPS]; /* the arrival plus the jump, until the jump is taken */
    for (uint32_t stop = 0; stop < MAX_STOPS; stop++) search->arrival[stop] = waiting[stop] = INFINITY;
    uint32_t from = START;
    for (double so_far = 0;;) {
        double costs[MAX_STOPS];
        price_walks(search, from, costs);
        uint32_t nearest = GOAL;
        for (uint32_t to = GOAL; to < search->stop_count; to++) {
            if (so_far + costs[to] < search->arrival[to]) {
                search->arrival[to] = so_far + costs[to];
                search->walked_from[to] = from;
                waiting[to] = search->arrival[to] + search->prices[to];
            }
            if (waiting[to] < waiting[nearest]) nearest = to;
        }
        if (nearest == GOAL) return waiting[GOAL];
        so_far = waiting[nearest];
        waiting[nearest] = INFINITY;
        from = nearest ^ 1;
    }
}

/* The stops that the best chain walks to, in order. Returns how many. */
static size_t list_chain(const chain_search *search, uint32_t chain[MAX_STOPS]) {
    size_t count = 1;
    for (uint32_t to = GOAL; search->walked_from[to] != START; to = search->walked_from[to] ^ 1) count++;
    chain[count - 1] = GOAL;
    for (size_t i = count - 1; i > 0; i--) chain[i - 1] = search->walked_from[chain[i]] ^ 1;
    return count;
}

static const walk *found_walk(const chain_search *search, uint32_t to) {
    for (const walk *known = search->walks; known < search->walks + search->walk_count; known++)
        if (known->to == to && known->from == search->walked_from[to] && known->length > 0) return known;
    return NULL;
}

static bool append_cells(gb_path *path, const gb_cell *cells, size_t count) {
    if (!gb_path_reserve(path, path->length + count)) return false;
    if (count > 0) memcpy(path->cells + path->length, cells, count * sizeof *cells);
    path->length += count;
    return true;
}

/* Searches for the chain's walk to a stop, which is of use only if it costs less than `spare` above its
 * guess. Sets `excess` to what it was shown to cost above that guess. */
static gb_status search_walk(chain_search *search, uint32_t to, double spare, double *excess) {
    const gb_context *context = search->context;
    gb_walk_scratch *scratch = context->scratch;
    uint32_t from = search->walked_from[to];
    double guesses[MAX_STOPS] = {0};
    price_walks(search, from, guesses);
    gb_query query = {cell_at_stop(search, from), cell_at_stop(search, to)};
    /* The 1 keeps rounding from leaving a chain just below the limit. */
    gb_status status = gb_walk(context, search->attempt, query, guesses[to] + spare + 1);
    const gb_path *found = &scratch->found;
    if (status != GB_OK) return status;
    search->walks[search->walk_count++] =
        (walk){from, to, fmax(found->cost, guesses[to]), scratch->kept.length, found->length};
    *excess = found->cost - guesses[to];
    return append_cells(&scratch->kept, found->cells, found->length) ? GB_OK : GB_NO_MEMORY;
}

static bool write_chain(const chain_search *search, const uint32_t *chain, size_t count, gb_path *path) {
    const gb_walk_scratch *scratch = search->context->scratch;
    path->length = 0;
    path->cost = 0;
    for (size_t i = 0; i < count; i++) {
        const walk *known = found_walk(search, chain[i]);
        if (!known || !append_cells(path, scratch->kept.cells + known->first, known->length)) return false;
        path->cost += known->cost + search->prices[chain[i]];
    }
    return true;
}

typedef enum { WALKED, DEARER, STUCK } chain_outcome;

/* Searches for the chain's walks, until they are known to use up what it has to spare. */
static gb_status walk_chain(chain_search *search, const uint32_t *chain, size_t count, double spare,
                            chain_outcome *outcome) {
    *outcome = WALKED;
    for (size_t i = 0; i < count && *outcome == WALKED; i++) {
        if (found_walk(search, chain[i])) continue;
        double excess = 0;
        gb_status status =
            search->walk_count < MAX_WALKS ? search_walk(search, chain[i], spare, &excess) : GB_OK;
        if (status != GB_OK) return status;
        spare -= excess;
        if (!found_walk(search, chain[i]))
            *outcome = excess > 0 ? DEARER : STUCK;
        else if (spare <= 0)
            *outcome = DEARER;
    }
    return GB_OK;
}

gb_status gb_lazy_teleports_attempt(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    gb_walk_scratch *scratch = context->scratch;
    if (gb_pocket_rules_out(scratch->pocket, attempt->query)) return gb_no_route_below(INFINITY, path);
    scratch->kept.length = 0;
    chain_search search; /* not zeroed, as that would take longer than a short query */
    search.context = context;
    search.attempt = attempt;
    list_stops(&search);

    double least = find_chain(&search), limit = gb_worthwhile_cost(attempt, least);
    path->length = 0;
    /* Two orders of adding the same prices may differ by rounding. */
    while (least < limit * (1 - 0x1p-40)) {
        uint32_t chain[MAX_STOPS];
        size_t count = list_chain(&search, chain);
        chain_outcome outcome;
        gb_status status = walk_chain(&search, chain, count, limit - least, &outcome);
        if (status != GB_OK) return status;
        if (outcome != WALKED && gb_walk_shows_pocket(scratch)) return gb_no_route_below(INFINITY, path);
        if (outcome == STUCK) return gb_no_route_below(least, path);
        if (outcome == WALKED) {
            if (!write_chain(&search, chain, count, path)) return GB_NO_MEMORY;
            limit = path->cost;
        }
        if (least < limit) least = find_chain(&search);
    }
    return path->length > 0 ? GB_OK : gb_no_route_below(least, path);
}

static gb_status prepare(gb_context *context) {
    gb_plain_view *on_foot = context->prepared = gb_allocate(context->allocator, 1, sizeof *on_foot);
    if (!on_foot) return GB_NO_MEMORY;
    on_foot->world = *context->world;
    on_foot->world.teleporter_count = 0;
    on_foot->world.features &= ~(uint32_t)GB_TELEPORTERS;
    return gb_plain_view_prepare(on_foot, context->allocator);
}

static gb_status update(gb_context *context, gb_cell changed) {
    gb_plain_view *on_foot = context->prepared;
    return gb_inner_update(&on_foot->solver, context->allocator, changed);
}

const gb_solver gb_lazy_teleports = {
    GB_SOLVER_HEADER,
    .name = "lazy-teleports",
    .prepare = prepare,
    .prepare_scratch = gb_walk_scratch_prepare,
    .release = gb_plain_view_release,
    .release_scratch = gb_walk_scratch_release,
    .update = update,
};
