/* libtcod's A*. Its own map type always cuts corners, so the other corner rules go through the
 * callback that it offers for such things. It adds costs in single precision, and can therefore miss
 * the optimum by a little on a long path: it is given a bound, and not called exact. */
#include <gridbench/solver.h>

#include <libtcod/fov.h>
#include <libtcod/path.h>

static bool needs_callback(const gb_world *world) {
    return world->rules.moves == 8 && world->rules.corners != GB_CORNERS_ALWAYS;
}

/* 0 forbids the step. libtcod asks only about cells that are on the map. */
static float step_cost(int from_col, int from_row, int to_col, int to_row, void *user_data) {
    const gb_world *world = user_data;
    const uint8_t *from_line = world->tiles + gb_index(world, (gb_cell){from_row, 0});
    const uint8_t *to_line = world->tiles + gb_index(world, (gb_cell){to_row, 0});
    if (to_line[to_col] == GB_TILE_WALL) return 0;
    int walls_passed = (from_line[to_col] == GB_TILE_WALL) + (to_line[from_col] == GB_TILE_WALL);
    return walls_passed <= (int)world->rules.corners ? 1 : 0;
}

static const char *declines(const gb_world *world) {
    return world->features & GB_DIAGONAL_COST ? "its estimate assumes the usual diagonal" : NULL;
}

static gb_status update(gb_context *context, gb_cell cell) {
    if (context->prepared)
        TCOD_map_set_properties(context->prepared, cell.col, cell.row, true,
                                gb_is_open(context->world, cell));
    return GB_OK;
}

static gb_status prepare(gb_context *context) {
    const gb_world *world = context->world;
    if (needs_callback(world)) return GB_OK;
    context->prepared = TCOD_map_new(world->cols, world->rows);
    if (!context->prepared) return GB_NO_MEMORY;
    for (size_t index = 0; index < gb_cell_count(world); index++) update(context, gb_cell_at(world, index));
    return GB_OK;
}

static gb_status prepare_scratch(gb_context *context) {
    const gb_world *world = context->world;
    float diagonal = world->rules.moves == 8 ? (float)GB_SQRT2 : 0;
    context->scratch =
        needs_callback(world)
            ? TCOD_path_new_using_function(world->cols, world->rows, step_cost, (void *)world, diagonal)
            : TCOD_path_new_using_map(context->prepared, diagonal);
    return context->scratch ? GB_OK : GB_NO_MEMORY;
}

static void release(gb_context *context) { TCOD_map_delete(context->prepared); }
static void release_scratch(gb_context *context) { TCOD_path_delete(context->scratch); }

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    TCOD_path_t search = context->scratch;
    if (!gb_is_open(context->world, query.start) || !gb_is_open(context->world, query.goal)) return GB_OK;
    if (!TCOD_path_compute(search, query.start.col, query.start.row, query.goal.col, query.goal.row))
        return GB_OK;

    if (!gb_path_reserve(path, (size_t)TCOD_path_size(search) + 1)) return GB_NO_MEMORY;
    path->cells[path->length++] = query.start;
    for (gb_cell cell; TCOD_path_walk(search, &cell.col, &cell.row, false);)
        path->cells[path->length++] = cell;
    return GB_OK;
}

const gb_solver peer_libtcod_astar = {
    GB_SOLVER_HEADER,
    .name = "libtcod-astar",
    .representation = "offsets",
    .search = "astar",
    .summary = "libtcod's A*, with costs in single precision",
    .features = GB_FOUR_MOVES | GB_EIGHT_MOVES | GB_ANY_CORNERS,
    .bound = 1.01,
    .declines = declines,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = release,
    .release_scratch = release_scratch,
    .solve = solve,
    .update = update,
};
