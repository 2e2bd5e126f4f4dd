/* The map that the benchmarks here use when they are given none. */
#pragma once

#include "race.h"
#include "workload/generate/generate.h"

static inline generated_map random_map(int32_t side, double density, int32_t moves, cost_style costs) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.rows = recipe.cols = side;
    recipe.density = density;
    recipe.costs = costs;
    generated_map map;
    gb_error error;
    if (!generate_map(&recipe, &map, &error)) give_up(error.message);
    gb_rules rules = map.world->rules;
    rules.moves = moves;
    if (gb_world_set_rules(map.world, &rules, &error) != GB_OK) give_up(error.message);
    return map;
}

/* Each tuned solver that builds no index, with the moves that it is measured under. */
static const struct {
    const char *name;
    int32_t moves;
} tuned_solvers[] = {
    {"tiled-astar", 4},     {"tiled-bfs", 4},    {"twoway-bfs", 4}, {"auto", 4},
    {"bucket-dijkstra", 8}, {"bucket-astar", 8}, {"jps", 8},        {"auto", 8},
};
