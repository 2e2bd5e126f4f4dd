#include "output_options.h"

#include <unistd.h>

#include "map_options.h"

const option output_options[] = {
    {"output,o", "FILE", "where to write (default: standard output)", read_text, offsetof(map_output, path)},
    {"as", "F",
     "plain, cses, table, movingai, scen, cs50, cs106b, cs188, png, pgm or native (default: by the output's "
     "extension, or else plain if that holds everything, and native if not)",
     read_map_format, offsetof(map_output, format)},
    {"lossy", NULL, "write even if the format cannot hold the cells as they are", read_switch,
     offsetof(map_output, lossy)},
    {0},
};

bool map_output_write(const map_output *target, const problem *map, gb_error *error) {
    bool is_picture = target->format == FORMAT_PNG || target->format == FORMAT_PGM;
    if (is_picture && !target->path && isatty(STDOUT_FILENO))
        return fail(error, "a picture cannot be shown on a terminal: name a file with -o");
    return problem_export(map, target->format, target->path, target->lossy ? 0 : LOSES_CELLS, error);
}
