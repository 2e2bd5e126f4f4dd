/* Makes the map of a recipe. */
#pragma once

#include "workload/generate/recipe.h"

typedef struct {
    gb_world *world;     /* the caller's to destroy; default rules, except that `energy` sets its own */
    gb_cell start, goal; /* open, far apart and joined by a route; one cell only if there is no other */
} generated_map;

bool generate_map(const map_recipe *recipe, generated_map *map, gb_error *error);
