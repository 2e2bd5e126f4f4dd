/* The file formats, by name. docs/formats.md describes each. */
#pragma once

typedef enum {
    FORMAT_AUTO, /* reading: tell it from the content; writing: the simplest that loses nothing */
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
