#include "generator_options.h"

/* An option's reader is not told its name, so each parameter gets a reader of its own. */
#define RECIPE_READER(name)                                                           \
    static bool read_recipe_##name(const char *text, void *recipe, gb_error *error) { \
        return recipe_set(recipe, #name, text, error);                                \
    }

RECIPE_READER(size)
RECIPE_READER(density)
RECIPE_READER(seed)
RECIPE_READER(corridor)
RECIPE_READER(loops)
RECIPE_READER(room)
RECIPE_READER(keys)
RECIPE_READER(tank)
RECIPE_READER(teleporters)
RECIPE_READER(costs)

const option single_map_options[] = {
    {"size", "N|RxC", "rows and columns (default 64)", read_recipe_size, 0},
    {"density", "D", "the share of walls aimed at, from 0 to 1, in a family that has one",
     read_recipe_density, 0},
    {"seed", "N", "the same seed always gives the same map (default 1)", read_recipe_seed, 0},
    {0},
};

const option generator_options[] = {
    {"corridor", "N", "the width of corridors, aisles and doorways (default 1)", read_recipe_corridor, 0},
    {"loops", "SHARE", "the share of inner walls to open as well (maze 0, rooms 0.5)", read_recipe_loops, 0},
    {"room", "N", "the size of a room, a shelf, a cavern or a hill", read_recipe_room, 0},
    {"keys", "N", "kinds of key in the keys family, up to 8 (default 3)", read_recipe_keys, 0},
    {"tank", "N", "moves between refills in the energy family (default 12)", read_recipe_tank, 0},
    {"teleporters", "N", "add this many random teleporters, to any family", read_recipe_teleporters, 0},
    {"costs", "STYLE",
     "costs on any family: digits (1 to 9), fractions, zeros, equal (all 0.1) or wide (0.001 to 1000)",
     read_recipe_costs, 0},
    {0},
};
