/* One reader for each format. Each fills a zeroed problem, which the caller frees if it fails. */
#pragma once

#include "workload/formats/rows.h"

typedef bool format_reader(source *file, problem *map);

/* These take decoded text. */
format_reader read_plain, read_table, read_movingai, read_cs50, read_cs106b, read_cs188, read_native;
/* These take the bytes of the file. */
format_reader read_png, read_pgm;

bool looks_like_png(span bytes);
bool looks_like_pgm(span bytes);

/* Whether a format's header begins with this line. */
bool opens_native(span line);
bool opens_movingai(span line);
bool opens_scenario(span line);

/* Skips any title above the line that `opens` accepts, and leaves the cursor just before that line. */
bool find_header(const source *file, bool (*opens)(span line), const char *expected, line_cursor *lines);

/* Detects the format of decoded text. Fails for an empty file, and for one that could be either of two. */
bool detect_format(const source *file, map_format *format);

typedef bool map_file_reader(const char *path, const read_options *options, problem *map, gb_error *error);

/* Adds a problem for each map that the scenario names. The maps are read from the scenario's folder. */
bool read_scenario_with_maps(const source *file, const char *path, map_file_reader *read_map,
                             problem_list *problems);
bool read_scenario_for_map(const source *file, problem *map);

static inline bool is_dark(const source *file, uint32_t sample, uint32_t white) {
    return (double)sample / white < (file->options.threshold > 0 ? file->options.threshold : 0.5);
}

/* The rules of a Moving AI map, under which its scenarios' optima were recorded. */
static inline gb_rules movingai_rules(void) {
    gb_rules rules = gb_default_rules();
    rules.moves = 8;
    return rules;
}
