/* A contraction hierarchy on every open cell: the index for any costs, moves, torus and teleporters.
 *
 * Idea: take the cells away one by one, least useful first, and add shortcuts that keep the distances between
 * the others as they were. Dead ends vanish, corridors fold into single arcs, and on weighted ground the
 * cheap valleys are the last to go. A query follows only arcs to cells that went later, from both ends.
 * Contraction stops when it gets slow, and A* with landmarks crosses the core that is left.
 *
 * Invariant: between any two cells there is a shortest route that goes up the hierarchy, perhaps crosses the
 * core, and comes down.
 *
 * Source: Geisberger, Sanders, Schultes and Delling, "Contraction hierarchies" (2008); the core is that of
 * Bauer and others, "Combining hierarchical and goal-directed speed-up techniques" (2010). */
#include "solvers/builtin.h"
#include "solvers/cells/query.h"
#include "solvers/regions.h"

/* Past this many moves out of open cells, building takes minutes and gigabytes. */
enum { MAX_MOVES = 36 << 20 };
/* No sum of prices below this overflows. */
#define MAX_PRICE 1e290

typedef struct prepared {
    gb_ranked_cells graph;
    gb_regions regions;
} prepared;

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    const prepared *map = context->prepared;
    if (!gb_regions_may_connect(&map->regions, context->world, query)) return GB_OK;
    return gb_ranked_cells_route(&map->graph, context, query, path, observer);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

static gb_status prepare(gb_context *context) {
    prepared *map = context->prepared = gb_allocate(context->allocator, 1, sizeof *map);
    if (!map) return GB_NO_MEMORY;
    gb_status status = gb_rank_cells(&map->graph, context);
    return status == GB_OK ? gb_regions_label(&map->regions, context) : status;
}

static void release(gb_context *context) {
    prepared *map = context->prepared;
    gb_regions_release(&map->regions, context);
    gb_ranked_cells_release(&map->graph, context->allocator);
    gb_release(context->allocator, map);
}

static gb_status prepare_scratch(gb_context *context) {
    const prepared *map = context->prepared;
    context->scratch = gb_allocate(context->allocator, 1, sizeof(gb_cell_scratch));
    bool has_memory = context->scratch &&
                      gb_cell_scratch_create(context->scratch, &map->graph.hierarchy, context->allocator);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

static void release_scratch(gb_context *context) {
    gb_cell_scratch_release(context->scratch, context->allocator);
    gb_release(context->allocator, context->scratch);
}

static const char *declines(const gb_world *world) {
    double dearest = world->greatest_cost;
    for (size_t i = 0; i < world->teleporter_count; i++) dearest = fmax(dearest, world->teleporters[i].price);
    if (dearest > MAX_PRICE) return "its costs could overflow a sum";

    size_t cells = gb_cell_count(world), moves = (size_t)world->rules.moves, open = 0;
    if (cells * moves <= MAX_MOVES) return NULL;
    for (size_t index = 0; index < cells; index++) open += world->tiles[index] != GB_TILE_WALL;
    return open * moves > MAX_MOVES ? "it has too many open cells to contract" : NULL;
}

const gb_solver gb_cell_hierarchy = {
    GB_SOLVER_HEADER,
    .name = "cell-hierarchy",
    .representation = "shortcuts",
    .search = "hierarchy",
    .summary = "A contraction hierarchy on all cells, for any costs; an edit rebuilds it",
    .features = ALL_FEATURES & ~GB_LAYERED,
    .flags = GB_BUILDS_INDEX,
    .declines = declines,
    .prepare = prepare,
    .prepare_scratch = prepare_scratch,
    .release = release,
    .release_scratch = release_scratch,
    .solve = solve,
    .solve_observed = solve_observed,
};
