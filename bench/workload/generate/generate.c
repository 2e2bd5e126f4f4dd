/* A family paints the map; costs and teleporters, which suit any family, are laid over it here. */
#include "workload/generate/generate.h"

#include "workload/generate/canvas.h"
#include "workload/generate/cell_set.h"

/* Each has its own stream, so that adding costs or teleporters leaves the walls where they were. */
enum { STREAM_WALLS = 1, STREAM_COSTS = 2, STREAM_TELEPORTERS = 3 };

static double draw_cost(rng *random, cost_style style) {
    switch (style) {
    case COSTS_DIGITS: return rng_between(random, 1, 9);
    case COSTS_FRACTIONS: return rng_between(random, 1, 400) / 100.0;
    case COSTS_ZEROS: return rng_chance(random, 0.5) ? 0 : rng_between(random, 1, 3);
    case COSTS_EQUAL: return 0.1;
    case COSTS_WIDE: {
        int doublings = rng_between(random, -10, 9);
        return ldexp(rng_between(random, 100, 199) / 100.0, doublings);
    }
    default: return 1;
    }
}

static bool lay_costs(map_canvas *canvas) {
    if (canvas->recipe.costs == COSTS_OF_FAMILY) return true;
    double *costs = gb_world_draft_costs(canvas->world);
    if (!costs) return false;
    rng random = rng_create(canvas->recipe.seed, STREAM_COSTS);
    for (size_t index = 0; index < gb_cell_count(canvas->world); index++) {
        double cost = draw_cost(&random, canvas->recipe.costs);
        if (canvas->tiles[index] == GB_TILE_OPEN) costs[index] = cost;
    }
    return true;
}

static bool lay_teleporters(const map_canvas *canvas, gb_error *error) {
    if (canvas->recipe.teleporters <= 0) return true;
    rng random = rng_create(canvas->recipe.seed, STREAM_TELEPORTERS);
    cell_set open = cell_set_of_open_cells(canvas->world);
    bool added = true;
    for (int32_t i = 0; added && open.count > 1 && i < canvas->recipe.teleporters; i++) {
        size_t first = rng_below(&random, open.count);
        size_t second = (first + 1 + rng_below(&random, open.count - 1)) % open.count;
        gb_teleporter pair = {cell_set_member(&open, first), cell_set_member(&open, second),
                              draw_cost(&random, canvas->recipe.costs)};
        added = gb_world_add_teleporter(canvas->world, pair, error) == GB_OK;
    }
    cell_set_free(&open);
    return added;
}

/* Keys and energy are checked before painting, so that a map with too many states is refused early. */
static bool check_keys(const map_recipe *recipe, gb_error *error) {
    if (recipe->keys > GB_KEY_KINDS) return fail(error, "there are only %d kinds of key", GB_KEY_KINDS);
    if (recipe->keys < 0 || (uint64_t)recipe->rows * (uint64_t)recipe->cols <= GB_MAX_STATES >> recipe->keys)
        return true;
    return fail(error, "%d kinds of key on %d x %d cells make more than 2^31 states", recipe->keys,
                recipe->rows, recipe->cols);
}

static bool limit_energy(const map_canvas *canvas, gb_error *error) {
    if (canvas->recipe.energy < 0) return true;
    gb_rules rules = gb_default_rules();
    rules.energy = canvas->recipe.energy;
    return gb_world_set_rules(canvas->world, &rules, error) == GB_OK;
}

static bool paint(map_canvas *canvas, const map_family *family, gb_error *error) {
    canvas->tiles = gb_world_draft_tiles(canvas->world);
    bool painted = family->paint(canvas);
    if (painted && !canvas->has_markers) canvas_place_markers(canvas);
    if (painted && lay_costs(canvas)) return gb_world_commit(canvas->world, error) == GB_OK;
    gb_fail(error, GB_NO_MEMORY, "not enough memory for the costs of %d x %d cells", canvas->recipe.rows,
            canvas->recipe.cols);
    return false;
}

bool generate_map(const map_recipe *recipe, generated_map *map, gb_error *error) {
    *map = (generated_map){0};
    const map_family *family = family_find(recipe->family, error);
    if (!family) return false;
    map_canvas canvas = {.recipe = recipe_completed(recipe),
                         .random = rng_create(recipe->seed, STREAM_WALLS)};
    if (!check_keys(&canvas.recipe, error)) return false;
    if (gb_world_create(recipe->rows, recipe->cols, &canvas.world, error) != GB_OK) return false;
    if (!limit_energy(&canvas, error) || !paint(&canvas, family, error) || !lay_teleporters(&canvas, error)) {
        gb_world_destroy(canvas.world);
        return false;
    }
    *map = (generated_map){canvas.world, canvas.start, canvas.goal};
    return true;
}
