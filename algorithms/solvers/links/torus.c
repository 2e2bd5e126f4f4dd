/* An attempt on a torus, by plain searches on four copies of the map.
 *
 * Idea: unrolled onto the plane, the goal has an image in every copy, and a cheapest route is one to the
 * nearest image. Only the four around the start are searched for, the most promising first. Each pair is put
 * as far from the edges of the copies as it can be.
 *
 * Invariant: a route that was not searched for leaves the copies or ends at a further image. Either takes a
 * known detour, so an answer stands if it is cheaper than that. */
#include "solvers/builtin.h"
#include "solvers/links/plain.h"

enum { IMAGES = 4 };

typedef struct prepared {
    gb_plain_view view;
    uint8_t tiles[];
} prepared;

typedef struct image {
    gb_query query; /* on the copies */
    double estimate;
    double by_leaving; /* the least cost of a route that leaves them */
} image;

/* Along one axis: where the start goes, and the fewest cells that a route must cross to leave the copies. */
typedef struct placement {
    int32_t start, crossed;
} placement;

static placement place(int32_t start, int32_t gap, int32_t side) {
    int32_t twice_middle = 2 * start + gap;
    if (twice_middle < side) start += side;
    twice_middle = 2 * start + gap;
    int32_t before = twice_middle + 2, after = 4 * side - twice_middle;
    return (placement){start, before < after ? before : after};
}

static image image_at(const gb_world *world, gb_cell start, int32_t rows, int32_t cols) {
    placement down = place(start.row, rows, world->rows), across = place(start.col, cols, world->cols);
    return (image){
        .query = {{down.start, across.start}, {down.start + rows, across.start + cols}},
        .estimate = gb_open_cost(world, rows, cols),
        .by_leaving =
            fmin(gb_open_cost(world, down.crossed, cols), gb_open_cost(world, rows, across.crossed)),
    };
}

/* Lists the four by rising estimate. Returns the least cost of a route to any other. */
static double list_images(const gb_world *world, gb_query query, image images[IMAGES]) {
    int32_t rows = (query.goal.row - query.start.row + world->rows) % world->rows;
    int32_t cols = (query.goal.col - query.start.col + world->cols) % world->cols;
    for (int count = 0; count < IMAGES; count++) {
        image next =
            image_at(world, query.start, rows - count / 2 * world->rows, cols - count % 2 * world->cols);
        int at = count;
        for (; at > 0 && images[at - 1].estimate > next.estimate; at--) images[at] = images[at - 1];
        images[at] = next;
    }
    if (2 * rows > world->rows) rows = world->rows - rows;
    if (2 * cols > world->cols) cols = world->cols - cols;
    return fmin(gb_open_cost(world, rows + world->rows, cols), gb_open_cost(world, rows, cols + world->cols));
}

static gb_cell roll_up(const gb_world *world, gb_cell cell) {
    return (gb_cell){cell.row - (cell.row >= world->rows ? world->rows : 0),
                     cell.col - (cell.col >= world->cols ? world->cols : 0)};
}

static bool roll_up_path(const gb_world *world, const gb_path *found, gb_path *path) {
    if (!gb_path_reserve(path, found->length)) return false;
    const gb_world size = {.rows = world->rows,
                           .cols = world->cols}; /* which stores to the path cannot alias */
    for (size_t i = 0; i < found->length; i++) path->cells[i] = roll_up(&size, found->cells[i]);
    path->length = found->length;
    path->cost = found->cost;
    return true;
}

static gb_event roll_up_event(const void *world, gb_event event) {
    event.state.cell = roll_up(world, event.state.cell);
    event.parent.cell = roll_up(world, event.parent.cell);
    return event;
}

static gb_status search_images(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    gb_walk_scratch *scratch = context->scratch;
    image images[IMAGES];
    double unsearched = list_images(context->world, attempt->query, images);
    unsearched = fmin(unsearched, gb_worthwhile_cost(attempt, images[0].estimate));
    for (int i = 0; i < IMAGES; i++) unsearched = fmin(unsearched, images[i].by_leaving);

    double best = INFINITY;
    for (int i = 0; i < IMAGES && images[i].estimate < fmin(best, unsearched); i++) {
        gb_status status = gb_walk(context, attempt, images[i].query, fmin(best, unsearched));
        if (status != GB_OK) return status;
        if (gb_walk_shows_pocket(scratch)) return gb_no_route_below(INFINITY, path);
        if (scratch->found.length == 0) {
            unsearched = fmin(unsearched, scratch->found.cost);
        } else if (scratch->found.cost < best) {
            best = scratch->found.cost;
            if (!roll_up_path(context->world, &scratch->found, path)) return GB_NO_MEMORY;
        }
    }
    return best <= unsearched ? GB_OK : gb_no_route_below(unsearched, path);
}

gb_status gb_unrolled_torus_attempt(const gb_context *context, const gb_attempt *attempt, gb_path *path) {
    gb_walk_scratch *scratch = context->scratch;
    if (gb_pocket_rules_out(scratch->pocket, attempt->query)) return gb_no_route_below(INFINITY, path);
    gb_relay relay;
    gb_attempt relayed = *attempt;
    relayed.observer = gb_relay_open(&relay, attempt->observer, roll_up_event, context->world);
    gb_status status = search_images(context, &relayed, path);
    gb_relay_close(&relay);
    return status;
}

static gb_status prepare(gb_context *context) {
    const gb_world *world = context->world;
    size_t cols = (size_t)world->cols;
    prepared *map = context->prepared =
        gb_allocate(context->allocator, 1, sizeof *map + IMAGES * gb_cell_count(world));
    if (!map) return GB_NO_MEMORY;
    map->view.world = *world;
    map->view.world.rows *= 2;
    map->view.world.cols *= 2;
    map->view.world.tiles = map->tiles;
    map->view.world.rules.torus = false;
    map->view.world.features &= ~(uint32_t)GB_TORUS;
    for (size_t half_row = 0; half_row < IMAGES * (size_t)world->rows; half_row++)
        memcpy(&map->tiles[half_row * cols], &world->tiles[half_row / 2 % (size_t)world->rows * cols], cols);
    return gb_plain_view_prepare(&map->view, context->allocator);
}

static gb_status update(gb_context *context, gb_cell changed) {
    const gb_world *world = context->world;
    prepared *map = context->prepared;
    gb_status status = GB_OK;
    for (int32_t copy = 0; status == GB_OK && copy < IMAGES; copy++) {
        gb_cell cell = {changed.row + copy / 2 * world->rows, changed.col + copy % 2 * world->cols};
        map->tiles[gb_index(&map->view.world, cell)] = world->tiles[gb_index(world, changed)];
        status = gb_inner_update(&map->view.solver, context->allocator, cell);
    }
    return status;
}

const gb_solver gb_unrolled_torus = {
    GB_SOLVER_HEADER,
    .name = "unrolled-torus",
    .prepare = prepare,
    .prepare_scratch = gb_walk_scratch_prepare,
    .release = gb_plain_view_release,
    .release_scratch = gb_walk_scratch_release,
    .update = update,
};
