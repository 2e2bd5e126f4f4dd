/* The one table of families. Adding one takes a painter and a row. */
#include <strings.h>

#include "support/text.h"
#include "workload/generate/canvas.h"

#define NO (-1)
#define DEFAULTS(density_, corridor_, loops_, room_, keys_, tank_, teleporters_, costs_)                     \
    {                                                                                                        \
        .density = (density_), .corridor = (corridor_), .loops = (loops_), .room = (room_), .keys = (keys_), \
        .energy = (tank_), .teleporters = (teleporters_), .costs = (costs_)                                  \
    }
#define OWN COSTS_OF_FAMILY

/* clang-format off */
static const map_family families[] = {
    /*            density corridor loops room keys tank teleporters costs */
    {"open", "no walls at all", false, 0,
        DEFAULTS(NO,     NO,      NO,   NO,  NO,  NO,  0,          OWN), paint_open},
    {"random", "each cell is a wall by chance", true, 0,
        DEFAULTS(0.2,    NO,      NO,   NO,  NO,  NO,  0,          OWN), paint_random},
    {"maze", "winding corridors, with one route between two places unless there are loops", false, 0,
        DEFAULTS(NO,     1,       0,    NO,  NO,  NO,  0,          OWN), paint_maze},
    {"rooms", "square rooms joined by doorways", false, 0,
        DEFAULTS(NO,     1,       0.5,  8,   NO,  NO,  0,          OWN), paint_rooms},
    {"caves", "irregular caverns and pockets", true, 0,
        DEFAULTS(0.4,    NO,      NO,   8,   NO,  NO,  0,          OWN), paint_caves},
    {"warehouse", "rows of shelves between aisles", false, 0,
        DEFAULTS(NO,     1,       NO,   10,  NO,  NO,  0,          OWN), paint_warehouse},
    {"serpentine", "one corridor that folds back and forth over the whole map", false, 0,
        DEFAULTS(NO,     1,       NO,   NO,  NO,  NO,  0,          OWN), paint_serpentine},
    {"terrain", "hills that cost 1 to 9, with walls on the peaks", true, GB_COSTS,
        DEFAULTS(0.1,    NO,      NO,   16,  NO,  NO,  0,          OWN), paint_terrain},
    {"weighted", "random walls, and random costs from 1 to 9", true, GB_COSTS,
        DEFAULTS(0.2,    NO,      NO,   NO,  NO,  NO,  0,          COSTS_DIGITS), paint_random},
    {"fractional", "random walls, and random costs from 0.01 to 4", true, GB_COSTS | GB_FRACTIONAL_COSTS,
        DEFAULTS(0.2,    NO,      NO,   NO,  NO,  NO,  0,          COSTS_FRACTIONS), paint_random},
    {"plateaus", "plains that cost nothing, between hills that cost 1 to 3", true, GB_COSTS | GB_ZERO_COSTS,
        DEFAULTS(0.1,    NO,      NO,   12,  NO,  NO,  0,          OWN), paint_plateaus},
    {"teleporters", "random walls, and pairs of teleporters", true, GB_TELEPORTERS,
        DEFAULTS(0.3,    NO,      NO,   NO,  NO,  NO,  8,          OWN), paint_random},
    {"keys", "locked rooms: a puzzle that can be solved, and needs every key", false, GB_KEYS,
        DEFAULTS(NO,     NO,      NO,   5,   3,   NO,  0,          OWN), paint_keys},
    {"energy", "random walls, a small tank, and enough refills to reach the goal", true, GB_ENERGY,
        DEFAULTS(0.2,    NO,      NO,   NO,  NO,  12,  0,          OWN), paint_energy},
    {"staircase", "one zigzag corridor over two thirds of the map: about the longest a best path can be", false, 0,
        DEFAULTS(NO,     NO,      NO,   NO,  NO,  NO,  0,          OWN), paint_staircase},
};
/* clang-format on */

const map_family *family_at(size_t index) { return index < COUNT_OF(families) ? &families[index] : NULL; }

const map_family *family_find(const char *name, gb_error *error) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strcasecmp(name, families[i].name) == 0) return &families[i];
    text_list names = {0};
    for (size_t i = 0; i < COUNT_OF(families); i++) text_list_add(&names, families[i].name);
    char *listed = text_list_join(&names, ", ");
    gb_fail(error, GB_INVALID, "there is no family \"%s\"; the families are %s", name, listed);
    free(listed);
    text_list_free(&names);
    return NULL;
}
