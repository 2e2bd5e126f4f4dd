/* Jump point search, scanning eight lines of 32 cells at a time.
 *
 * Idea: on a grid of equal costs, most shortest routes are reorderings of each other. Follow only those
 * that take their diagonal steps first. Such a route turns only where a wall beside it ends, so A* need
 * queue nothing but those cells, the jump points. With the walls as bits, the next one along a line is
 * the lowest set bit of a word.
 *
 * Where corners may be cut, a route can also turn just after a diagonal step past a wall: see
 * octile/corners.h.
 *
 * Invariant: every cell has a shortest route that is made of jumps, each diagonal and then straight,
 * whichever of several equal routes to a jump point was kept.
 *
 * Source: Harabor and Grastien, "Online graph pruning for pathfinding on grid maps" (2011) and
 * "Improving jump point search" (2014); jumps are bounded as in Sturtevant and Rabin, "Canonical
 * orderings on grids" (2016). */
#include "solvers/attempt.h"
#include "solvers/octile/corners.h"
#include "solvers/octile/straight.h"

/* In rough nanoseconds. */
enum { WORK_PER_JUMP_POINT = 60 };

typedef struct prepared {
    gb_planes planes;
    gb_lane_orders orders;
    bool vector_path;
} prepared;

/* Lists the sweeps that a batch calls for, and adds the jumps of those sources that only go straight on. */
GB_INLINE size_t plan_sweeps(const gb_scanner *scanner, const gb_jump_batch *batch, gb_sweep *sweeps,
                             gb_jump **jumps) {
    size_t count = 0;
    for (unsigned source = 0; source < batch->count; source++) {
        gb_mark mark = batch->marks[source];
        unsigned heading = gb_mark_heading(mark), left = gb_left_of(heading);
        gb_plane_position position =
            gb_rotate(gb_position_of(scanner->planes, batch->packed_cells[source]), heading);
        gb_jump from = source << GB_JUMP_SOURCE;
        gb_sweep rightward = {position, heading, from};
        if (GB_UNLIKELY(gb_mark_straights(mark) == 0)) { /* a diagonal that was cut short, or the start */
            sweeps[count++] = rightward;
            for (unsigned quadrant = 1; gb_mark_diagonals(mark) == 0 && quadrant < GB_HEADINGS; quadrant++)
                sweeps[count++] = (gb_sweep){gb_rotate(position, quadrant), quadrant, from};
            continue;
        }
        const uint64_t *word = gb_word_at(scanner->planes->toward[heading], position);
        unsigned bit = gb_bit_at(position);
        unsigned forced_left = GB_FORCED_NEIGHBORS(word[-1], false) >> bit & 1;
        unsigned forced_right = GB_FORCED_NEIGHBORS(word[1], false) >> bit & 1;
        sweeps[count] = (gb_sweep){gb_rotate(position, 3), left, from};
        count += forced_left;
        sweeps[count] = rightward;
        count += forced_right;
        if (GB_UNLIKELY(!(forced_left | forced_right)))
            *jumps = gb_scan_ray(scanner, heading, position, 0, from | gb_first_ray_jump(heading), *jumps);
    }
    return count;
}

GB_INLINE gb_jump *find_jumps(const gb_scanner *scanner, const gb_jump_batch *batch, gb_jump *end,
                              bool vector) {
    gb_sweep sweeps[2 * GB_BATCH + 2];
    unsigned taken;
    size_t sweep_count = plan_sweeps(scanner, batch, sweeps, &end);
    for (size_t i = 0; i < sweep_count; i++) end = gb_scan_sweep(scanner, sweeps[i], end, &taken, vector);
    return end;
}

GB_INLINE gb_status find_path(const gb_context *context, const gb_attempt *attempt, gb_path *path,
                              gb_observer *observer, bool vector, bool cuts_corners) {
    const prepared *map = context->prepared;
    const gb_jump_scratch *scratch = context->scratch;
    gb_query query = attempt->query;
    gb_scanner scanner = {&map->planes, &map->orders, gb_position_of(&map->planes, gb_pack_cell(query.goal)),
                          observer, cuts_corners};
    gb_jump_search search = gb_jump_begin(context, query, scratch->prices, observer);
    double price = (double)scratch->prices.straight;
    uint64_t cost_limit = attempt->cost_limit < 0x1p32 ? (uint64_t)(attempt->cost_limit * price) : UINT64_MAX;
    int64_t work_left = attempt->work_limit;
    gb_jump jumps[GB_MAX_JUMPS];
    for (gb_jump_batch batch = {0}; gb_jump_take(&search, &batch);) {
        int64_t work = (int64_t)batch.count * WORK_PER_JUMP_POINT;
        if (gb_pocket_follow(scratch->pocket, work)) return GB_OK;
        work_left -= work;
        if (GB_UNLIKELY(gb_ring_floor(&scratch->ring) > cost_limit))
            return gb_no_route_below(attempt->cost_limit, path);
        if (GB_UNLIKELY(work_left < 0)) return gb_no_route_below(0, path);

        gb_jump *end = cuts_corners ? gb_find_cutting_jumps(&scanner, context->world->rules.corners, &batch,
                                                            jumps, vector)
                                    : find_jumps(&scanner, &batch, jumps, vector);
        if (!gb_jump_relax(&search, &batch, jumps, (size_t)(end - jumps))) return GB_NO_MEMORY;
    }
    return gb_jump_read_path(context, search.base, query, path);
}

GB_VECTOR_PATH __attribute__((flatten)) static gb_status
search_vector(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    return find_path(context, attempt, path, NULL, true, false);
}

GB_VECTOR_PATH __attribute__((flatten)) static gb_status
search_vector_cutting(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    return find_path(context, attempt, path, NULL, true, true);
}

GB_NOINLINE gb_status search_portable(const gb_context *context, const gb_attempt *attempt, gb_path *path,
                                      bool cuts_corners) {
    if (attempt->observer) return find_path(context, attempt, path, attempt->observer, false, cuts_corners);
    return cuts_corners ? find_path(context, attempt, path, NULL, false, true)
                        : find_path(context, attempt, path, NULL, false, false);
}

gb_status gb_jps_attempt(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    const prepared *map = context->prepared;
    const gb_jump_scratch *scratch = context->scratch;
    if (gb_pocket_rules_out(scratch->pocket, attempt->query)) return GB_OK;
    gb_status status = gb_walk_straight(context->world, attempt->query, path, attempt->observer);
    if (status != GB_OK || path->length > 0) return status;

    bool cuts_corners = context->world->rules.corners != GB_CORNERS_NEVER;
    if (!map->vector_path || attempt->observer) return search_portable(context, attempt, path, cuts_corners);
    return (cuts_corners ? search_vector_cutting : search_vector)(context, attempt, path);
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    gb_attempt attempt = gb_attempt_in_full(query, observer);
    return gb_jps_attempt(context, &attempt, path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

static gb_status prepare_scratch(gb_context *context) {
    gb_status status = gb_jump_scratch_prepare(context);
    if (status != GB_OK) return status;
    gb_jump_scratch *scratch = context->scratch;
    scratch->pocket = gb_pocket_create(context->world, context->allocator);
    return scratch->pocket ? GB_OK : GB_NO_MEMORY;
}

/* At a length of 2, a diagonal and two straight steps would each be pruned in favour of the other. */
static const char *declines(const gb_world *world) {
    if (gb_diagonal_cost(world) == 2) return "a diagonal must be shorter than two straight steps";
    gb_step_prices prices = gb_jump_prices(world);
    return prices.straight == 0 || prices.diagonal == 2 * prices.straight
               ? "the diagonal's length has too many digits to add up in whole numbers"
               : NULL;
}

static gb_status prepare(gb_context *context) {
    prepared *map = context->prepared = gb_allocate(context->allocator, 1, sizeof *map);
    if (!map) return GB_NO_MEMORY;
    gb_lane_orders_fill(&map->orders);
    map->vector_path = gb_use_vector_path();
    return gb_planes_build(&map->planes, context->world, context->allocator);
}

static void release(gb_context *context) {
    prepared *map = context->prepared;
    gb_release(context->allocator, map->planes.memory);
    gb_release(context->allocator, map);
}

static gb_status update(gb_context *context, gb_cell changed) {
    prepared *map = context->prepared;
    gb_planes_set(&map->planes, changed, !gb_is_open(context->world, changed));
    return GB_OK;
}

const gb_solver gb_jps = {
    GB_SOLVER_HEADER,
    .name = "jps",
    .representation = "bits",
    .search = "jps",
    .summary = "Jump point search on bit planes; the tuned solver for 8 moves at unit cost",
    .features = GB_EIGHT_MOVES | GB_ANY_CORNERS | GB_DIAGONAL_COST,
    .declines = declines,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = release,
    .release_scratch = gb_jump_scratch_release,
    .solve = solve,
    .solve_observed = solve_observed,
    .update = update,
};
