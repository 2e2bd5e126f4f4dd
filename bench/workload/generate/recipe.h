/* The families of maps, and the recipe for one map.
 * A recipe means the same map on every platform and in every later release. */
#pragma once

#include <gridbench/world.h>

#include "support/fail.h"

/* Costs to lay over any family. */
typedef enum {
    COSTS_OF_FAMILY, /* whatever the family has: for most, every cell costs 1 */
    COSTS_DIGITS,    /* 1 to 9, each as likely */
    COSTS_FRACTIONS, /* 0.01 to 4 in hundredths */
    COSTS_ZEROS,     /* half of the cells are free, and the rest cost 1 to 3 */
    COSTS_EQUAL,     /* every cell costs 0.1 */
    COSTS_WIDE,      /* from 1/1024 to 1024, with each doubling as likely */
} cost_style;

/* Start from DEFAULT_RECIPE. A parameter that is left negative takes the family's own value. */
typedef struct {
    const char *family;
    int32_t rows, cols;
    uint64_t seed;
    double density;      /* the share of walls aimed at */
    int32_t corridor;    /* the width of corridors, aisles and doorways */
    double loops;        /* the share of the walls between corridors or rooms that are opened as well */
    int32_t room;        /* the side of a room, a shelf's length, the width of a hill */
    int32_t keys;        /* kinds of key, up to GB_KEY_KINDS */
    int32_t energy;      /* moves between refills */
    int32_t teleporters; /* pairs, on any family */
    cost_style costs;    /* on any family */
} map_recipe;

#define DEFAULT_RECIPE                                                                                     \
    {                                                                                                      \
        .family = "random", .rows = 64, .cols = 64, .seed = 1, .density = -1, .corridor = -1, .loops = -1, \
        .room = -1, .keys = -1, .energy = -1, .teleporters = -1                                            \
    }

typedef struct map_canvas map_canvas;

typedef struct {
    const char *name;
    const char *summary;
    bool has_density;
    uint32_t features;   /* what its maps may have beyond walls, such as GB_KEYS */
    map_recipe defaults; /* of the parameters that it reads; the others are negative */
    bool (*paint)(map_canvas *canvas);
} map_family;

/* NULL past the end. */
const map_family *family_at(size_t index);
/* NULL, with an error that lists the families. */
const map_family *family_find(const char *name, gb_error *error);

/* Sets a parameter as a user writes it: "density", "corridor", "loops", "room", "keys", "tank" (the
 * field `energy`), "teleporters" or "costs"; also "family", "size" and "seed". */
bool recipe_set(map_recipe *recipe, const char *name, const char *text, gb_error *error);
/* Whether the family reads that parameter. It ignores the others, so that one recipe serves a sweep. */
bool family_reads(const map_family *family, const char *name);
/* The first parameter that is set but that the recipe's family does not read, or NULL. */
const char *recipe_unread_parameter(const map_recipe *recipe);
/* With the family's own values filled in, and those that it does not read made negative. */
map_recipe recipe_completed(const map_recipe *recipe);
/* The arguments of `gridbench gen` that make this map: "maze --size 64x64 --seed 1 --corridor 2".
 * The caller frees it. */
char *recipe_describe(const map_recipe *recipe);
