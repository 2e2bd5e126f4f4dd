#include "workload/generate/queries.h"

#include "workload/generate/pairs.h"

const char *const query_kind_names[] = {"reachable", "unreachable", "short", "any", NULL};

enum { STREAM_QUERIES = 16, STREAM_EDITS = 32 };

static void draw_any_pairs(pair_request *request) {
    for (size_t i = 0; i < request->count; i++) {
        request->queries[i].start = cell_set_draw(&request->open, &request->random);
        request->queries[i].goal = cell_set_draw(&request->open, &request->random);
    }
    request->found = true;
}

static bool draw_pairs(pair_request *request, query_kind kind, gb_error *error) {
    if (request->open.count == 0) return true;
    if (kind == QUERIES_ANY) draw_any_pairs(request);
    if (kind == QUERIES_SHORT) draw_short_pairs(request, SHORT_QUERY_MOVES);
    if (kind == QUERIES_ANY || kind == QUERIES_SHORT) return true;
    if (request->world->features & (GB_KEYS | GB_BREAKS | GB_ENERGY))
        return draw_pairs_by_search(request, kind == QUERIES_REACHABLE, error);
    return draw_pairs_by_component(request, kind == QUERIES_REACHABLE, error);
}

static const char *reason_for_none(const pair_request *request, query_kind kind, size_t open_cells) {
    if (open_cells == 0) return "every cell is a wall";
    if (request->gave_up) return "none turned up, though with these rules one may exist";
    return kind == QUERIES_UNREACHABLE ? "every open cell reaches every other"
                                       : "no open cell reaches another";
}

bool generate_queries(const gb_world *world, query_kind kind, uint64_t seed, gb_query *queries, size_t count,
                      gb_error *error) {
    if (count == 0) return true;
    pair_request request = {.world = world,
                            .open = cell_set_of_open_cells(world),
                            .random = rng_create(seed, STREAM_QUERIES + kind),
                            .queries = queries,
                            .count = count};
    size_t open_cells = request.open.count;
    bool drawn = draw_pairs(&request, kind, error);
    cell_set_free(&request.open);
    if (drawn && !request.found)
        gb_fail(error, GB_UNSUPPORTED, "no %s%squeries on this map: %s",
                kind == QUERIES_ANY ? "" : query_kind_names[kind], kind == QUERIES_ANY ? "" : " ",
                reason_for_none(&request, kind, open_cells));
    return drawn && request.found;
}

/* ---- Edits ---- */

/* Plain floor and walls, except the queries' endpoints. Keys, doors and refills are never edited. */
static cell_set editable_cells(const gb_world *world, const gb_query *queries, size_t count) {
    cell_set editable = cell_set_create(world);
    for (size_t index = 0; index < gb_cell_count(world); index++)
        if (world->tiles[index] <= GB_TILE_WALL) cell_set_add(&editable, index);
    for (size_t i = 0; i < count; i++) {
        cell_set_remove(&editable, gb_index(world, queries[i].start));
        cell_set_remove(&editable, gb_index(world, queries[i].goal));
    }
    cell_set_recount(&editable);
    return editable;
}

/* A new cost is that of another cell, so that the world gains no feature that a solver might decline. */
static gb_edit draw_change(const gb_world *world, const cell_set *editable, rng *random) {
    gb_edit edit = gb_world_read_cell(world, cell_set_draw(editable, random));
    gb_cell model = cell_set_draw(editable, random);
    bool can_reprice = gb_is_open(world, model) && gb_cost(world, model) != edit.cost;
    if (can_reprice) edit.cost = gb_cost(world, model);
    if (edit.tile == GB_TILE_WALL && !gb_is_open(world, model)) edit.cost = world->greatest_cost;
    bool stays_open = can_reprice && rng_chance(random, 0.5);
    edit.tile = edit.tile == GB_TILE_WALL || stays_open ? GB_TILE_OPEN : GB_TILE_WALL;
    return edit;
}

/* Changes, and then their undoing in the same order. With an odd count, the last changes nothing. */
static gb_edit *draw_edits(const gb_world *world, const cell_set *editable, uint64_t seed, size_t count) {
    gb_edit *edits = must_allocate(count, sizeof *edits);
    rng random = rng_create(seed, STREAM_EDITS);
    for (size_t i = 0, changes = count / 2; i < count; i++) {
        edits[i] = i < changes ? draw_change(world, editable, &random)
                               : gb_world_read_cell(world, i < 2 * changes ? edits[i - changes].cell
                                                                           : cell_set_member(editable, 0));
    }
    return edits;
}

static bool add_steps(problem *instance, const step_recipe *recipe, const gb_query *queries,
                      gb_error *error) {
    gb_edit *edits = NULL;
    if (recipe->edits_per_query > 0) {
        cell_set editable = editable_cells(instance->world, queries, recipe->queries);
        if (editable.count == 0) { /* a tiny map, whose every cell is an endpoint */
            cell_set_free(&editable);
            editable = editable_cells(instance->world, NULL, 0);
        }
        if (editable.count > 0)
            edits = draw_edits(instance->world, &editable, recipe->seed,
                               recipe->queries * recipe->edits_per_query);
        cell_set_free(&editable);
        if (!edits) {
            gb_fail(error, GB_UNSUPPORTED, "no edits on this map: it has no plain cell");
            return false;
        }
    }
    for (size_t i = 0; i < recipe->queries; i++) {
        for (size_t edit = 0; edits && edit < recipe->edits_per_query; edit++)
            problem_add_edit(instance, edits[i * recipe->edits_per_query + edit]);
        problem_add_query(instance, queries[i]);
    }
    free(edits);
    return true;
}

bool generate_steps(problem *instance, const step_recipe *recipe, gb_error *error) {
    gb_query *queries = must_allocate(recipe->queries, sizeof *queries);
    bool made =
        generate_queries(instance->world, recipe->kind, recipe->seed, queries, recipe->queries, error) &&
        add_steps(instance, recipe, queries, error);
    free(queries);
    return made;
}
