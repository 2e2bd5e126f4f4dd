#include "workload/generate/raw_problem.h"

#include <string.h>

raw_problem raw_create(int32_t rows, int32_t cols, gb_rules rules) {
    raw_problem raw = {.rows = rows, .cols = cols, .rules = rules};
    raw.tiles = must_allocate(raw_cells(&raw), 1);
    return raw;
}

raw_problem raw_clone(const raw_problem *original) {
    raw_problem copy = {.rows = original->rows, .cols = original->cols, .rules = original->rules};
    copy.tiles = must_copy(original->tiles, raw_cells(original), 1);
    if (original->costs) copy.costs = must_copy(original->costs, raw_cells(original), sizeof(double));
    for (size_t link = 0; link < original->teleporters.count; link++)
        LIST_PUSH(&copy.teleporters, original->teleporters.items[link]);
    for (size_t index = 0; index < original->steps.count; index++) {
        LIST_PUSH(&copy.steps, original->steps.items[index]);
        copy.steps.items[index].has_optimum = false;
    }
    return copy;
}

raw_problem raw_from_problem(const problem *instance) {
    const gb_world *world = instance->world;
    raw_problem borrowed = {
        .rows = world->rows,
        .cols = world->cols,
        .tiles = (uint8_t *)world->tiles,
        .costs = (double *)world->costs,
        .rules = world->rules,
        .teleporters = {.items = (gb_teleporter *)world->teleporters, .count = world->teleporter_count},
        .steps = instance->steps};
    return raw_clone(&borrowed);
}

void raw_free(raw_problem *raw) {
    free(raw->tiles);
    free(raw->costs);
    LIST_FREE(&raw->teleporters);
    LIST_FREE(&raw->steps);
    *raw = (raw_problem){0};
}

static bool fill_world(const raw_problem *raw, gb_world *world) {
    memcpy(gb_world_draft_tiles(world), raw->tiles, raw_cells(raw));
    if (raw->costs) {
        double *costs = gb_world_draft_costs(world);
        if (!costs) return false;
        for (size_t index = 0; index < raw_cells(raw); index++)
            costs[index] = raw->tiles[index] == GB_TILE_WALL ? 1 : raw->costs[index];
    }
    if (gb_world_commit(world, NULL) != GB_OK || gb_world_set_rules(world, &raw->rules, NULL) != GB_OK)
        return false;
    for (size_t link = 0; link < raw->teleporters.count; link++)
        if (gb_world_add_teleporter(world, raw->teleporters.items[link], NULL) != GB_OK) return false;
    return true;
}

bool raw_build(const raw_problem *raw, problem *built) {
    *built = (problem){0};
    if (gb_world_create(raw->rows, raw->cols, &built->world, NULL) != GB_OK) return false;
    if (!fill_world(raw, built->world)) {
        problem_free(built);
        return false;
    }
    for (size_t index = 0; index < raw->steps.count; index++)
        LIST_PUSH(&built->steps, raw->steps.items[index]);
    return true;
}

void raw_set_cost(raw_problem *raw, size_t index, double cost) {
    if (!raw->costs) {
        if (cost == 1) return;
        raw->costs = must_allocate(raw_cells(raw), sizeof *raw->costs);
        for (size_t other = 0; other < raw_cells(raw); other++) raw->costs[other] = 1;
    }
    raw->costs[index] = cost;
}

void raw_add_query(raw_problem *raw, gb_query query) {
    LIST_PUSH(&raw->steps, (step){.kind = STEP_QUERY, .query = query});
}

void raw_remove_steps(raw_problem *raw, size_t first, size_t count) {
    step *gap = raw->steps.items + first;
    memmove(gap, gap + count, (raw->steps.count - first - count) * sizeof *gap);
    raw->steps.count -= count;
}

gb_cell random_cell(const raw_problem *raw, rng *random) {
    int32_t row = rng_between(random, 0, raw->rows - 1);
    return (gb_cell){row, rng_between(random, 0, raw->cols - 1)};
}

gb_cell random_open_cell(const raw_problem *raw, rng *random) {
    gb_cell cell = random_cell(raw, random);
    for (int tries = 0; tries < 32 && raw->tiles[raw_index(raw, cell)] == GB_TILE_WALL; tries++)
        cell = random_cell(raw, random);
    return cell;
}

gb_query random_query(const raw_problem *raw, rng *random) {
    gb_cell start = random_open_cell(raw, random);
    return (gb_query){start, random_open_cell(raw, random)};
}
