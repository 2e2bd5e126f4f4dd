#include "workload/format.h"

const char *const format_names[] = {"auto",   "plain", "cses", "table", "movingai", "scen", "cs50",
                                    "cs106b", "cs188", "png",  "pgm",   "native",   NULL};

map_format format_of_extension(const char *path) {
    static const struct {
        const char *extension;
        map_format format;
    } known[] = {{".csv", FORMAT_TABLE},     {".tsv", FORMAT_TABLE},   {".map", FORMAT_MOVINGAI},
                 {".scen", FORMAT_SCENARIO}, {".maze", FORMAT_CS106B}, {".lay", FORMAT_CS188},
                 {".png", FORMAT_PNG},       {".pgm", FORMAT_PGM},     {".grid", FORMAT_NATIVE}};
    for (size_t i = 0; path && i < COUNT_OF(known); i++)
        if (text_ends_with(path, known[i].extension)) return known[i].format;
    return FORMAT_AUTO;
}
