/* The file formats, and the options for reading them. docs/formats.md describes each. */
#pragma once

#include "support/text.h"

/* The first line of a native map. Every later release must read every earlier version. */
#define NATIVE_MAGIC "gridbench map"
#define NATIVE_VERSION 1

typedef enum {
    FORMAT_AUTO, /* reading: detect it from the content; writing: the simplest that loses nothing */
    FORMAT_PLAIN,
    FORMAT_CSES, /* plain, under a line "rows cols", with A and B as the endpoints */
    FORMAT_TABLE,
    FORMAT_MOVINGAI,
    FORMAT_SCENARIO,
    FORMAT_CS50,
    FORMAT_CS106B,
    FORMAT_CS188,
    FORMAT_PNG,
    FORMAT_PGM,
    FORMAT_NATIVE,
    FORMAT_COUNT
} map_format;

/* In the order above, and then NULL. */
extern const char *const format_names[];

/* What a file's extension says it should hold, or FORMAT_AUTO. The native one is ".grid". */
map_format format_of_extension(const char *path);

/* Which digit is the wall, in a map of only 0s and 1s. If neither is, they are costs. */
typedef enum { WALL_UNSTATED, WALL_IS_0, WALL_IS_1, WALL_IS_NEITHER } wall_digit;

/* A zeroed struct, or a NULL pointer to one, gives the defaults. */
typedef struct {
    map_format format;
    wall_digit wall;
    double threshold;    /* a pixel darker than this share of white is a wall; 0 stands for 0.5 */
    text_list *warnings; /* collects the warnings; if NULL, they are printed */
} read_options;
